//! Writing the text form.

use std::fmt::{self, Write};

use rules::AnyGame;
use serde_json::Value;
use words::is_invisible;

use crate::claims::{describe_result, describe_seats, joined};
use crate::start::Start;
use crate::{Record, UserText, options};

const MOVES_A_LINE: usize = 6;

pub fn heading(version: u64) -> String {
    format!("Format: tonga-balls {version}\n")
}

/// A blank line, and then the game.
pub fn write(record: &Record) -> String {
    let mut text = String::with_capacity(1024);
    write_to(&mut text, record).expect("writing to a string cannot fail");
    text
}

fn write_to(text: &mut String, record: &Record) -> fmt::Result {
    writeln!(text, "\nGame: {}", describe_rules(record.game()))?;
    if let Some(names) = record.names() {
        writeln!(text, "Names: {}", joined(names.iter().map(|name| quoted(name, &[])), ", "))?;
    }
    for (name, value) in &record.tags {
        writeln!(text, "Tag: {} = {}", quoted(name, &['=']), quoted(value, &[]))?;
    }
    write_start(text, Start::of(record.start()))?;
    *text += "Moves:";
    for (index, mv) in record.moves().enumerate() {
        if index % MOVES_A_LINE == 0 {
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        write!(text, "{:3}. {:5} ", index + 1, mv.to_string())?;
    }
    text.truncate(text.trim_end().len());
    if let Some(ending) = record.ending() {
        write!(text, "\nEnding: {}", ending.reason.name())?;
        if !ending.leavers().is_empty() {
            write!(text, ", {}", describe_seats(&ending.leavers()))?;
        }
    }
    writeln!(text, "\nResult: {}", describe_result(record))
}

fn write_start(text: &mut String, start: Start) -> fmt::Result {
    if let Some(state) = start.state {
        writeln!(text, "State: {state}")?;
    }
    if let Some(board) = start.board {
        let rows = board.split('/').map(|row| joined(row.chars(), " "));
        writeln!(text, "Board:\n  {}", joined(rows, "\n  "))?;
    }
    if let Some(seat) = start.to_move {
        writeln!(text, "To move: {}", seat.0)?;
    }
    if let Some(trays) = start.trays {
        let trays = trays.iter().map(|tray| joined(tray.iter().map(|count| count.0), " "));
        writeln!(text, "Trays: {}", joined(trays, " / "))?;
    }
    Ok(())
}

/// As "Tonga size=9 diagonal=yes", and so on for every option.
pub fn describe_rules(game: AnyGame) -> String {
    let options = options::options_of(game).0.into_iter().map(|(name, value)| match value {
        Value::Bool(is_on) => format!("{name}={}", if is_on { "yes" } else { "no" }),
        Value::String(word) => format!("{name}={word}"),
        Value::Array(points) => format!("{name}={}", joined(points, ",")),
        number => format!("{name}={number}"),
    });
    format!("{} {}", options::title_of(game), joined(options, " "))
}

/// Quotes the text only if it would otherwise be misread. `marks` are extra delimiters.
fn quoted(text: &UserText, marks: &[char]) -> String {
    let is_special = |ch| is_invisible(ch) || "\",;#".contains(ch) || marks.contains(&ch);
    match text.as_str() {
        Some(plain)
            if !plain.is_empty() && plain.trim() == plain && !plain.contains(is_special) =>
        {
            plain.to_owned()
        }
        _ => text.quoted(),
    }
}
