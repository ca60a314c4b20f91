//! The games and their options by name, as files, requests and hosts give them.

use std::str::FromStr;

use rules::balls::Balls;
use rules::error::InvalidOption;
use rules::tonga::Tonga;
use rules::{AnyGame, Game, map_game};
use serde_json::Value;
use words::{Refusal, shortened, shown};

use crate::claims::joined;
use crate::json::{Pairs, as_index, whole};

pub type Options = Pairs<String, Value>;

/// The game's name with a capital, such as "Tonga".
pub fn title_of(game: AnyGame) -> &'static str {
    match game {
        AnyGame::Tonga(_) => "Tonga",
        AnyGame::Balls(_) => "Balls",
    }
}

/// The game's name in lower case, such as "tonga".
pub fn name_of(game: AnyGame) -> String {
    title_of(game).to_lowercase()
}

/// The options that rebuild the game. `head_start` is included only if it is set.
pub fn options_of(game: AnyGame) -> Pairs<&'static str, Value> {
    let mut options = match game {
        AnyGame::Tonga(game) => vec![
            ("size", game.size().into()),
            ("diagonal", game.diagonal().into()),
            ("islands", game.islands().into()),
            ("scoring", game.scoring().name().into()),
            ("ties", game.ties().name().into()),
        ],
        AnyGame::Balls(game) => vec![
            ("players", game.players().into()),
            ("size", game.size().into()),
            ("colors", game.colors().into()),
            ("claims", game.claims().into()),
        ],
    };
    options.extend(game.head_start().listed(game.players()).map(|all| ("head_start", all.into())));
    Pairs(options)
}

/// The game of this name, in any letter case. An option that is not given keeps its default.
pub fn build(name: &str, options: &Options) -> Result<AnyGame, Refusal> {
    let given = Given(options);
    let usual = match name.to_ascii_lowercase().as_str() {
        "tonga" => AnyGame::Tonga(Tonga::default()),
        "taiji" => AnyGame::Tonga(given.checked(Tonga::taiji(given.number("size")?.unwrap_or(9)))?),
        "balls" | "collecto" => AnyGame::Balls(Balls::default()),
        _ => {
            let known = "the games are Tonga, Taiji, Balls and Collecto";
            return Err(Refusal::invalid(format!("unknown game {}: {known}", shown(name))));
        }
    };
    let usual_options = options_of(usual);
    let known = || usual_options.keys().copied().chain(["head_start"]);
    if let Some(other) = options.keys().find(|&option| known().all(|name| name != option)) {
        let (game, other, known) = (title_of(usual), shown(other), joined(known(), ", "));
        return Err(Refusal::invalid(format!("{game} has no option {other}: it has {known}")));
    }
    let size = given.number("size")?.unwrap_or(usual.size());
    let game = match usual {
        AnyGame::Tonga(usual) => AnyGame::Tonga(given.checked(Tonga::new(
            size,
            given.flag("diagonal")?.unwrap_or(usual.diagonal()),
            given.number("islands")?.unwrap_or(usual.islands()),
            given.word("scoring")?.unwrap_or(usual.scoring()),
            given.word("ties")?.unwrap_or(usual.ties()),
        ))?),
        AnyGame::Balls(usual) => AnyGame::Balls(given.checked(Balls::new(
            given.number("players")?.unwrap_or(usual.players()),
            size,
            given.number("colors")?,
            given.flag("claims")?.unwrap_or(usual.claims()),
        ))?),
    };
    let Some(points) = given.get("head_start") else { return Ok(game) };
    let points = points.as_array().into_iter().flatten();
    let points: Vec<_> = points.map(|each| as_usize(each).unwrap_or(usize::MAX)).collect();
    Ok(map_game!(game, |game| given.checked(game.with_head_start(&points))?))
}

/// An option's value from a word in lower case, such as "7", "yes" or "squares".
pub(crate) fn value_of(word: &str) -> Value {
    match word {
        "yes" | "true" | "on" => true.into(),
        "no" | "false" | "off" => false.into(),
        "none" => Value::Null,
        _ => word.parse::<u64>().map_or_else(|_| word.into(), Value::from),
    }
}

/// A number that is too large for `usize` is too large for the rules, which say what they allow.
fn as_usize(value: &Value) -> Option<usize> {
    Some(as_index(whole(value.as_number()?)?).unwrap_or(usize::MAX))
}

struct Given<'a>(&'a Options);

impl Given<'_> {
    /// `null` stands for the default.
    fn get(&self, name: &str) -> Option<&Value> {
        self.0.0.iter().find(|(key, value)| key == name && !value.is_null()).map(|(_, value)| value)
    }

    fn typed<'a, T>(
        &'a self,
        name: &'static str,
        allowed: &'static str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let typed = self.get(name).map(|value| read(value).ok_or(InvalidOption { name, allowed }));
        self.checked(typed.transpose())
    }

    fn number(&self, name: &'static str) -> Result<Option<usize>, Refusal> {
        self.typed(name, "a whole number", as_usize)
    }

    fn flag(&self, name: &'static str) -> Result<Option<bool>, Refusal> {
        self.typed(name, "true or false", Value::as_bool)
    }

    fn word<T: FromStr<Err = InvalidOption>>(
        &self,
        name: &'static str,
    ) -> Result<Option<T>, Refusal> {
        self.checked(self.typed(name, "a word", Value::as_str)?.map(str::parse).transpose())
    }

    /// Adds the value that was given to the rules' error.
    fn checked<T>(&self, result: Result<T, InvalidOption>) -> Result<T, Refusal> {
        result.map_err(|error| {
            let value = self.get(error.name).unwrap_or(&Value::Null);
            let value = value.as_str().map_or_else(|| shortened(&value.to_string(), 140), shown);
            Refusal::invalid(format!("{error}, not {value}"))
        })
    }
}
