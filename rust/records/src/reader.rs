//! Reading a file of any form, a piece at a time.

use words::{Refusal, shown};

use crate::source::{Found, Source};
use crate::{Record, json, text};

/// What follows a piece of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    More,
    /// More may come, but the next read could block, as with a pipe.
    Wait,
    End,
}

/// A streaming reader, whose memory does not grow with the length of the file.
#[derive(Default)]
pub struct Reader {
    source: Source,
    text: text::Games,
    /// Set once JSON begins. Until then, the file is the text form or a title.
    json: Option<json::Objects>,
}

impl Reader {
    /// Returns the games that `piece` completes. `piece` is UTF-8, and must not split a character.
    pub fn feed(&mut self, piece: &[u8], then: Then) -> Vec<Found> {
        let mut found = Vec::new();
        self.source.push(piece);
        self.source.is_complete = then == Then::End;
        if self.json.is_none() {
            let is_at_json = self.text.read(&mut self.source, then == Then::Wait, &mut found);
            self.json = is_at_json.then(json::Objects::default);
        }
        if let Some(objects) = &mut self.json {
            objects.read(&mut self.source, &mut found);
        }
        found
    }
}

/// The games of a whole file in UTF-8.
pub fn read_all(file: &[u8]) -> impl Iterator<Item = Found> {
    let mut reader = Reader::default();
    // By lines, so that a caller who wants only the first games does not pay for the rest.
    let lines = file.split_inclusive(|&byte| byte == b'\n').map(|line| (line, Then::More));
    lines.chain([(&[][..], Then::End)]).flat_map(move |(piece, then)| reader.feed(piece, then))
}

impl Record {
    /// The one game in a text of any form.
    pub fn from_text(text: impl AsRef<[u8]>) -> Found {
        let mut games = read_all(text.as_ref());
        let count = match (games.next().transpose()?, games.next().transpose()?) {
            (Some(record), None) => return Ok(record),
            (Some(_), Some(_)) => "several games",
            (None, _) => "no game",
        };
        let text = shown(&String::from_utf8_lossy(text.as_ref()));
        Err(Refusal::parse(format!("the text holds {count}: {text}")))
    }
}
