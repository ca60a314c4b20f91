//! The reader's input buffer, and refusals that name a line.

use words::{Refusal, RefusalKind, shown};

use crate::Record;

/// The most characters in one game, or in one line outside JSON.
pub const MAX_LENGTH: usize = 1_000_000;

/// Replaces undecodable bytes. They are an error only where their value is needed, so not in a
/// title or a comment.
pub const UNDECODABLE: char = '\u{ffff}';

/// A game, or why it cannot be read.
pub type Found = Result<Record, Refusal>;

/// Text with `\n` line ends and no byte-order marks.
#[derive(Default)]
pub struct Source {
    text: String,
    used: usize,
    lines_used: usize,
    /// The last piece ended with `\r`, so a `\n` that comes next is the same line end.
    is_after_return: bool,
    /// The rest of the line is being discarded as it arrives, since it may be endless.
    is_skipping: bool,
    /// The whole file has been pushed.
    pub is_complete: bool,
}

impl Source {
    pub fn push(&mut self, mut piece: &[u8]) {
        self.text.drain(..std::mem::take(&mut self.used));
        if let Some(&last) = piece.last()
            && std::mem::replace(&mut self.is_after_return, last == b'\r')
        {
            piece = piece.strip_prefix(b"\n").unwrap_or(piece);
        }
        match str::from_utf8(piece) {
            Ok(text) => self.push_text(text),
            Err(_) => piece.utf8_chunks().for_each(|chunk| {
                self.push_text(chunk.valid());
                self.text.extend(chunk.invalid().first().map(|_| UNDECODABLE));
            }),
        }
        if self.is_skipping {
            self.skip_line();
        }
    }

    fn push_text(&mut self, text: &str) {
        // Files that were joined have byte-order marks in the middle too.
        let has_return = memchr::memchr(b'\r', text.as_bytes()).is_some();
        if has_return || !text.is_ascii() && text.contains('\u{feff}') {
            self.text += &text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        } else {
            self.text += text;
        }
    }

    pub fn rest(&self) -> &str {
        &self.text[self.used..]
    }

    /// The number of the line on which the rest begins.
    pub fn line_number(&self) -> usize {
        self.lines_used + 1
    }

    pub fn advance(&mut self, bytes: usize) {
        self.lines_used += line_ends(&self.rest()[..bytes]);
        self.used += bytes;
    }

    /// The rest of the line, once all of it has come or it is too long.
    pub fn peek_line(&self) -> Option<&str> {
        let rest = self.rest();
        match line_end(rest) {
            Some(end) => Some(&rest[..end]),
            None => (self.is_complete && !rest.is_empty() || is_too_long(rest)).then_some(rest),
        }
    }

    pub fn skip_line(&mut self) {
        self.skip_line_of(line_end(self.rest()).unwrap_or(self.rest().len()));
    }

    /// Skips a line whose length is known from [`Self::peek_line`].
    pub fn skip_line_of(&mut self, length: usize) {
        let end = (length < self.rest().len()).then_some(length);
        self.is_skipping = end.is_none();
        self.lines_used += usize::from(end.is_some());
        self.used = end.map_or(self.text.len(), |end| self.used + end + 1);
    }
}

fn line_end(text: &str) -> Option<usize> {
    memchr::memchr(b'\n', text.as_bytes())
}

pub fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Prefixes a refusal with its line. An invalid value in a file counts as a parse error.
pub fn on_line(number: usize, mut refusal: Refusal) -> Refusal {
    if refusal.kind == RefusalKind::Invalid {
        refusal.kind = RefusalKind::Parse;
    }
    refusal.at(format!("line {number}"))
}

pub fn is_too_long(text: &str) -> bool {
    text.len() > MAX_LENGTH && text.chars().count() > MAX_LENGTH
}

pub fn too_long(text: &str) -> Refusal {
    let limit = "a record is limited to 1,000,000 characters";
    Refusal::parse(format!("{limit}, and this one is longer: {}", shown(text)))
}

/// The offset of undecodable bytes, or of a NUL, which suggests UTF-16 that was read as UTF-8.
pub fn find_undecodable(text: &str) -> Option<usize> {
    memchr::memchr(0, text.as_bytes())
        .or_else(|| if text.is_ascii() { None } else { text.find(UNDECODABLE) })
}

pub fn undecodable() -> Refusal {
    let advice = "give its encoding, such as 'cp1252', or save it as UTF-8";
    Refusal::parse(format!("cannot decode the file; {advice}"))
}
