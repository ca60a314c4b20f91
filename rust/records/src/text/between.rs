//! Assigning the names, tags and remarks between two games to one of those games.
//!
//! A file may put them above each game or after its moves. The first rule that fits decides:
//!
//! 1. If the earlier game has the same field above it, they belong to the next game. A `Note` or
//!    `Comment` that adjoins only the earlier game skips to rule 3.
//! 2. If a blank line separates them from only one game, they belong to the other.
//! 3. If the next game has that field too, they belong to the earlier game.
//! 4. Otherwise both games are refused.

use std::collections::HashSet;

use words::{Refusal, shown};

use super::lines::{Field, Line};
use crate::source::on_line;

/// Which fields this file puts above its games.
#[derive(Default)]
pub struct Conventions {
    /// The keys of the lines above the game that is being read.
    above: HashSet<String>,
    /// The keys of the first few remarks that were skipped as part of the title.
    in_title: Vec<String>,
}

/// A line that is provisionally assigned to the earlier game. The assignment stands only if the
/// next game has the same field too.
pub struct Ambiguity {
    key: String,
    pub refusal: Refusal,
}

impl Ambiguity {
    pub fn is_resolved_by(&self, next_game: &[Line]) -> bool {
        next_game.iter().any(|line| line.may_lead && line.key() == self.key)
    }
}

fn is_note(line: &Line) -> bool {
    ["note", "comment"].iter().any(|word| line.key().starts_with(word))
}

impl Conventions {
    pub fn see_above(&mut self, lines: &[Line]) {
        self.above.clear();
        self.above.extend(lines.iter().map(Line::key));
    }

    pub fn see_in_title(&mut self, line: &Line) {
        if self.in_title.len() < 32 {
            self.in_title.push(line.key());
        }
    }

    /// Refuses a field at the end of the file that also stands above the last game. Either a game
    /// is missing below it, or the fields above were assigned wrongly. Only notes may repeat.
    pub fn check_last(&self, lines: &[Line]) -> Option<Refusal> {
        let line = lines.iter().find(|line| self.above.contains(&line.key()) && !is_note(line))?;
        let cause = "stands above this game too, and no game follows";
        Some(line.refused(Refusal::parse(format!("a field like {} {cause}", shown(&line.text())))))
    }

    /// How many of the lines `between` belong to the earlier game. The rest belong to the next.
    pub fn divide(
        &self,
        earlier: &[Line],
        between: &[Line],
        next: &Line,
    ) -> (usize, Option<Ambiguity>) {
        let paragraph_of = |end: usize| between[..end].iter().rposition(|line| line.follows_gap);
        // A game may well have one note above it and another at its end.
        let is_closing_note =
            next.follows_gap && between.iter().all(|line| is_note(line) && !line.follows_gap);
        let count = match between.iter().position(|line| self.above.contains(&line.key())) {
            Some(repeated) if !is_closing_note => paragraph_of(repeated + 1).unwrap_or(repeated),
            _ if next.follows_gap => between.len(),
            _ => paragraph_of(between.len()).unwrap_or(between.len()),
        };
        let (own, after) = (&between[..count], between.get(count).unwrap_or(next));
        let is_unsure = |line: &&Line| {
            let key = line.key();
            let is_seen_above = self.in_title.contains(&key) || self.above.contains(&key);
            line.follows_gap || !after.follows_gap || is_seen_above
        };
        let has_moves = || {
            let is_play = |field| matches!(field, Field::None | Field::Moves | Field::Result);
            earlier.iter().any(|line| is_play(line.field) && !line.is_gap)
        };
        let ambiguity = own.iter().find(is_unsure).filter(|_| has_moves()).map(|line| {
            let cause = format!(
                "{} could belong to the game above it or to the one below; put it right under its \
                 own line 'Game:'",
                shown(&line.text())
            );
            Ambiguity { key: line.key(), refusal: on_line(line.number, Refusal::parse(cause)) }
        });
        (count, ambiguity)
    }
}
