//! The tokenizer: words and marks, and the one rule for quotes and comments.

/// Blanks only separate tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A run of letters, digits and underscores.
    Word(&'a str),
    /// Any other character.
    Mark(char),
}

/// A place in a line. A parser copies it to look ahead.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a> {
    /// The text from the next token on.
    rest: &'a str,
    /// How many bytes of blanks stand before that.
    blanks: usize,
}

pub const DASHES: [char; 4] = ['-', '\u{2013}', '\u{2014}', '\u{2212}'];

/// What a spreadsheet puts between its cells.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(word) = self.word() {
            return Some(Token::Word(word));
        }
        let mark = self.rest.chars().next()?;
        self.take(mark.len_utf8());
        Some(Token::Mark(mark))
    }
}

impl<'a> Tokens<'a> {
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        let blanks = length_of(text, is_blank);
        Self { rest: &text[blanks..], blanks }
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> &'a str {
        let (token, after) = self.rest.split_at(length);
        *self = Self::new(after);
        token
    }

    /// The text from the next token on.
    pub fn rest(self) -> &'a str {
        self.rest
    }

    pub fn is_empty(self) -> bool {
        self.rest.is_empty()
    }

    /// Whether the next token follows the last one with no blank between them.
    pub fn is_adjoining(self) -> bool {
        self.blanks == 0 && !self.is_empty()
    }

    /// The text of the tokens between this place and a later one.
    #[inline(always)]
    pub fn up_to(self, later: Self) -> &'a str {
        &self.rest[..self.rest.len() - later.rest.len() - later.blanks]
    }

    pub fn has_word(self) -> bool {
        self.rest.contains(is_in_word)
    }

    /// Runs a parser, and goes back to this place if that finds nothing.
    #[inline(always)]
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = parse(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Takes the next token if it is one of these marks.
    #[inline(always)]
    pub fn mark(&mut self, marks: &[char]) -> bool {
        match self.rest.chars().next() {
            Some(ch) if !ch.is_ascii_alphanumeric() && marks.contains(&ch) => {
                self.take(ch.len_utf8());
                true
            }
            _ => false,
        }
    }

    /// Takes any number of these marks, and says whether there was one.
    #[inline(always)]
    pub fn marks(&mut self, marks: &[char]) -> bool {
        let found = self.mark(marks);
        while found && self.mark(marks) {}
        found
    }

    #[inline(always)]
    pub fn word(&mut self) -> Option<&'a str> {
        let length = length_of(self.rest, is_in_word);
        if length > 0 { Some(self.take(length)) } else { None }
    }

    #[inline(always)]
    pub fn number(&mut self) -> Option<u64> {
        let (mut number, mut length) = (0u64, 0);
        for digit in self.rest.bytes().take_while(u8::is_ascii_digit) {
            number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
            length += 1;
        }
        if length == 0 || self.rest[length..].starts_with(is_in_word) {
            return None;
        }
        self.take(length);
        Some(number)
    }

    /// Takes the tokens of the phrase if they come next, in any letter case.
    pub fn phrase(&mut self, phrase: &str) -> bool {
        let matches = |tokens: &mut Self| {
            let mut wanted = Tokens::new(phrase).peekable();
            let is_there = wanted.peek().is_some()
                && wanted.all(|token| tokens.next().is_some_and(|found| found.is_like(token)));
            is_there.then_some(())
        };
        self.attempt(matches).is_some()
    }

    /// Takes the first of these lower-case phrases that comes next.
    pub fn any_phrase(&mut self, phrases: &[&str]) -> bool {
        // Most of them differ in their first letter already.
        let initial = self.rest.bytes().next().map(|byte| byte.to_ascii_lowercase());
        phrases.iter().any(|phrase| phrase.bytes().next() == initial && self.phrase(phrase))
    }
}

impl Token<'_> {
    fn is_like(self, other: Token) -> bool {
        match (self, other) {
            (Token::Word(a), Token::Word(b)) if !(a.is_ascii() && b.is_ascii()) => {
                a.to_lowercase() == b.to_lowercase()
            }
            (Token::Word(a), Token::Word(b)) => a.eq_ignore_ascii_case(b),
            (Token::Mark(a), Token::Mark(b)) => a == b || [a, b].iter().all(|m| DASHES.contains(m)),
            _ => false,
        }
    }
}

/// Spaces of any kind, and the zero-width space that pasted text brings along.
#[inline(always)]
pub fn is_blank(ch: char) -> bool {
    ch.is_whitespace() || ch == '\u{200b}'
}

#[inline(always)]
fn is_in_word(ch: char) -> bool {
    ch.is_alphanumeric() || ch == '_'
}

/// The length of the run of wanted characters that the text starts with.
#[inline(always)]
fn length_of(text: &str, is_wanted: impl Fn(char) -> bool) -> usize {
    // A byte at a time for as long as the text is ASCII, which needs no decoding.
    let mut length = 0;
    while let Some(&byte) = text.as_bytes().get(length) {
        if !byte.is_ascii() {
            return length
                + text[length..].find(|ch| !is_wanted(ch)).unwrap_or(text.len() - length);
        }
        if !is_wanted(byte.into()) {
            break;
        }
        length += 1;
    }
    length
}

/// The length of the string in quotes that the text starts with. A backslash escapes a quote.
pub fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let close = text.strip_prefix('"')?.find(|ch| {
        let is_close = ch == '"' && !is_escaped;
        is_escaped = ch == '\\' && !is_escaped;
        is_close
    });
    close.map(|inner| inner + 2)
}

/// The characters that stand outside strings, with their places. A quote that follows a word, as in
/// `5" board`, starts no string, and nor does one that is never closed.
pub fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut string_end, mut is_after_word, mut may_close) = (0, false, true);
    text.char_indices().filter(move |&(at, ch)| {
        if at >= string_end && ch == '"' && !is_after_word && may_close {
            let length = string_length(&text[at..]);
            (string_end, may_close) = (at + length.unwrap_or(0), length.is_some());
        }
        is_after_word = is_in_word(ch);
        at >= string_end
    })
}

/// Where a comment starts: at a `#` outside strings and links, and among moves also at a `{`.
pub fn comment_start(text: &str, is_among_moves: bool) -> Option<usize> {
    memchr::memchr2(b'#', b'{', text.as_bytes())?;
    let starts_link = |rest: &str| rest.starts_with("://") || rest.starts_with("www.");
    let mut is_in_link = false;
    let start = outside_strings(text).find(|&(at, ch)| {
        is_in_link = !is_blank(ch) && (is_in_link || starts_link(&text[at..]));
        ch == '#' && !is_in_link || ch == '{' && is_among_moves
    });
    start.map(|(at, _)| at)
}
