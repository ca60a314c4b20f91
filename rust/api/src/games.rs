//! The routes that start, show, save and open a game.

use std::borrow::Cow;
use std::collections::BTreeMap;

use coach::View;
use records::json::{EndingFields, Pairs};
use records::{Record, UserText, Writer};
use rules::dump::dump;
use serde::Serialize;
use serde_json::json;
use words::{Language, Refusal};

use crate::request::Request;
use crate::{Host, Task, opponents};

const MAX_IMPORTED_GAMES: usize = 1000;

pub fn new(request: Request, host: Host) -> Result<Task, Refusal> {
    let (game, seed) = (request.game()?, request.seed().unwrap_or(host.entropy));
    Ok(Task::new(true, move |_| Ok(json!({"start": dump(&game.start(seed))}))))
}

pub fn view(request: Request, _: Host) -> Result<Task, Refusal> {
    let (record, language) = (request.record()?, request.language);
    let seats = request.seats.unwrap_or_default();
    Ok(Task::new(true, move |_| Ok(View::of(&record, &seats, language))))
}

pub fn export(request: Request, _: Host) -> Result<Task, Refusal> {
    let (record, format) =
        (request.record()?, request.format.as_deref().unwrap_or("text").parse()?);
    Ok(Task::new(true, move |_| Ok(json!({"text": Writer::new(format).write(&record)?}))))
}

#[derive(Default, Serialize)]
struct Imported {
    games: Vec<Saved>,
    faults: Vec<String>,
    /// The games' summaries in each language, since this route's request has no `lang`.
    summaries: BTreeMap<&'static str, Vec<String>>,
}

#[derive(Serialize)]
struct Saved {
    start: String,
    moves: Vec<String>,
    names: Vec<String>,
    seats: Vec<String>,
    tags: Pairs<UserText, UserText>,
    ending: Option<EndingFields>,
    summary: String,
}

pub fn import(file: Vec<u8>) -> Task {
    Task::new(true, move |_| {
        let mut imported = Imported::default();
        for game in records::read_all(&as_utf8(&file)).take(MAX_IMPORTED_GAMES + 1) {
            match game {
                Ok(record) => {
                    for language in Language::all() {
                        let summaries = imported.summaries.entry(language.code()).or_default();
                        summaries.push(coach::summary(&record, language));
                    }
                    imported.games.push(Saved::of(record));
                }
                Err(refusal) => imported.faults.push(refusal.to_string()),
            }
        }
        let cause = match (imported.games.len(), imported.faults.len()) {
            (0, 0) => "this file holds no game".to_owned(),
            (0, _) => imported.faults.swap_remove(0),
            (games, faults) if games + faults <= MAX_IMPORTED_GAMES => return Ok(imported),
            _ => "a file that is imported may hold at most 1,000 games".to_owned(),
        };
        Err(Refusal::parse(cause).into())
    })
}

/// A file is UTF-8, unless it starts with UTF-16's byte-order mark.
fn as_utf8(file: &[u8]) -> Cow<'_, [u8]> {
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return file.into(),
    };
    let chars = char::decode_utf16(file.as_chunks().0.iter().copied().map(unit));
    chars.map(|char| char.unwrap_or(records::UNDECODABLE)).collect::<String>().into_bytes().into()
}

impl Saved {
    fn of(record: Record) -> Self {
        Self {
            start: dump(record.start()),
            moves: record.move_texts(),
            names: record.seat_names(Language::ENGLISH),
            seats: opponents::seats_of(&record),
            ending: record.ending().map(EndingFields::of),
            summary: coach::summary(&record, Language::ENGLISH),
            tags: Pairs(record.tags),
        }
    }
}
