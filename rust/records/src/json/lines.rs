//! JSON Lines: one object for each game.

use serde::{Deserialize, Deserializer};
use serde_json::json;
use words::RefusalKind;

use super::{Document, EndingFields, Pairs, Whole};
use crate::claims::{self, Claim, joined};
use crate::options::{self, Options};
use crate::source::{Found, find_undecodable, undecodable};
use crate::start::Start;
use crate::{Record, UserText, version};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    #[serde(rename = "version")]
    _version: Option<Whole<u64>>,
    game: String,
    rules: Option<Options>,
    start: Option<Start>,
    names: Option<Vec<UserText>>,
    moves: Vec<String>,
    /// `null` states that the game is unfinished, and no key at all states nothing.
    #[serde(default, deserialize_with = "stated")]
    result: Option<Stated>,
    tags: Option<Pairs<UserText, UserText>>,
    ending: Option<EndingFields>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct Stated {
    scores: Option<Vec<f64>>,
    winners: Option<Vec<Whole<u32>>>,
}

fn stated<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Stated>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or_default()))
}

pub fn read(document: Document) -> Found {
    if let Some(offset) = find_undecodable(document.text) {
        return Err(document.placed(offset, undecodable()));
    }
    let fields: Game = document.read()?;
    let at = |key| move |refusal| document.at(&[key], refusal);
    let game =
        options::build(&fields.game, &fields.rules.unwrap_or_default()).map_err(at("game"))?;
    let start = fields.start.unwrap_or_default().to_state(game);
    let mut record =
        Record::new(start.map_err(|(field, refusal)| {
            document.at(&["start", field.unwrap_or_default()], refusal)
        })?);
    if let Some(names) = fields.names {
        record.set_names(names).map_err(at("names"))?;
    }
    record.tags = fields.tags.unwrap_or_default().0;
    for (index, text) in fields.moves.iter().enumerate() {
        let played = record.play_text(text);
        played.map_err(|refusal| document.at(&["moves", &index.to_string()], refusal))?;
    }
    if let Some(ending) = fields.ending {
        let ended = ending.apply_to(&mut record);
        ended.map_err(|refusal| at("ending")(refusal.of_kind(RefusalKind::Parse)))?;
    }
    if let Some(Stated { scores, winners }) = fields.result {
        let winners =
            winners.map(|all| Claim::Winners(all.iter().map(|seat| seat.0 as usize).collect()));
        let stated: Vec<_> = scores.map(Claim::Scores).into_iter().chain(winners).collect();
        let stated = if stated.is_empty() { vec![Claim::Unfinished] } else { stated };
        claims::check(&record, &stated).map_err(at("result"))?;
    }
    Ok(record)
}

/// Names and tags are quoted by [`UserText::quoted`], since serde cannot write a lone surrogate.
pub fn write(record: &Record) -> String {
    let game = record.game();
    let names = record.names().map(|names| joined(names.iter().map(UserText::quoted), ","));
    let result = record.outcome().map(|outcome| {
        json!({"scores": outcome.scores[..game.players()], "winners": outcome.winning_seats()})
    });
    let mut fields = vec![
        ("version", to_json(&version::needed_by(record))),
        ("game", to_json(&options::name_of(game))),
        ("rules", to_json(&options::options_of(game))),
        ("start", to_json(&Start::of(record.start()))),
        ("names", names.map_or("null".to_owned(), |names| format!("[{names}]"))),
        ("moves", to_json(&record.move_texts())),
        ("result", to_json(&result)),
    ];
    if !record.tags.is_empty() {
        let tags = record.tags.iter().map(|(name, value)| (name.quoted(), value.quoted()));
        fields.push(("tags", object(tags)));
    }
    fields.extend(record.ending().map(|ending| ("ending", to_json(&EndingFields::of(ending)))));
    object(fields.into_iter().map(|(key, value)| (to_json(&key), value))) + "\n"
}

fn object(pairs: impl Iterator<Item = (String, String)>) -> String {
    format!("{{{}}}", joined(pairs.map(|(key, value)| format!("{key}:{value}")), ","))
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
