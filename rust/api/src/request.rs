//! The keys of a request, and the values that they stand for.

use records::json::{Document, EndingFields, Pairs, Whole};
use records::options::{self, Options};
use records::{Record, UserText};
use rules::{AnyGame, AnyState, dump};
use serde::Deserialize;
use serde::de::IgnoredAny;
use words::{Language, Refusal, shown};

/// Every key of any route. `null` is the same as no key.
#[derive(Deserialize)]
pub struct Request {
    game: Option<String>,
    rules: Option<Options>,
    start: Option<String>,
    state: Option<String>,
    moves: Option<Vec<String>>,
    names: Option<Vec<UserText>>,
    tags: Option<Pairs<UserText, UserText>>,
    ending: Option<EndingFields>,
    lang: Option<String>,
    #[serde(skip)]
    pub language: Language,
    pub seats: Option<Vec<String>>,
    pub format: Option<String>,
    pub bot: Option<String>,
    seed: Option<Whole<u64>>,
    pub simulations: Option<Whole<u64>>,
    pub seconds: Option<f64>,
    pub difficulty: Option<Whole<u64>>,
}

impl Request {
    /// `keys` lists the route's keys, separated by spaces. Empty input counts as `{}`.
    pub fn read(bytes: &[u8], keys: &str) -> Result<Self, Refusal> {
        let text = str::from_utf8(if bytes.is_empty() { b"{}" } else { bytes })
            .map_err(|error| Refusal::parse(format!("this is not valid JSON: {error}")))?;
        let document = Document::new(text, None)?;
        let given: Pairs<String, IgnoredAny> = document.read()?;
        let known: Vec<_> = keys.split_whitespace().chain(["lang"]).collect();
        if let Some(other) = given.keys().find(|key| !known.contains(&key.as_str())) {
            let (other, known) = (shown(other), known.join(", "));
            return Err(Refusal::parse(format!("unknown key {other}: this route has {known}")));
        }
        let request: Self = document.read()?;
        let language = request.lang.as_deref().map(Language::named).transpose()?;
        Ok(Self { language: language.unwrap_or_default(), ..request })
    }

    pub fn game(&self) -> Result<AnyGame, Refusal> {
        options::build(required("game", &self.game)?, self.rules.as_ref().unwrap_or(&Pairs(vec![])))
    }

    /// The record that `start`, `moves`, `names`, `tags` and `ending` describe.
    pub fn record(&self) -> Result<Record, Refusal> {
        let mut record = self.played_from(required("start", &self.start)?)?;
        if let Some(names) = &self.names {
            record.set_names(names.clone())?;
        }
        record.tags = self.tags.clone().unwrap_or_default().0;
        if let Some(ending) = &self.ending {
            ending.apply_to(&mut record)?;
        }
        Ok(record)
    }

    /// The position after playing `moves` from `state`. A finished game is refused.
    pub fn position(&self) -> Result<AnyState, Refusal> {
        let state = *self.played_from(required("state", &self.state)?)?.last();
        if state.is_over() {
            return Err(Refusal::invalid("the game is over, so there is no move to choose"));
        }
        Ok(state)
    }

    pub fn seed(&self) -> Option<u64> {
        self.seed.map(|seed| seed.0)
    }

    fn played_from(&self, dumped: &str) -> Result<Record, Refusal> {
        let start =
            dump::load(dumped).map_err(|error| Refusal::no_state("dump", shown(dumped), error));
        let mut record = Record::new(start?);
        for text in self.moves.iter().flatten() {
            record.play_typed(text, self.language).map_err(|it| record.at_next_move(it))?;
        }
        Ok(record)
    }
}

pub fn required<'a>(key: &str, value: &'a Option<String>) -> Result<&'a str, Refusal> {
    value.as_deref().ok_or_else(|| Refusal::parse(format!("the request lacks the key '{key}'")))
}
