//! One JSON value as text: reading it, and finding where in it a fault lies.

use serde::Deserialize;
use serde_json::value::RawValue;
use words::{Refusal, shortened};

use super::Pairs;
use super::extent::{Extent, MAX_DEPTH};
use crate::source::{line_ends, on_line};

#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub(super) text: &'a str,
    /// In a file, the line on which it begins. Refusals then name their lines.
    first_line: Option<usize>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, first_line: Option<usize>) -> Result<Self, Refusal> {
        let document = Self { text, first_line };
        let mut extent = Extent::default();
        if extent.search(text) && extent.is_too_deep() {
            let cause = format!("JSON may be nested at most {MAX_DEPTH} deep");
            return Err(document.placed(0, Refusal::parse(cause)));
        }
        Ok(document)
    }

    pub fn read<T: Deserialize<'a>>(&self) -> Result<T, Refusal> {
        serde_json::from_str(self.text).map_err(|error| self.explained(&error))
    }

    /// Prefixes a refusal with the line of the value at a path such as `["moves", "3"]`, or of its
    /// nearest ancestor that exists.
    pub(super) fn at(&self, path: &[&str], refusal: Refusal) -> Refusal {
        let value = path.iter().try_fold(self.text, |value, step| {
            let child = children(value).into_iter().find(|(key, _)| key == step);
            child.map(|(_, child)| child).ok_or(value)
        });
        self.placed(self.offset_of(value.unwrap_or_else(|found| found)), refusal)
    }

    pub(super) fn placed(&self, offset: usize, refusal: Refusal) -> Refusal {
        match self.first_line {
            Some(first) => on_line(first + line_ends(&self.text[..offset]), refusal),
            None => refusal,
        }
    }

    /// serde's message, with the path to the value at fault in place of a column.
    #[cold]
    pub(super) fn explained(&self, error: &serde_json::Error) -> Refusal {
        let words = error.to_string().replace("expected f64", "expected a number");
        let cause = shortened(words.rsplit_once(" at line ").map_or(&*words, |parts| parts.0), 200);
        if !error.is_data() {
            let line = self.first_line.unwrap_or(1) + error.line() - 1;
            let place = format!("line {line}, column {}", error.column());
            let cause = format!("this is not valid JSON: {cause}: {place}");
            return self.placed(0, Refusal::parse(cause));
        }
        let (mut offset, mut value, mut path) = (error_offset(self.text, error), self.text, vec![]);
        let holds_error = |(_, child): &(String, &str)| {
            (self.offset_of(child)..=self.offset_of(child) + child.len()).contains(&offset)
        };
        while let Some((key, child)) = children(value).into_iter().find(holds_error) {
            path.push(if value.starts_with('[') { format!("[{key}]") } else { format!(".{key}") });
            value = child;
        }
        // A missing key is noticed only at its object's end.
        if offset == self.offset_of(value) + value.len() {
            offset = self.offset_of(value);
        }
        let cause = match path.concat().strip_prefix('.') {
            Some(path) => format!("{}: {cause}", shortened(path, 100)),
            None => cause,
        };
        self.placed(offset, Refusal::parse(cause))
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// How many bytes of the text had been read when the error arose, with the character at fault.
pub(super) fn error_offset(text: &str, error: &serde_json::Error) -> usize {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    text.ceil_char_boundary(lines_before.map(str::len).sum::<usize>() + error.column())
}

/// The texts of an object's or an array's values, by key or by index.
fn children(value: &str) -> Vec<(String, &str)> {
    let pairs = match serde_json::from_str::<Vec<&RawValue>>(value) {
        Ok(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        Err(_) => serde_json::from_str::<Pairs<String, &RawValue>>(value).unwrap_or_default(),
    };
    pairs.0.into_iter().map(|(key, child)| (key, child.get())).collect()
}
