//! Parsing the values of fields, except for moves and statements.

use rules::AnyGame;
use serde_json::Value;
use words::{Refusal, shown};

use super::tokens::{DELIMITERS, Tokens, is_blank, outside_strings, string_length};
use crate::json::{Pairs, Whole};
use crate::{UserText, options};

/// What people and programs put around options, as in `Tonga(size=7, ties='draw')`.
const AROUND_OPTIONS: [char; 10] = [',', ';', '(', ')', '"', '\'', '“', '”', '‘', '’'];

/// Trims blanks, and the empty cells with which a spreadsheet pads a value.
pub fn trim_padding(value: &str) -> &str {
    value.trim_matches(|ch| is_blank(ch) || DELIMITERS.contains(&ch))
}

/// What the text says, if it is one JSON string.
pub fn unquoted(text: &str) -> Option<UserText> {
    text.starts_with('"').then(|| serde_json::from_str(text).ok())?
}

/// A name, or either side of a tag: a JSON string, or else the text as it stands.
pub fn text(value: &str) -> Result<UserText, Refusal> {
    let value = trim_padding(value);
    let goes_on = string_length(value).is_some() && !value.ends_with('"');
    if !value.starts_with('"') || goes_on {
        return Ok(value.into());
    }
    unquoted(value).ok_or_else(|| {
        Refusal::parse(format!("text in quotes must be a JSON string, unlike {}", shown(value)))
    })
}

/// The value of `White` or `Black`.
pub fn player(value: &str) -> Result<UserText, Refusal> {
    let lower = value.to_ascii_lowercase();
    if unquoted(trim_padding(value)).is_none()
        && ["white:", "black:"].iter().any(|it| lower.contains(it))
    {
        return Err(expected("one name, and the next field on a line of its own", value));
    }
    text(value)
}

pub fn names(value: &str, players: usize) -> Result<Vec<UserText>, Refusal> {
    let (mut names, mut start) = (Vec::new(), 0);
    for (at, ch) in outside_strings(value).filter(|(_, ch)| DELIMITERS.contains(ch)) {
        if ch != '\t' || !Tokens::new(&value[start..at]).is_empty() {
            names.push(&value[start..at]);
        }
        start = at + 1;
    }
    names.push(&value[start..]);
    // A spreadsheet fills its rows up with empty cells.
    let is_empty = |name: &str| Tokens::new(name).is_empty();
    while names.len() > players && names.pop_if(|name| is_empty(name)).is_some() {}
    let surplus = names.iter().take(names.len().saturating_sub(players));
    names.drain(..surplus.take_while(|name| is_empty(name)).count());
    if let [both] = names[..] {
        let versus = [" v ", " v. ", " vs ", " vs. ", " versus ", " - "];
        let is_at = |word: &&str| both.to_ascii_lowercase().find(word).map(|at| (at, word.len()));
        if let Some((at, length)) = versus.iter().find_map(is_at) {
            names = vec![&both[..at], &both[at + length..]];
        }
    }
    names.into_iter().map(text).collect()
}

pub fn tag(value: &str) -> Result<(UserText, UserText), Refusal> {
    let equals = outside_strings(value).find(|&(_, ch)| ch == '=');
    let (at, _) = equals.ok_or_else(|| expected("a tag like 'Date = 2026-12-29'", value))?;
    Ok((text(&value[..at])?, text(&value[at + 1..])?))
}

pub fn version(value: &str) -> Result<u64, Refusal> {
    whole_value(value, "a format like 'tonga-balls 1'", |tokens| {
        tokens.any_phrase(&["tonga-balls", "tonga_balls", "tonga balls"]);
        tokens.phrase("version");
        tokens.word()?.trim_start_matches(['v', 'V']).parse().ok()
    })
}

pub fn seed(value: &str) -> Result<Whole<u64>, Refusal> {
    whole_value(value, "a whole number below 2^64", |tokens| tokens.number().map(Whole))
}

pub fn seat(value: &str) -> Result<Whole<u32>, Refusal> {
    whole_value(value, "a seat's number", |tokens| {
        tokens.phrase("seat");
        count(tokens)
    })
}

