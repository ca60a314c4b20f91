//! Telling a spreadsheet's header row from a row that must not be skipped.

use super::lines::{Field, field_named};
use super::moves::holds_only_moves;
use super::statements::Statement;
use super::tokens::{DELIMITERS, Tokens, is_blank};
use crate::{Record, options};

/// Whether the row names columns, as "No,White,Black" does, in any language. A row is not a
/// header if it could be a mistyped move, field, option or ending, or if Black's column is first.
pub fn is_header(line: &str, record: &Record) -> bool {
    let cells = line.split(|ch| DELIMITERS.contains(&ch) || ch == '|');
    let cells = cells.map(|cell| cell.trim_matches(|ch| is_blank(ch) || ch == '"'));
    let cells: Vec<_> =
        cells.filter(|cell| Tokens::new(cell).has_word()).map(str::to_lowercase).collect();
    let [first, _, ..] = &cells[..] else { return false };
    let letters = |cell: &str| cell.chars().take_while(|ch| ch.is_alphabetic()).count();
    let is_heading = |cell: &String| {
        (letters(cell) > 1 || cell == "n")
            && !holds_only_moves(record.game(), cell)
            && Statement::after_moves(Tokens::new(cell), record).is_none()
    };
    let may_head = [Field::Unknown, Field::Moves, Field::White, Field::Black];
    let is_setting = !may_head.contains(&field_named(first).0) && first != "round"
        || first.starts_with("head")
        || options::options_of(record.game()).keys().any(|option| option == first);
    let place_of = |color| cells.iter().position(|cell| cell.contains(color));
    let is_black_first = place_of("black").zip(place_of("white")).is_some_and(|(a, b)| a < b);
    cells.iter().all(is_heading)
        && cells.iter().any(|cell| letters(cell) > 2)
        && !(is_setting || is_black_first || line.contains(':'))
}
