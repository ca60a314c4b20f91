//! The built-in bots as opponents for people.

use coach::PERSON;
use engine::search::level::LEVELS;
use records::{Record, bot_title, titled_bot};
use serde::Serialize;
use words::{Language, Value, fact};

use crate::bots::Named;

#[derive(Serialize)]
pub struct Opponent {
    bot: String,
    /// The bot's name in a record. It is always English, so that any host can recognize it.
    name: String,
    /// The same name in the player's language.
    title: String,
    strength: String,
}

pub fn all(language: Language) -> Vec<Opponent> {
    let opponent = |bot: String, strength: Value| Opponent {
        name: Language::ENGLISH.say(&bot_title(&bot)),
        title: language.say(&bot_title(&bot)),
        strength: language.say(&fact!("strength", bot = strength)),
        bot,
    };
    let named = ["random", "greedy", "mcts", "expert"].map(|bot| opponent(bot.into(), bot.into()));
    let levels = (1..=LEVELS).map(|level| opponent(format!("level@{level}"), level.into()));
    named.into_iter().chain(levels).collect()
}

/// The players of a resumed game: a built-in bot if the seat has its name, and otherwise a person.
pub fn seats_of(record: &Record) -> Vec<String> {
    let seat = |name: String| {
        // A bot with a budget is saved as `expert@1000`.
        let bot = titled_bot(&name).map(|(bot, _)| bot).or(name.contains('@').then_some(name));
        bot.filter(|bot| Named::read(bot).is_ok()).unwrap_or_else(|| PERSON.to_owned())
    };
    record.seat_names(Language::ENGLISH).into_iter().map(seat).collect()
}
