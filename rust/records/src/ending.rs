//! How a game ends before its rules end it.

use std::str::FromStr;

use rules::{AnyState, Outcome};
use words::{Refusal, shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Resignation,
    Time,
    Forfeit,
    /// A draw among all seats.
    Agreement,
}

impl Reason {
    pub const ALL: [Self; 4] = [Self::Resignation, Self::Time, Self::Forfeit, Self::Agreement];

    pub fn name(self) -> &'static str {
        ["resignation", "time", "forfeit", "agreement"][self as usize]
    }
}

impl FromStr for Reason {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        Self::ALL.into_iter().find(|reason| reason.name() == name).ok_or_else(|| {
            let reasons = Self::ALL.map(|reason| shown(reason.name())).join(", ");
            Refusal::invalid(format!("reason must be one of {reasons}, not {}", shown(name)))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub reason: Reason,
    /// A bit for each seat that left the game. In an agreed draw, none did.
    leavers: u8,
}

impl Ending {
    /// Without `seats`, it is the mover who leaves.
    pub(crate) fn new(
        state: &AnyState,
        reason: Reason,
        seats: Option<&[usize]>,
    ) -> Result<Self, Refusal> {
        let (mover, last) = ([state.to_move()], state.game().players() - 1);
        let seats = match (reason, seats) {
            (Reason::Agreement, None) => return Ok(Self { reason, leavers: 0 }),
            (Reason::Agreement, Some(_)) => {
                return Err(Refusal::invalid("all seats agree to a draw, so seat must be None"));
            }
            (_, seats) => seats.unwrap_or(&mover),
        };
        if let Some(seat) = seats.iter().find(|&&seat| seat > last) {
            return Err(Refusal::invalid(format!("seat must be from 0 to {last}, not {seat}")));
        }
        let leavers: u8 = seats.iter().fold(0, |bits, seat| bits | 1 << seat);
        if !(1..=last).contains(&(leavers.count_ones() as usize)) {
            return Err(Refusal::invalid("at least one seat must leave the game, and one stay"));
        }
        Ok(Self { reason, leavers })
    }

    /// The seats that left the game, ascending.
    pub fn leavers(&self) -> Vec<usize> {
        rules::bits::members(self.leavers.into()).collect()
    }

    /// The seats that left lose, and the rules rank the others as they stand.
    pub(crate) fn outcome(&self, state: &AnyState) -> Outcome {
        if self.reason != Reason::Agreement {
            return state.judge_without(self.leavers);
        }
        let winners = (1 << state.game().players()) - 1;
        Outcome { scores: state.scores(), winners, tie_break_depth: 0 }
    }
}
