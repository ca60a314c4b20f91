//! A line of moves, with their numbers, and with any statement after them.
//!
//! The grammar of a move is in `rules`. This module tries that parser on ever longer runs of words.

use rules::{AnyGame, AnyMove};
use words::{Refusal, shown};

use super::statements::Statement;
use super::tokens::{Token, Tokens, is_blank};
use crate::Record;

/// The most words that a move is typed in, as in "e 5 e 6".
const MAX_WORDS: usize = 4;
/// The most marks before one of those words. More are a row of a board, such as "5 ....r".
const MAX_MARKS: usize = 2;

/// How many words at the start of a name may look like moves.
const MAX_MOVES_IN_A_NAME: usize = 3;
const MAX_NUMBER: u64 = 9999;

/// Marks that are skipped between moves: separators, and chess annotations such as `!?`.
const BETWEEN: [char; 11] = [',', ';', '|', '"', '\'', '.', '…', '!', '?', ')', ']'];
const AFTER_NUMBER: [char; 4] = ['.', ')', ':', '…'];

#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub mv: AnyMove,
    pub text: &'a str,
    /// The line from this move on.
    start: Tokens<'a>,
}

/// Puts a line's moves into `moves`, and returns its statement. The error is the rest of the line,
/// from the first word that is neither.
pub fn read<'a>(
    line: &'a str,
    record: &Record,
    moves: &mut Vec<Typed<'a>>,
) -> Result<Option<Statement>, &'a str> {
    let mut from = |start: Tokens<'a>| {
        let rest = scan(record.game(), start, moves);
        if rest.is_empty() {
            return Ok(None);
        }
        // A name such as "Ed" reads as a push too. It is the push only if it is written as "eD".
        let last = moves.iter().enumerate().skip(moves.len().saturating_sub(MAX_MOVES_IN_A_NAME));
        let loose = last.filter(|(_, typed)| typed.text != typed.mv.to_string());
        let mut starts = loose.map(|(at, typed)| (at, typed.start)).chain([(moves.len(), rest)]);
        let found =
            starts.find_map(|(at, start)| Some((at, Statement::after_moves(start, record)?)));
        let (count, statement) = found.ok_or(rest.rest())?;
        moves.truncate(count);
        Ok(Some(statement))
    };
    // Moves come first, since "4,L" is a push, not a numbered row.
    let start = Tokens::new(line);
    from(start).or_else(|rest| after_row_number(start).map_or(Err(rest), from))
}

/// Why the rest of a line, as [`read`] gives it, is not a move.
pub fn unreadable(game: AnyGame, rest: &str) -> Refusal {
    let word = rest.split(is_blank).next().unwrap_or(rest);
    match AnyMove::read(game, word) {
        Err(error) => Refusal::unreadable("move", shown(word), error),
        Ok(_) => Refusal::parse(format!("{} has too many marks for a move", shown(word))),
    }
}

/// Whether a line has moves of the game, and besides them only their numbers.
pub fn holds_only_moves(game: AnyGame, line: &str) -> bool {
    let (start, mut moves) = (Tokens::new(line), Vec::new());
    let mut starts = [Some(start), after_row_number(start)].into_iter().flatten();
    starts.any(|start| scan(game, start, &mut moves).is_empty() && !moves.is_empty())
}

/// Takes moves and their numbers for as long as there are any, and returns the rest.
fn scan<'a>(game: AnyGame, mut tokens: Tokens<'a>, moves: &mut Vec<Typed<'a>>) -> Tokens<'a> {
    moves.clear();
    loop {
        tokens.marks(&BETWEEN);
        if tokens.is_empty() {
            return tokens;
        }
        if tokens.attempt(move_number).is_some() {
            continue;
        }
        if let Some(typed) = tokens.attempt(|tokens| shortest_move(game, tokens)) {
            moves.push(typed);
        } else if tokens.attempt(numeric_mark).is_none() {
            return tokens;
        }
    }
}

#[inline(always)]
fn move_number(tokens: &mut Tokens) -> Option<u64> {
    tokens.number().filter(|&number| number <= MAX_NUMBER && tokens.marks(&AFTER_NUMBER))
}

/// A numeric annotation glyph of PGN, such as "$1" for "!".
fn numeric_mark(tokens: &mut Tokens) -> Option<u64> {
    tokens.mark(&['$']).then(|| tokens.number())?
}

#[inline(always)]
fn shortest_move<'a>(game: AnyGame, tokens: &mut Tokens<'a>) -> Option<Typed<'a>> {
    let (start, mut words, mut marks) = (*tokens, 0, 0);
    while words < MAX_WORDS && marks <= MAX_MARKS {
        match tokens.next()? {
            Token::Mark(mark) => marks += usize::from(mark != '"'),
            Token::Word(_) => {
                let text = start.up_to(*tokens);
                if let Ok(mv) = AnyMove::read(game, text) {
                    return Some(Typed { mv, text, start });
                }
                (words, marks) = (words + 1, 0);
            }
        }
    }
    None
}

/// Skips a bare row number at the start of a line, as in a spreadsheet's first column.
fn after_row_number(mut tokens: Tokens) -> Option<Tokens> {
    tokens.marks(&BETWEEN);
    tokens.number().filter(|&number| number <= MAX_NUMBER)?;
    let is_set_off =
        tokens.mark(&[',', ';', '|', '"']) || !tokens.is_adjoining() && !tokens.is_empty();
    is_set_off.then_some(tokens)
}
