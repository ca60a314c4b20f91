//! A file's JSON objects one at a time, whether they stand a line each, indented, or in one array.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use words::{Refusal, shown};

use super::document::error_offset;
use super::extent::Extent;
use super::{Document, abstractplay, lines, whole};
use crate::source::{Found, Source, find_undecodable, is_too_long, on_line, too_long, undecodable};
use crate::version;

#[derive(Default)]
pub struct Objects {
    /// The line of the `[` of an array that is open.
    array_line: Option<usize>,
    /// How far the next value stands from the start of its line.
    column: usize,
    extent: Extent,
    /// How many bytes of the next value are known to have no error of syntax.
    checked: usize,
    /// After a broken object, its column. Reading goes on at the next object that is no deeper.
    broken_column: Option<usize>,
}

impl Objects {
    /// Reads every value that has arrived completely.
    pub fn read(&mut self, source: &mut Source, found: &mut Vec<Found>) {
        while self.skip_broken(source) && self.take_next(source, found).is_some() {}
        if source.is_complete
            && let Some(line) = self.array_line.take()
        {
            let cause = "this array is never closed: the file is cut short";
            found.push(Err(on_line(line, Refusal::parse(cause))));
        }
    }

    /// `None` if more input is needed.
    fn take_next(&mut self, source: &mut Source, found: &mut Vec<Found>) -> Option<()> {
        let length = match source.rest().chars().next()? {
            '[' if self.array_line.is_none() => {
                self.array_line = Some(source.line_number());
                1
            }
            ']' if self.array_line.take().is_some() => 1,
            '\n' => {
                self.skip_line(source);
                return Some(());
            }
            ch if ch.is_whitespace() || ch == ',' => ch.len_utf8(),
            ch if ch == '{' || self.array_line.is_some() && !['#', '`'].contains(&ch) => {
                return self.take_value(source).map(|game| found.push(game));
            }
            _ => {
                let line = source.peek_line()?;
                if !line.starts_with('#') && !line.starts_with("```") {
                    found.push(Err(on_line(source.line_number(), no_object(line))));
                }
                self.skip_line(source);
                return Some(());
            }
        };
        self.column += 1;
        source.advance(length);
        Some(())
    }

    fn take_value(&mut self, source: &mut Source) -> Option<Found> {
        let is_whole = self.extent.search(source.rest()) || source.is_complete;
        let (rest, line) = (&source.rest()[..self.extent.length], source.line_number());
        let is_final = is_whole || is_too_long(rest);
        // Recheck an incomplete value only when its length has doubled, to keep the time linear.
        if !is_final && rest.len() <= 2 * self.checked {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let error = values.next()?.err();
        if !is_final && error.as_ref().is_none_or(serde_json::Error::is_eof) {
            self.checked = rest.len();
            return None;
        }
        (self.extent, self.checked) = Default::default();
        let end = error.as_ref().map_or(values.byte_offset(), |error| error_offset(rest, error));
        let game = Document::new(&rest[..end], Some(line)).and_then(|document| match &error {
            _ if is_too_long(document.text) => Err(document.placed(0, too_long(document.text))),
            Some(error) => match find_undecodable(document.text) {
                Some(offset) => Err(document.placed(offset, undecodable())),
                None => Err(document.explained(error)),
            },
            None if !rest.starts_with('{') => Err(document.placed(0, no_object(document.text))),
            None => read_game(document),
        });
        if error.is_some() {
            self.broken_column = Some(self.column);
            self.skip_line(source);
        } else {
            source.advance(end);
        }
        Some(game)
    }

    /// Skips the rest of a broken object. Returns false if more input is needed.
    fn skip_broken(&mut self, source: &mut Source) -> bool {
        while let Some(column) = self.broken_column {
            let Some(line) = source.peek_line() else { return false };
            let inner = line.trim_start_matches([' ', '\t', ',']);
            if inner.starts_with('{') && line.len() - inner.len() <= column || line.starts_with(']')
            {
                self.broken_column = None;
            } else {
                source.skip_line();
            }
        }
        true
    }

    fn skip_line(&mut self, source: &mut Source) {
        source.skip_line();
        self.column = 0;
    }
}

fn no_object(text: &str) -> Refusal {
    let cause = format!("expected a game as a JSON object, not {}", shown(text));
    find_undecodable(text).map_or(Refusal::parse(cause), |_| undecodable())
}

/// The keys that tell the forms and the versions apart. A later version may have any others.
#[derive(Deserialize)]
struct Kind {
    header: Option<IgnoredAny>,
    #[serde(default)]
    version: Value,
}

fn read_game(document: Document) -> Found {
    let kind: Kind = document.read()?;
    if kind.header.is_some() {
        return abstractplay::read(document);
    }
    if let Some(version) = kind.version.as_number().and_then(whole) {
        version::check(version).map_err(|refusal| document.placed(0, refusal))?;
    }
    lines::read(document)
}
