//! Splitting a typed line into its moves.
//!
//! This holds no grammar of moves. It offers the move parser ever more words, until it accepts them.

use std::str::FromStr;

use crate::grid::is_blank;

/// The most runs of letters and digits that a move is typed in, as in "e 5 e 6".
const MOST_WORDS: usize = 4;
/// The most marks between two of those runs. More are a row of a board, such as "5 ....r".
const MOST_MARKS: usize = 2;

/// The texts of the moves on a line, without the move numbers and separators between them.
///
/// Nothing else is skipped. What is no move is returned too, up to the next space, so that the
/// caller's parser refuses it by name.
pub fn split_moves<Move: FromStr>(line: &str) -> Vec<&str> {
    let (mut moves, mut rest) = (Vec::new(), line.trim_matches(is_blank));
    let mut is_first = true;
    loop {
        rest = rest.trim_start_matches(|c| is_blank(c) || c == ',' || c == ';');
        if rest.is_empty() {
            return moves;
        }
        let numbered = after_number(rest, is_first);
        is_first = false;
        // "4. left" is a number and a word, but "4.left" and "4 left" are a push.
        let is_surely_number = numbered.is_some_and(|(marks, tail)| {
            !marks.is_empty() && (tail.is_empty() || tail.starts_with(is_blank))
        });
        let length = if is_surely_number { None } else { leading_move::<Move>(rest) };
        if let (None, Some((_, tail))) = (length, numbered) {
            rest = tail;
            continue;
        }
        let (text, tail) = rest.split_at(length.or(rest.find(is_blank)).unwrap_or(rest.len()));
        moves.push(text);
        rest = tail;
    }
}

/// Whether a line has moves, and besides them only move numbers.
pub fn holds_only_moves<Move: FromStr>(line: &str) -> bool {
    let texts = split_moves::<Move>(line);
    !texts.is_empty() && texts.iter().all(|text| text.parse::<Move>().is_ok())
}

/// The length of the shortest start of `text` that is a move, with any bracket that closes it.
fn leading_move<Move: FromStr>(text: &str) -> Option<usize> {
    let mut end = 0;
    for _ in 0..MOST_WORDS {
        let gap = &text[end..][..text[end..].find(char::is_alphanumeric)?];
        if gap.chars().filter(|&c| !is_blank(c)).count() > MOST_MARKS {
            return None;
        }
        end += gap.len();
        end += text[end..].find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len() - end);
        if text[..end].parse::<Move>().is_ok() {
            return Some(text.len() - text[end..].trim_start_matches([')', ']', '"', '\'']).len());
        }
    }
    None
}

/// If `text` starts with a move number, the marks that end the number and the text after them. A
/// number without marks counts only at the start of a line, where a sheet has its first column.
fn after_number(text: &str, starts_line: bool) -> Option<(&str, &str)> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let tail = after_digits.trim_start_matches(['.', ')', ':']);
    let marks = &after_digits[..after_digits.len() - tail.len()];
    let is_number = if marks.is_empty() {
        starts_line && tail.starts_with(is_blank)
    } else {
        // "3:4" is a score.
        tail.is_empty() || !tail.bytes().all(|byte| byte.is_ascii_digit())
    };
    (is_number && (1..=4).contains(&(text.len() - after_digits.len()))).then_some((marks, tail))
}
