//! Boards as text: the one-line form, the diagram, and whatever people type between the two.

use std::fmt::Write;

use crate::error::ParseError;
use crate::grid::{file_letter, is_blank};
use crate::{Game, State};

fn letter_at<S: State>(state: &S, cell: usize) -> char {
    let palette = state.game().palette().as_bytes();
    state.color_at(cell).map_or('.', |color| char::from(palette[usize::from(color)]))
}

/// The rows from the top, joined by `/`.
pub fn write<S: State>(state: &S) -> String {
    let size = state.game().size();
    let mut text = String::with_capacity(size * (size + 1));
    for cell in 0..size * size {
        if cell > 0 && cell % size == 0 {
            text.push('/');
        }
        text.push(letter_at(state, cell));
    }
    text
}

/// A row a line, with ranks on the left and files below.
pub fn diagram<S: State>(state: &S) -> String {
    let size = state.game().size();
    let margin = if size < 10 { 1 } else { 2 };
    let mut text = String::new();
    for row in 0..size {
        let _ = write!(text, "{:margin$}", size - row);
        text.extend((0..size).flat_map(|column| [' ', letter_at(state, row * size + column)]));
        text.push('\n');
    }
    text.push_str(&" ".repeat(margin));
    text.extend((0..size as u8).flat_map(|file| [' ', file_letter(file)]));
    text
}

/// The colour on each cell, from board text in any accepted form.
pub fn read<G: Game>(game: &G, text: &str) -> Result<Vec<Option<u8>>, ParseError> {
    ParseError::check_length(text)?;
    read_rows(game, text).or_else(|error| match with_dots(text, game.size()) {
        Some(dotted) => read_rows(game, &dotted),
        None => Err(error),
    })
}

/// The rows of a spreadsheet or a Markdown table, with a dot in each cell that was left blank.
/// `None` if the text needs no such repair.
fn with_dots(text: &str, size: usize) -> Option<String> {
    let delimiter =
        ['\t', ';', ',', '|'].into_iter().find(|&delimiter| text.contains(delimiter))?;
    let is_number = |cell: &str| cell.parse::<u8>().is_ok();
    let (mut rows, mut is_sheet) = (Vec::new(), false);
    for row in text.split(['/', '\n', '\r']).filter(|row| row.contains(delimiter)) {
        // A table's rows have a bar at each end, and a rule may lie below the first.
        let inner =
            row.trim_matches(is_blank).strip_prefix('|').and_then(|row| row.strip_suffix('|'));
        let row = inner.filter(|inner| inner.split('|').count() >= size).unwrap_or(row);
        if row.contains('-') && squeeze(row).chars().all(|c| c == '-') {
            is_sheet = true;
            continue;
        }
        let mut cells: Vec<String> = row.split(delimiter).map(squeeze).collect();
        // No game has a colour 'a', so a row that holds one is the files' letters.
        if !cells.iter().any(|cell| cell == "a") {
            let labels = cells.iter().filter(|cell| is_number(cell)).count();
            while cells.len() > size + labels && cells.pop_if(|cell| cell.is_empty()).is_some() {}
            for cell in cells.iter_mut().filter(|cell| cell.is_empty()) {
                (*cell, is_sheet) = (".".to_owned(), true);
            }
        }
        rows.push(cells.concat());
    }
    let board_rows = |rows: &[String]| rows.iter().filter(|row| !row.contains('a')).count();
    while board_rows(&rows) > size && rows.pop_if(|row| row.chars().all(|c| c == '.')).is_some() {}
    is_sheet.then(|| rows.join("/"))
}

fn read_rows<G: Game>(game: &G, text: &str) -> Result<Vec<Option<u8>>, ParseError> {
    let size = game.size();
    let squeezed = squeeze(text);
    let is_files = |row: &str| row.bytes().eq((b'a'..).take(size));
    let mut rows = Vec::with_capacity(size + 2);
    rows.extend(squeezed.split(['/']).filter(|row| !row.is_empty() && !is_files(row)));
    if rows.len() != size {
        // No game has a colour 'a', so a surplus row that holds one was meant as file letters.
        let mislabelled = rows.len() > size && rows.iter().any(|row| row.contains('a'));
        return Err(if mislabelled && rows.iter().all(|row| row.len() <= size + 4) {
            ParseError::FileLabels { last: file_letter(size as u8 - 1) }
        } else {
            ParseError::Rows { found: rows.len(), size }
        });
    }
    // By ASCII code: what a cell with that letter holds, if any cell can have it.
    let (palette, mut contents) = (game.palette(), [None; 128]);
    contents[usize::from(b'.')] = Some(None);
    for (letter, color) in palette.bytes().zip(0..) {
        contents[usize::from(letter)] = Some(Some(color));
    }
    let content = |letter: char| *contents.get(letter as usize)?;
    let mut cells = Vec::with_capacity(size * size);
    for (row, rank) in rows.iter().zip((1..=size).rev()) {
        let letters = without_labels(row, rank)?;
        if let Some(found) = letters.chars().find(|&letter| content(letter).is_none()) {
            return Err(ParseError::Color { found, rank, palette });
        }
        if letters.len() != size {
            return Err(ParseError::RowLength { rank, found: letters.len(), size });
        }
        cells.extend(letters.bytes().map(|letter| content(letter.into()).flatten()));
    }
    Ok(cells)
}

/// In lower case, with nothing between cells and `/` between rows. Word processors turn `...` into
/// `…`.
fn squeeze(row: &str) -> String {
    let mut squeezed = String::with_capacity(row.len());
    for ch in row.chars() {
        match ch {
            ' ' => {}
            '.'..='z' if !matches!(ch, ':' | ';') => squeezed.push(ch.to_ascii_lowercase()),
            '\n' | '\r' => squeezed.push('/'),
            '…' => squeezed.push_str("..."),
            '·' => squeezed.push('.'),
            ',' | ';' | '|' | ':' | '"' => {}
            _ if is_blank(ch) => {}
            _ => squeezed.push(ch.to_ascii_lowercase()),
        }
    }
    squeezed
}

fn without_labels(row: &str, rank: usize) -> Result<&str, ParseError> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (left, rest) = row.split_at(row.len() - row.trim_start_matches(is_digit).len());
    let (cells, right) = rest.split_at(rest.trim_end_matches(is_digit).len());
    if [left, right].iter().all(|label| label.is_empty() || label.parse() == Ok(rank)) {
        Ok(cells)
    } else {
        Err(ParseError::RankLabel { rank })
    }
}
