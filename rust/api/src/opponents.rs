//! The built-in bots as opponents for people.

use coach::PERSON;
use engine::search::level::LEVELS;
use records::Record;
use serde::Serialize;
use words::{Language, fact};

use crate::bots::Named;

#[derive(Serialize)]
pub struct Opponent {
    bot: String,
    /// What a record calls it. That is English, so that any host knows the bot again.
    name: String,
    strength: String,
}

pub fn all(language: Language) -> Vec<Opponent> {
    let titles =
        [("random", "Random"), ("greedy", "Greedy"), ("mcts", "MCTS"), ("expert", "Expert")];
    let named = titles.map(|(bot, title)| Opponent {
        bot: bot.to_owned(),
        name: format!("{title} bot"),
        strength: language.say(&fact!("strength", bot = bot)),
    });
    let levels = (1..=LEVELS).map(|level| Opponent {
        bot: format!("level@{level}"),
        name: format!("Level {level} bot"),
        strength: language.say(&fact!("strength", bot = level)),
    });
    named.into_iter().chain(levels).collect()
}

/// Who goes on with a saved game: a built-in bot where the name is one's, and else a person.
pub fn seats_of(record: &Record) -> Vec<String> {
    let opponents = all(Language::ENGLISH);
    let seat = |name: &String| {
        // Two bots of one kind are numbered, and one with a budget is saved as `expert@1000`.
        let numbered = name.strip_suffix(|sign: char| sign.is_ascii_digit());
        let name = numbered.and_then(|name| name.strip_suffix(' ')).unwrap_or(name);
        match opponents.iter().find(|opponent| opponent.name == name) {
            Some(opponent) => opponent.bot.clone(),
            None if name.contains('@') && Named::read(name).is_ok() => name.to_owned(),
            None => PERSON.to_owned(),
        }
    };
    record.seat_names(Language::ENGLISH).iter().map(seat).collect()
}
