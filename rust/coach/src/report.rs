//! A review as text: its key moments, its tables, and a bar chart of the expected lead.

use pictures::Terminal;
use records::Record;
use rules::{AnyGame, AnyState};
use words::{Language, fact};

use crate::position::move_name;
use crate::{Reviewed, moments_of_people};

/// The length of the chart's longest bar.
const BAR: usize = 16;

/// A record with a verdict on each of its moves. The host wraps the lines and lays out the tables.
pub struct Report {
    pub record: Record,
    pub moves: Vec<Reviewed>,
    pub language: Language,
}

impl Report {
    /// Each person's key moments: a comment, and a board that shows the better move.
    pub fn moments(&self, seats: &[String], terminal: Terminal) -> Vec<(String, String)> {
        let played: Vec<_> = self.record.played().collect();
        let names = self.record.seat_names(self.language);
        let moment = |index: usize| {
            let ((state, action), it) = (played[index], &self.moves[index]);
            // Tonga shows the board after the better move, and Balls the board before it.
            let shown = match state {
                AnyState::Tonga(_) => state.after(it.best_action(&state)),
                AnyState::Balls(_) => state,
            };
            let comment = it.comment(&state, action, &names, self.language);
            let moment = fact!("key-moment", number = index + 1, comment = comment);
            (self.language.say(&moment), terminal.board(&shown, Some(it.best)))
        };
        moments_of_people(&self.record, &self.moves, seats).into_iter().map(moment).collect()
    }

    /// What the boards of the key moments show.
    pub fn legend(&self) -> String {
        self.language.say(&match self.record.game() {
            AnyGame::Tonga(_) => fact!("legend-of-stones"),
            AnyGame::Balls(_) => fact!("legend-of-pushes"),
        })
    }

    /// What follows the key moments. `how` is the command that shows every move.
    pub fn footnote(&self, has_moments: bool, how: String) -> String {
        if self.moves.is_empty() {
            return self.language.say(&fact!("nothing-to-review"));
        }
        let first = if has_moments { fact!("experts-play-on") } else { fact!("no-key-moments") };
        [first, fact!("every-move", how = how)].map(|it| self.language.say(&it)).join("\n")
    }

    /// The table of moves and the table of players. The first row of each has the headings.
    pub fn tables(&self) -> [Vec<Vec<String>>; 2] {
        let (names, say) = (self.record.seat_names(self.language), |it| self.language.say(&it));
        let headings = |fact| say(fact).split(" | ").map(str::to_owned).collect();
        let move_row = |(it, number): (&Reviewed, u32)| {
            let [played, best] = [it.played, it.best].map(move_name);
            let [played, best] = [&played, &best].map(|it| self.language.words(it).into_owned());
            let player = format!("{number:3}. {}", names[it.seat]);
            let played =
                [player, played, signed(it.margin, 1), signed(it.value, 2), self.label(it)];
            let better = [best, format!("{:.1}", it.points_lost), format!("{:.2}", it.loss)];
            let better = if it.best == it.played { Default::default() } else { better };
            played.into_iter().chain(better).collect()
        };
        let player_row = |(seat, name): (usize, &String)| {
            let own = || self.moves.iter().filter(move |it| it.seat == seat);
            let count = |label| own().filter(|it| it.label == label).count().to_string();
            let points = own().fold(0.0, |sum, it| sum + it.points_lost);
            vec![name.clone(), count("mistake"), count("blunder"), format!("{points:.1}")]
        };
        let moves = self.moves.iter().zip(1..).map(move_row);
        let players = names.iter().enumerate().map(player_row);
        [
            [headings(fact!("columns-of-moves"))].into_iter().chain(moves).collect(),
            [headings(fact!("columns-of-players"))].into_iter().chain(players).collect(),
        ]
    }

    /// A heading, and for each move a bar of the expected lead and its label, if it is an error.
    pub fn course(&self, has_unicode: bool) -> (String, Vec<(String, String)>) {
        let names = self.record.seat_names(self.language);
        let heading = self.language.say(&match &names[..] {
            [right, left] => fact!("course-of-two", left = left.clone(), right = right.clone()),
            _ => fact!("course-of-several"),
        });
        let (block, axis) = if has_unicode { ("█", '│') } else { ("#", '|') };
        let largest = self.moves.iter().map(|it| it.margin.abs()).fold(1.0, f64::max);
        let bar = |lead: f64| block.repeat((lead / largest * BAR as f64).round() as usize);
        let line = |(it, number): (&Reviewed, u32)| {
            let lead = if names.len() == 2 && it.seat == 1 { -it.margin } else { it.margin };
            let (played, figure) = (move_name(it.played), signed(lead, 1));
            let (played, [left, right]) = (self.language.words(&played), [-lead, lead].map(bar));
            let line = format!("{number:3}. {played:8}{figure:>6} {left:>BAR$}{axis}{right:BAR$} ");
            (line, if it.is_error() { self.label(it) } else { String::new() })
        };
        (heading, self.moves.iter().zip(1..).map(line).collect())
    }

    fn label(&self, reviewed: &Reviewed) -> String {
        self.language.say(&fact!("label", label = reviewed.label.clone()))
    }
}

/// Formats a number with its sign. Anything that rounds to zero gets a plus.
fn signed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let is_negative = number < 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
    format!("{}{digits}", if is_negative { '-' } else { '+' })
}
