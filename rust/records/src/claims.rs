//! A file's claims about a game's result, and checking them against the moves.

use std::fmt::{self, Display};

use rules::{DecidedBy, Outcome};
use words::{Refusal, shown};

use crate::Record;

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// By seat.
    Scores(Vec<f64>),
    /// These seats, and no others, win or share the win.
    Winners(Vec<usize>),
    Losers(Vec<usize>),
    /// Several seats share the win.
    Draw,
    TieBreak,
    Unfinished,
}

impl Claim {
    pub fn holds(&self, outcome: Option<Outcome>, players: usize) -> bool {
        let Some(outcome) = outcome else { return *self == Self::Unfinished };
        match self {
            Self::Scores(scores) => scores.iter().copied().eq(scores_of(outcome, players)),
            Self::Winners(seats) => {
                let winners = outcome.winning_seats();
                seats.len() == winners.len() && winners.iter().all(|seat| seats.contains(seat))
            }
            Self::Losers(seats) => {
                seats.iter().all(|&seat| seat < players && !outcome.is_winner(seat))
            }
            Self::Draw => outcome.decided_by() == DecidedBy::Draw,
            Self::TieBreak => outcome.decided_by() == DecidedBy::TieBreak,
            Self::Unfinished => false,
        }
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scores(scores) => f.write_str(&joined(scores, "-")),
            Self::Winners(seats) => match seats.len() {
                0 => f.write_str("nobody wins"),
                1 => write!(f, "{} wins", describe_seats(seats)),
                _ => write!(f, "{} draw", describe_seats(seats)),
            },
            Self::Losers(seats) if seats.len() == 1 => write!(f, "{} loses", describe_seats(seats)),
            Self::Losers(seats) => write!(f, "{} lose", describe_seats(seats)),
            Self::Draw => f.write_str("draw"),
            Self::TieBreak => f.write_str("on the tie-break"),
            Self::Unfinished => f.write_str("unfinished"),
        }
    }
}

pub fn check(record: &Record, claims: &[Claim]) -> Result<(), Refusal> {
    let outcome = record.outcome();
    let mut wrong: Vec<_> =
        claims.iter().filter(|it| !it.holds(outcome, record.game().players())).collect();
    wrong.dedup();
    if wrong.is_empty() {
        return Ok(());
    }
    let (stated, found) = (shown(&joined(wrong, ", ")), shown(&describe_result(record)));
    let ending = if record.ending().is_some() { " and the ending" } else { "" };
    let advice =
        if outcome.is_none() { "; if a player gave up, end the moves with 'resign'" } else { "" };
    let cause =
        format!("the stated result is {stated}, but the moves{ending} give {found}{advice}");
    Err(Refusal::parse(cause))
}

/// As "3-4, seat 1 wins".
pub fn describe_result(record: &Record) -> String {
    let Some(outcome) = record.outcome() else { return Claim::Unfinished.to_string() };
    let scores = Claim::Scores(scores_of(outcome, record.game().players()).collect());
    format!("{scores}, {}", Claim::Winners(outcome.winning_seats()))
}

/// As "seat 1" or "seats 0 and 2".
pub fn describe_seats(seats: &[usize]) -> String {
    format!("{} {}", if seats.len() == 1 { "seat" } else { "seats" }, joined(seats, " and "))
}

pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn scores_of(outcome: Outcome, players: usize) -> impl Iterator<Item = f64> {
    outcome.scores.into_iter().take(players).map(f64::from)
}
