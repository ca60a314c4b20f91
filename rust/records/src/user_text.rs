//! Names and tags, which are kept exactly as users gave them.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::de::{Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use words::is_invisible;

/// Text in WTF-8: like UTF-8, but it may hold the lone surrogates that a string of Python or JSON
/// can have, and a `String` cannot. Files preserve them, and they are displayed as U+FFFD.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct UserText(Vec<u8>);

impl UserText {
    pub fn from_wtf8(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn as_wtf8(&self) -> &[u8] {
        &self.0
    }

    /// The text, unless it has a lone surrogate.
    pub fn as_str(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok()
    }

    pub fn lossy(&self) -> Cow<'_, str> {
        let replaced = |point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.as_str().map_or_else(|| self.code_points().map(replaced).collect(), Cow::Borrowed)
    }

    /// The text as a JSON string. Invisible characters are escaped, so that no editor changes them.
    pub fn quoted(&self) -> String {
        let mut quoted = String::from('"');
        for point in self.code_points() {
            match char::from_u32(point) {
                Some(ch @ ('"' | '\\' | '\n' | '\r' | '\t')) => quoted.extend(ch.escape_default()),
                Some(ch) if !is_invisible(ch) => quoted.push(ch),
                _ => drop(write!(quoted, "\\u{point:04x}")),
            }
        }
        quoted + "\""
    }

    /// Adds a line to the text.
    pub(crate) fn append_line(&mut self, line: &Self) {
        self.0.push(b'\n');
        self.0.extend(&line.0);
    }

    fn code_points(&self) -> impl Iterator<Item = u32> {
        // A code point is a first byte and the bytes `10xxxxxx` after it.
        self.0.chunk_by(|_, next| next >> 6 == 0b10).map(|bytes| {
            let first = bytes[0] & 0x7f >> bytes[0].leading_ones().min(7);
            bytes[1..].iter().fold(first.into(), |point, byte| point << 6 | u32::from(byte & 0x3f))
        })
    }
}

impl From<&str> for UserText {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<UserText> for String {
    fn from(text: UserText) -> Self {
        text.lossy().into_owned()
    }
}

impl Serialize for UserText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.lossy())
    }
}

impl<'de> Deserialize<'de> for UserText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;

        impl Visitor<'_> for Bytes {
            type Value = UserText;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<UserText, E> {
                Ok(UserText(bytes.to_vec()))
            }
        }

        // Asked for bytes, `serde_json` gives a string in WTF-8.
        deserializer.deserialize_bytes(Bytes)
    }
}
