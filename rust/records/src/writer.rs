//! Writing a file of either form, a record at a time.

use std::str::FromStr;

use words::{Refusal, shown};

use crate::source::is_too_long;
use crate::{Record, json, text, version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    JsonLines,
}

impl FromStr for Format {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        match name {
            "text" => Ok(Self::Text),
            "jsonl" => Ok(Self::JsonLines),
            _ => Err(Refusal::invalid(format!(
                "format must be 'text' or 'jsonl', not {}",
                shown(name)
            ))),
        }
    }
}

pub struct Writer {
    format: Format,
    /// The version in the last `Format` line.
    version: Option<u64>,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        Self { format, version: None }
    }

    /// The next piece of the file.
    pub fn write(&mut self, record: &Record) -> Result<String, Refusal> {
        let piece = match self.format {
            Format::Text => text::write(record),
            Format::JsonLines => json::write(record),
        };
        if is_too_long(&piece) {
            let cause = "its names and tags make it longer than 1,000,000 characters";
            return Err(Refusal::invalid(format!("the record could not be read back: {cause}")));
        }
        Ok(self.heading(version::needed_by(record)) + &piece)
    }

    /// The last piece of the file.
    pub fn finish(&mut self) -> String {
        self.heading(self.version.unwrap_or(1))
    }

    /// The text form states its version wherever that changes.
    fn heading(&mut self, version: u64) -> String {
        match (self.format, self.version.replace(version)) {
            (Format::Text, None) => text::heading(version),
            (Format::Text, Some(last)) if last != version => {
                format!("\n{}", text::heading(version))
            }
            _ => String::new(),
        }
    }
}

impl Record {
    /// A file of the text form with only this game.
    pub fn to_text(&self) -> Result<String, Refusal> {
        Writer::new(Format::Text).write(self)
    }
}
