//! Splitting a typed line into its moves.
//!
//! This holds no grammar of moves. It offers the move parser ever more words, until it accepts them.

use std::str::FromStr;

use crate::grid::is_blank;

/// The most runs of letters and digits that a move is typed in, as in "e 5 e 6".
const MAX_WORDS: usize = 4;
/// The most marks between two of those runs. More are a row of a board, such as "5 ....r".
const MAX_MARKS: usize = 2;

/// The texts of the moves on a line, without the move numbers and separators between them.
///
/// Nothing else is skipped. What is no move is returned too, up to the next space, so that the
/// caller's parser refuses it by name.
pub fn split_moves<Move: FromStr>(line: &str) -> Vec<&str> {
    let line = line.trim_start_matches(is_between).trim_end_matches(is_blank);
    let texts = split::<Move>(line);
    // A sheet's first column may number the rows. Moves come first, since "4,L" is a push too.
    let is_move = |text: &&str| text.parse::<Move>().is_ok();
    match line.trim_start_matches(|c: char| c.is_ascii_digit()) {
        rest if is_number(line, rest)
            && rest.starts_with(is_between)
            && !texts.iter().all(is_move) =>
        {
            split::<Move>(rest)
        }
        _ => texts,
    }
}

fn split<Move: FromStr>(mut rest: &str) -> Vec<&str> {
    let mut texts = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_between);
        if rest.is_empty() {
            return texts;
        }
        // "4. left" is a number and a word, but "4.left" is a push.
        let numbered = after_number(rest);
        let is_surely_number = numbered.is_some_and(|tail| tail.starts_with(is_between));
        let length = if is_surely_number { None } else { leading_move::<Move>(rest) };
        if let (None, Some(tail)) = (length, numbered) {
            rest = tail;
            continue;
        }
        let (text, tail) = rest.split_at(length.or(rest.find(is_blank)).unwrap_or(rest.len()));
        texts.push(text);
        rest = tail;
    }
}

/// Whether a line has only the signs of moves and their numbers, as they are written.
pub fn is_plain(line: &str) -> bool {
    line.bytes()
        .all(|sign| matches!(sign, b'0'..=b'9' | b'a'..=b'k') || b" ,.LRUDps".contains(&sign))
}

/// What stands between two moves in a sentence, a sheet or a table.
fn is_between(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '|' | '"')
}

/// Whether a line has moves, and besides them only move numbers.
pub fn holds_only_moves<Move: FromStr>(line: &str) -> bool {
    let texts = split_moves::<Move>(line);
    !texts.is_empty() && texts.iter().all(|text| text.parse::<Move>().is_ok())
}

/// The length of the shortest start of `text` that is a move, with any bracket that closes it.
fn leading_move<Move: FromStr>(text: &str) -> Option<usize> {
    let mut end = 0;
    for _ in 0..MAX_WORDS {
        let gap = &text[end..][..text[end..].find(char::is_alphanumeric)?];
        if gap.chars().filter(|&c| !is_blank(c) && c != '"').count() > MAX_MARKS {
            return None;
        }
        end += gap.len();
        end += text[end..].find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len() - end);
        if text[..end].parse::<Move>().is_ok() {
            return Some(text.len() - text[end..].trim_start_matches([')', ']', '\'']).len());
        }
    }
    None
}

/// The text after a move number such as "12." or "12)", if it starts with one.
fn after_number(text: &str) -> Option<&str> {
    let marked = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let tail = marked.trim_start_matches(['.', ')', ':']);
    let is_score = !tail.is_empty() && tail.bytes().all(|byte| byte.is_ascii_digit());
    (is_number(text, marked) && tail.len() < marked.len() && !is_score).then_some(tail)
}

/// Whether `text` has as many digits as a move number before its `rest`.
fn is_number(text: &str, rest: &str) -> bool {
    (1..=4).contains(&(text.len() - rest.len()))
}
