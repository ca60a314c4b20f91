//! The names that the library gives to seats and bots.
//!
//! A record holds them in English, so that every host recognizes them, and they are shown in the
//! player's language.

use rules::AnyGame;
use words::{Fact, Language, fact};

/// What a seat is called where it has no name.
pub fn default_name(game: AnyGame, seat: usize) -> Fact {
    match (game, seat) {
        (AnyGame::Tonga(_), 0) => fact!("white-player"),
        (AnyGame::Tonga(_), _) => fact!("black-player"),
        (AnyGame::Balls(_), _) => fact!("numbered-player", number = seat + 1),
    }
}

/// What a built-in bot such as `greedy` or `level@3` is called.
pub fn bot_title(bot: &str) -> Fact {
    match bot.strip_prefix("level@") {
        Some(level) => fact!("level-bot", level = level.to_owned()),
        None => fact!("named-bot", bot = bot.to_owned()),
    }
}

/// The built-in bot that has this title in English, and its number if a game has several of it.
pub fn titled_bot(name: &str) -> Option<(String, Option<u8>)> {
    let (kind, number) = name.split_once(" bot")?;
    let number = match number.as_bytes() {
        [] => None,
        [b' ', digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ => return None,
    };
    let bot = match kind.strip_prefix("Level ") {
        Some(level) => format!("level@{}", level.parse::<u8>().ok()?),
        None => kind.to_ascii_lowercase(),
    };
    (Language::ENGLISH.say(&bot_title(&bot)) == format!("{kind} bot")).then_some((bot, number))
}

/// A seat's name for display. Only the library's own names are translated.
pub(crate) fn shown_name(name: &str, default: &Fact, language: Language) -> String {
    if name.is_empty() {
        return language.say(default);
    }
    if language == Language::ENGLISH {
        return name.to_owned();
    }
    match titled_bot(name) {
        Some((bot, None)) => language.say(&bot_title(&bot)),
        Some((bot, Some(number))) => {
            language.say(&fact!("numbered-bot", title = bot_title(&bot), number = number))
        }
        None if name == Language::ENGLISH.say(default) => language.say(default),
        None => name.to_owned(),
    }
}
