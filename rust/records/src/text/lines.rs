//! A line's field and its value, without its comment.

use std::borrow::Cow;

use words::Refusal;

use super::tokens::{DELIMITERS, Tokens, comment_start, is_blank};
use super::values::{trim_padding, unquoted};
use crate::source::{find_undecodable, is_too_long, on_line, too_long, undecodable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Format,
    Game,
    Names,
    White,
    Black,
    Tag,
    Board,
    ToMove,
    Trays,
    Seed,
    State,
    Moves,
    Ending,
    Result,
    /// A field that cannot affect the game, such as `Date`. It becomes a tag.
    Remark,
    /// Any other field, such as `Size`. A game refuses it, since it might mean a change of rules.
    Unknown,
    /// Moves, a board's row, or a title.
    None,
}

/// Each field that has one name.
pub const LABELS: [(&str, Field); 14] = [
    ("Format", Field::Format),
    ("Game", Field::Game),
    ("Names", Field::Names),
    ("White", Field::White),
    ("Black", Field::Black),
    ("Tag", Field::Tag),
    ("Board", Field::Board),
    ("To move", Field::ToMove),
    ("Trays", Field::Trays),
    ("Seed", Field::Seed),
    ("State", Field::State),
    ("Moves", Field::Moves),
    ("Ending", Field::Ending),
    ("Result", Field::Result),
];

/// The field that a label names by its letters alone, and what to call it.
pub fn field_named(label: &str) -> (Field, Cow<'static, str>) {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        let letters = text.bytes().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        letters.map(|letter| letter.to_ascii_lowercase())
    }
    let is_label = |known: &str| letters(known).eq(letters(label));
    let exact = LABELS.iter().find(|(known, _)| *known == label);
    match exact.or_else(|| LABELS.iter().find(|(known, _)| is_label(known))) {
        Some(&(known, field)) => (field, known.into()),
        None if REMARKS.split(' ').any(is_label) => (Field::Remark, label.to_owned().into()),
        None => (Field::Unknown, label.to_owned().into()),
    }
}

const REMARKS: &str = "date utcdate eventdate startdate enddate time utctime eventtime starttime \
    endtime timecontrol event site round table place location link annotator comment comments note \
    notes source title opening eco termination plycount whiteelo whitetitle whiterating blackelo \
    blacktitle blackrating";

#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub field: Field,
    /// The field's name. A remark keeps the spelling that was typed.
    pub label: Cow<'static, str>,
    pub value: String,
    /// Whether its field may stand above its game's first line.
    pub may_lead: bool,
    /// Whether it has no field and no content.
    pub is_gap: bool,
    pub follows_gap: bool,
}

impl Line {
    /// The line roughly as it was typed, for an error message.
    pub fn text(&self) -> String {
        let value = trim_padding(&self.value);
        if self.field == Field::None {
            value.to_owned()
        } else {
            format!("{}: {value}", self.label)
        }
    }

    /// A key that is equal for two lines that give the same field or tag.
    pub fn key(&self) -> String {
        let tag = self.value.split('=').next().filter(|_| self.field == Field::Tag);
        tag.unwrap_or(&self.label).trim().to_lowercase()
    }

    /// The value, or an error if it has undecodable bytes.
    pub fn decoded(&self) -> Result<&str, Refusal> {
        let fault = find_undecodable(&self.value).map(|_| on_line(self.number, undecodable()));
        fault.map_or(Ok(&self.value), Err)
    }

    /// Parses the value as it stands.
    pub fn read_raw<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        parse(self.decoded()?).map_err(|refusal| on_line(self.number, refusal))
    }

    /// Parses the value, which may stand in quotes as a whole.
    pub fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, Refusal>) -> Result<T, Refusal> {
        self.read_raw(|value| match unquoted(trim_padding(value)) {
            Some(inner) => parse(&inner.lossy()),
            None => parse(value),
        })
    }

    /// Places a refusal on this line, or reports its undecodable bytes as the likelier cause.
    pub fn refused(&self, refusal: Refusal) -> Refusal {
        self.decoded().err().unwrap_or_else(|| on_line(self.number, refusal))
    }
}

/// Turns a file's lines into [`Line`]s.
#[derive(Default)]
pub struct Lines {
    /// The line of a `{` that is still open.
    open_comment: Option<usize>,
    is_after_gap: bool,
}

