//! Finding the end of a JSON value by matching its brackets.

pub const MAX_DEPTH: usize = 32;

/// A search for the end of an object or an array, which can go on when more text has come.
#[derive(Default)]
pub struct Extent {
    /// How many bytes have been searched.
    pub length: usize,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Extent {
    /// Whether the search is over: the value has ended, or is too deep, or has a line end in a
    /// string. So a broken value is never followed far into the values after it.
    pub fn search(&mut self, text: &str) -> bool {
        for &byte in &text.as_bytes()[self.length..] {
            self.length += 1;
            match (byte, self.is_in_string) {
                (b'\n', true) => return true,
                _ if std::mem::take(&mut self.is_escaped) => {}
                (b'"', _) => self.is_in_string = !self.is_in_string,
                (b'\\', true) => self.is_escaped = true,
                (b'[' | b'{', false) => self.depth += 1,
                (b']' | b'}', false) if self.depth > 1 => self.depth -= 1,
                (b']' | b'}', false) => return true,
                (b',', false) if self.depth == 0 => return true,
                _ => {}
            }
            if self.is_too_deep() {
                return true;
            }
        }
        false
    }

    pub fn is_too_deep(&self) -> bool {
        self.depth > MAX_DEPTH
    }
}