pub fn trays(value: &str) -> Result<Vec<Vec<Whole<u32>>>, Refusal> {
    whole_value(value, "counts like '3 0 0 2 / 0 2 0 0'", |tokens| {
        let mut trays = Vec::new();
        while trays.is_empty() || tokens.mark(&['/']) {
            let next = || {
                tokens.marks(&DELIMITERS);
                count(tokens)
            };
            trays.push(std::iter::from_fn(next).collect());
        }
        Some(trays)
    })
}

/// A game's name, and then its options.
pub fn rules(value: &str) -> Result<AnyGame, Refusal> {
    let value = value.to_ascii_lowercase();
    let mut tokens = Tokens::new(trim_padding(&value));
    tokens.phrase("merry");
    let name = tokens.word().ok_or_else(|| expected("Tonga, Taiji or Balls", &value))?;
    let mut given = Pairs::<String, Value>::default();
    loop {
        tokens.marks(&AROUND_OPTIONS);
        if tokens.is_empty() {
            return options::build(name, &given);
        }
        let Some((key, setting)) = tokens.attempt(option) else {
            options::build(name, &Pairs::default())?;
            return Err(expected("an option like size=7", tokens.rest()));
        };
        if given.keys().take(MAX_OPTIONS).any(|known| known == key) {
            return Err(Refusal::parse(format!("the option {} is given twice", shown(key))));
        }
        given.0.push((key.to_owned(), setting));
    }
}

/// Bounds the search for duplicates. No game has more options, so a longer list is refused anyway.
const MAX_OPTIONS: usize = 8;

fn option<'a>(tokens: &mut Tokens<'a>) -> Option<(&'a str, Value)> {
    let mut key = tokens.word()?;
    if key == "headstart" || key == "head" && tokens.any_phrase(&["start", "-start"]) {
        key = "head_start";
    }
    tokens.mark(&['=', ':']).then_some(())?;
    if key == "head_start" {
        return Some((key, head_start(tokens)?.into()));
    }
    tokens.mark(&AROUND_OPTIONS[4..]);
    Some((key, options::value_of(tokens.word()?)))
}

/// A head start as people type it, such as `0,3`, `(0, 3)` or `0-3`. The game checks the numbers.
pub fn read_head_start(value: &str) -> Result<Option<Vec<u64>>, Refusal> {
    let mut tokens = Tokens::new(value);
    head_start(&mut tokens).filter(|_| tokens.is_empty()).ok_or_else(|| {
        let wanted = "a whole number for each seat, such as 0,3";
        Refusal::invalid(format!("head_start must be {wanted}, not {}", shown(value)))
    })
}

/// The inner `None` is no head start.
fn head_start(tokens: &mut Tokens) -> Option<Option<Vec<u64>>> {
    if tokens.is_empty() || tokens.phrase("none") {
        return Some(None);
    }
    let mut points = Vec::new();
    tokens.marks(&['(', '[', '"', '\'', '+']);
    while let Some(number) = tokens.number() {
        points.push(number);
        // A dash that follows a blank or another mark is a minus sign, which is refused.
        if !(tokens.is_adjoining() && tokens.mark(&['-'])) {
            tokens.marks(&[',', ';', ':', '/', '+']);
        }
    }
    tokens.marks(&[')', ']', '"', '\'']);
    (!points.is_empty()).then_some(Some(points))
}

fn count(tokens: &mut Tokens) -> Option<Whole<u32>> {
    tokens.number()?.try_into().ok().map(Whole)
}

fn whole_value<T>(
    value: &str,
    wanted: &str,
    parse: impl FnOnce(&mut Tokens) -> Option<T>,
) -> Result<T, Refusal> {
    let mut tokens = Tokens::new(trim_padding(value));
    parse(&mut tokens).filter(|_| tokens.is_empty()).ok_or_else(|| expected(wanted, value))
}

pub fn expected(wanted: &str, found: &str) -> Refusal {
    Refusal::parse(format!("expected {wanted}, not {}", shown(trim_padding(found))))
}