impl Lines {
    /// Only inside a game does a `{` start a comment.
    pub fn read(&mut self, number: usize, text: &str, is_in_game: bool) -> Result<Line, Refusal> {
        check(text, is_in_game).map_err(|refusal| on_line(number, refusal))?;
        let text = without_cell_quotes(text).map_or(Cow::Borrowed(text), Cow::Owned);
        let (mut field, mut label, mut value) = (Field::None, Cow::Borrowed(""), &*text);
        if let Some((typed, rest)) = split_field(&text) {
            ((field, label), value) = (field_named(typed), rest);
        }
        // A comment that is never closed ends where the next game starts.
        let is_start = matches!(field, Field::Game | Field::Format) && !text.contains('}');
        if self.open_comment.is_some() && !is_start {
            let after = text.split_once('}').map(|(_, after)| after);
            self.open_comment = self.open_comment.filter(|_| after.is_none());
            (field, label, value) = (Field::None, "".into(), after.unwrap_or(""));
        } else if text.starts_with("```") {
            // Games get copied from chats and forums with Markdown's fences.
            value = "";
        }
        let is_among_moves = is_in_game && matches!(field, Field::None | Field::Moves);
        let value = self.without_comments(number, value, is_among_moves);
        let may_lead = match field {
            Field::Names | Field::White | Field::Black | Field::Tag | Field::Remark => true,
            // Chess writes `[Result "1-0"]` among the tags at the top.
            Field::Result => Tokens::new(&text).mark(&['[']),
            _ => false,
        };
        let is_gap = field == Field::None && !has_content(&value);
        let follows_gap = self.is_after_gap;
        // A line that is only a comment neither separates two lines nor joins them.
        if !is_gap || !Tokens::new(&value).is_empty() || Tokens::new(&text).is_empty() {
            self.is_after_gap = is_gap;
        }
        Ok(Line { number, field, label, value, may_lead, is_gap, follows_gap })
    }

    /// The fault of a comment that is still open when its game ends.
    pub fn take_open_comment(&mut self) -> Option<Refusal> {
        let cause = "this comment's '{' is never closed";
        self.open_comment.take().map(|line| on_line(line, Refusal::parse(cause)))
    }

    fn without_comments(&mut self, number: usize, mut rest: &str, is_among_moves: bool) -> String {
        let mut kept = String::new();
        while let Some(start) = comment_start(rest, is_among_moves) {
            kept.extend([&rest[..start], " "]);
            let Some(comment) = rest[start..].strip_prefix('{') else { return kept };
            let Some((_, after)) = comment.split_once('}') else {
                self.open_comment = Some(number);
                return kept;
            };
            rest = after;
        }
        if kept.is_empty() { rest.to_owned() } else { kept + rest }
    }
}

/// Whether the text has a word, or the `*` that chess writes for an unfinished game.
pub fn has_content(text: &str) -> bool {
    Tokens::new(text).has_word() || text.contains('*')
}

fn check(text: &str, is_in_game: bool) -> Result<(), Refusal> {
    if is_too_long(text) {
        return Err(too_long(text));
    }
    // UTF-16 that is read as UTF-8 is full of NULs, and would otherwise pass for a title.
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(undecodable());
    }
    // As a comment, a cell such as `#REF!` would hide the move in its row.
    if is_in_game
        && text.starts_with('#')
        && let Some((cell, _)) = text.split_once(DELIMITERS)
        && ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#NUM!", "#DIV/0!", "#NULL!"].contains(&cell)
    {
        return Err(Refusal::parse(format!("this row starts with a spreadsheet's error, {cell}")));
    }
    Ok(())
}

/// The label and the value of `Label: value`, or of `[Label "value"]` as chess writes it.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let is_letters = |word: &&str| word.chars().all(|ch| ch.is_alphabetic() || ch == '_');
    let mut tokens = Tokens::new(text);
    let is_bracketed = tokens.mark(&['[']);
    let start = tokens;
    tokens.word().filter(|word| word.len() > 1 && is_letters(word))?;
    tokens.attempt(|tokens| {
        tokens.mark(&['-']);
        tokens.word().filter(is_letters)
    });
    tokens.number();
    let label = start.up_to(tokens);
    if !is_bracketed {
        return tokens.mark(&[':']).then(|| (label, tokens.rest()));
    }
    let rest = tokens.rest();
    let value = trim_padding(&rest[..comment_start(rest, false).unwrap_or(rest.len())]);
    let value = value.strip_suffix(']')?.trim_end_matches(is_blank);
    (value.starts_with('"') && value.ends_with('"')).then_some((label, value))
}

/// A spreadsheet puts a cell in quotes if it has a comma, and doubles the quotes inside it. `None`
/// unless the line starts with such a cell.
fn without_cell_quotes(text: &str) -> Option<String> {
    let mut chars = text.strip_prefix('"')?.chars().peekable();
    let (mut plain, mut is_quoted) = (String::new(), true);
    while let Some(ch) = chars.next() {
        if is_quoted && ch == '"' && chars.next_if_eq(&'"').is_none() {
            if chars
                .clone()
                .find(|&next| next != ' ')
                .is_some_and(|next| !DELIMITERS.contains(&next))
            {
                return None;
            }
            is_quoted = false;
            continue;
        }
        plain.push(ch);
        is_quoted = is_quoted || DELIMITERS.contains(&ch) && chars.next_if_eq(&'"').is_some();
    }
    (!is_quoted).then_some(plain)
}
