//! A file's JSON objects one at a time, whether they stand a line each, indented, or in one array.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use words::{Refusal, shown};

use super::document::error_offset;
use super::{Document, abstractplay, lines, whole};
use crate::source::{Found, Source, find_undecodable, is_too_long, on_line, too_long, undecodable};
use crate::version;

#[derive(Default)]
pub struct Objects {
    /// The line of the `[` of an array that is open.
    array_line: Option<usize>,
    /// How far the next value stands from the start of its line.
    column: usize,
    /// How many bytes of the next object are known not to hold its end.
    searched: usize,
    /// After a broken object, its column. Reading goes on at the next object that is no deeper.
    broken_column: Option<usize>,
}

impl Objects {
    /// Takes all that has come whole.
    pub fn read(&mut self, source: &mut Source, found: &mut Vec<Found>) {
        while self.skip_broken(source) && self.take_next(source, found).is_some() {}
        if source.is_whole
            && let Some(line) = self.array_line.take()
        {
            let cause = "this array is never closed: the file is cut short";
            found.push(Err(on_line(line, Refusal::parse(cause))));
        }
    }

    /// `None` if more must come first.
    fn take_next(&mut self, source: &mut Source, found: &mut Vec<Found>) -> Option<()> {
        let length = match source.rest().chars().next()? {
            '{' => return self.take_object(source).map(|game| found.push(game)),
            '[' if self.array_line.is_none() => {
                self.array_line = Some(source.line_number());
                1
            }
            ']' if self.array_line.take().is_some() => 1,
            '\n' => {
                self.skip_line(source);
                return Some(());
            }
            sign if sign.is_whitespace() || sign == ',' => sign.len_utf8(),
            _ => {
                let line = source.peek_line()?;
                if !line.starts_with('#') && !line.starts_with("```") {
                    let cause = format!("expected a game as a JSON object, not {}", shown(line));
                    let refusal =
                        find_undecodable(line).map_or(Refusal::parse(cause), |_| undecodable());
                    found.push(Err(on_line(source.line_number(), refusal)));
                }
                self.skip_line(source);
                return Some(());
            }
        };
        self.column += 1;
        source.advance(length);
        Some(())
    }

    fn take_object(&mut self, source: &mut Source) -> Option<Found> {
        let (rest, line) = (source.rest(), source.line_number());
        // An object that comes in many pieces is not searched again for each of them.
        let may_end = rest[self.searched..].contains('}') || rest.len() > 2 * self.searched;
        if !(may_end || source.is_whole || is_too_long(rest)) {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let error = values.next()?.err();
        let is_cut = error.as_ref().is_some_and(serde_json::Error::is_eof);
        if is_cut && !source.is_whole && !is_too_long(rest) {
            self.searched = rest.len();
            return None;
        }
        self.searched = 0;
        let end = error.as_ref().map_or(values.byte_offset(), |error| error_offset(rest, error));
        let game = Document::new(&rest[..end], Some(line)).and_then(|document| match &error {
            _ if is_too_long(document.text) => Err(document.placed(0, too_long(document.text))),
            Some(error) => match find_undecodable(&rest[..rest.ceil_char_boundary(end + 1)]) {
                Some(offset) => Err(document.placed(offset, undecodable())),
                None => Err(document.explained(error)),
            },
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

    /// Whether the place to go on has been reached.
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
