//! Perfect play in two-player positions.
//!
//! Each game has its own null-window alpha-beta search, which answers one question: can the mover
//! secure this [`payoff`]? A value takes one or two such questions, and a margin a few more.
//!
//! Threads all search the same question and share one table (Lazy SMP). Once the likely moves of a
//! large position have failed, each thread takes the rest in an order of its own.

mod many;
pub mod shared;
pub mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rules::{Action, Game, Outcome, State};

pub use self::many::{Solutions, solve_all};
use crate::kernel::Kernel;
use crate::runtime::{Budget, Meter, Spent, share_out};

/// What a thread's stack and working lists take, beside the tables.
const THREAD_BYTES: usize = 768 << 10;

/// Nodes searched on one thread before the others start. Starting them takes about as long.
const NODES_ALONE: u64 = 1000;

/// How well a game of two ends for `seat`: its lead in points, plus 1 for a win or −1 for a loss.
/// The other seat's payoff is the negative.
///
/// ```text
/// payoff   −3  −2  −1   0   1   2   3
/// lead     −2  −1   0   0   0   1   2
/// value    −1  −1  −1   0   1   1   1
/// ```
pub fn payoff(outcome: &Outcome, seat: usize) -> i32 {
    let of = |seat| i32::from(outcome.scores[seat]) + i32::from(outcome.is_winner(seat));
    of(seat) - of(1 - seat)
}

/// The lead in points that a [`payoff`] stands for.
pub fn lead(payoff: i32) -> i32 {
    payoff - payoff.signum()
}

/// A game that the [`Solver`] can search.
pub trait Solvable: Game {
    /// What a search remembers from one question to the next.
    type Memory: Send;

    /// A memory for each thread. Nothing is allocated until it is needed, and never more than `bytes`.
    fn memories(&self, threads: usize, bytes: usize) -> Vec<Self::Memory>;

    /// An action that secures the mover a [`payoff`] of at least `target`, if there is one. There is
    /// none exactly if the other seat can secure `1 - target`. The game must not be over.
    fn secure(
        state: &Self::State,
        target: i32,
        memory: &mut Self::Memory,
        meter: &mut Meter,
    ) -> Result<Option<Action>, Spent>;
}

/// What both seats play for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A win, or else a draw.
    Value,
    /// The greatest lead in points, and with equal points the tie-break.
    Margin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// +1, 0 or −1 for the mover.
    pub value: i8,
    /// The mover's final lead in points, if that was the aim.
    pub margin: Option<i32>,
    /// Actions that keep both.
    pub line: Vec<Action>,
}

/// Answers questions about two-player states, all within one budget. A value is +1, 0 or −1 for
/// the mover, and `None` means that the budget has run out.
pub struct Solver<'a, G: Solvable> {
    meter: Meter<'a>,
    bytes: usize,
    threads: usize,
    memories: Option<(G, Vec<G::Memory>)>,
}

impl<'a, G: Solvable> Solver<'a, G> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { meter: Meter::new(budget), bytes: budget.memory, threads: 1, memories: None }
    }

    /// With several threads, each gets the whole budget of work, and the choice among equal moves may vary.
    pub fn on_threads(budget: Budget<'a>, threads: usize) -> Self {
        Self { threads, ..Self::new(budget) }
    }

    /// The work done so far, in the units of [`Budget::work`].
    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Replaces what is left of the budget of work.
    pub fn allow(&mut self, nodes: u64) {
        self.meter.allow(nodes);
    }

    pub fn value(&mut self, state: &G::State) -> Option<i8> {
        if let Some(outcome) = state.outcome() {
            return Some(outcome.return_of(state.to_move(), 2) as i8);
        }
        self.best(state).map(|(value, _)| value)
    }

    /// Like [`Self::value`] in a game that is not over: quicker if the mover loses, slower if it wins.
    pub fn value_expecting_loss(&mut self, state: &G::State) -> Option<i8> {
        Some(match self.secure(state, 0).ok()? {
            Some(_) => self.secure(state, 1).ok()?.is_some().into(),
            None => -1,
        })
    }

    /// The value, and an action that keeps it. Also `None` if the game is over.
    pub fn best(&mut self, state: &G::State) -> Option<(i8, Action)> {
        if state.is_over() {
            return None;
        }
        for value in [1, 0, -1] {
            if let Some(action) = self.secure_value(state, value).ok()? {
                return Some((value, action));
            }
        }
        unreachable!("every action secures a loss")
    }

    /// Whether the mover still gets `value`, a draw or a win, after the action.
    pub fn keeps(&mut self, state: &G::State, action: Action, value: i8) -> Option<bool> {
        let next = state.after(action);
        if let Some(outcome) = next.outcome() {
            Some(outcome.return_of(state.to_move(), 2) as i8 >= value)
        } else if next.to_move() == state.to_move() {
            Some(self.secure_value(&next, value).ok()?.is_some())
        } else {
            Some(self.secure_value(&next, 1 - value).ok()?.is_none())
        }
    }

    /// The memory that its tables have taken.
    pub fn bytes(&self) -> usize {
        self.meter.bytes()
    }

    /// The line stops after `max_length` actions, which is at least 1.
    pub fn solve(&mut self, state: &G::State, aim: Aim, max_length: usize) -> Option<Solution> {
        let (seat, mut now, mut line) = (state.to_move(), *state, Vec::new());
        let (result, mut first) = match (state.outcome(), aim) {
            (Some(outcome), _) => (payoff(&outcome, seat), None),
            (None, Aim::Value) => self.best(state).map(|(value, by)| (value.into(), Some(by)))?,
            (None, Aim::Margin) => self.best_payoff(state).map(|(most, by)| (most, Some(by)))?,
        };
        while !now.is_over() && line.len() < max_length {
            let target = if now.to_move() == seat { result } else { -result };
            let action = match aim {
                _ if first.is_some() => first.take(),
                Aim::Value => self.secure_value(&now, target as i8).ok()?,
                Aim::Margin => self.secure(&now, target).ok()?,
            };
            let action = action.expect("some action keeps the result");
            line.push(action);
            now = now.after(action);
        }
        let margin = (aim == Aim::Margin).then_some(lead(result));
        Some(Solution { value: result.signum() as i8, margin, line })
    }

    /// The greatest payoff that the mover can secure, and an action that does.
    ///
    /// The questions start at the present standing and move away from it in doubling steps. Once
    /// there is an answer of each kind, they bisect.
    fn best_payoff(&mut self, state: &G::State) -> Option<(i32, Action)> {
        let standing = payoff(&state.judge(), state.to_move());
        let (mut target, mut secured, mut refuted) = (standing, None, None);
        loop {
            match self.secure(state, target).ok()? {
                Some(action) => secured = Some((target, action)),
                None => refuted = Some(target),
            }
            let step = (target - standing).abs().max(1);
            target = match (secured, refuted) {
                (Some((low, _)), Some(high)) if low + 1 == high => return secured,
                (Some((low, _)), Some(high)) => low.midpoint(high),
                (Some(_), None) => target + step,
                (None, _) => target - step,
            };
        }
    }

    fn secure_value(&mut self, state: &G::State, value: i8) -> Result<Option<Action>, Spent> {
        // Any action secures a loss, while a target of −1 asks for equal points.
        if value < 0 { Ok(state.nth_action(0)) } else { self.secure(state, value.into()) }
    }

    fn secure(&mut self, state: &G::State, target: i32) -> Result<Option<Action>, Spent> {
        let game = state.game();
        debug_assert_eq!(game.players(), 2);
        // What holds under one set of options does not hold under another.
        self.memories.take_if(|(known, _)| *known != game);
        let bytes = self.bytes - (self.threads * THREAD_BYTES).min(self.bytes / 2);
        let (_, memories) =
            self.memories.get_or_insert_with(|| (game, game.memories(self.threads, bytes)));
        if let [memory] = &mut memories[..] {
            return G::secure(state, target, memory, &mut self.meter);
        }
        let (is_answered, meter) = (AtomicBool::new(false), &mut self.meter);
        let search = |meter: &Meter, thread, memory: &mut _, most: u64| {
            let mut meter = meter.for_thread(thread, &is_answered, most);
            let answer = G::secure(state, target, memory, &mut meter).ok();
            is_answered.fetch_or(answer.is_some(), Relaxed);
            (answer, meter.usage())
        };
        let (mut answer, usage) = search(meter, 0, &mut memories[0], NODES_ALONE);
        meter.add(&[usage]);
        if answer.is_none() {
            let each = |all: &mut Vec<_>, (thread, memory)| {
                all.push(search(meter, thread, memory, u64::MAX))
            };
            let all = share_out(self.threads, memories.iter_mut().enumerate(), Vec::new, each);
            let (answers, usages): (Vec<_>, Vec<_>) = all.into_iter().flatten().unzip();
            meter.add(&usages);
            answer = answers.into_iter().flatten().next();
        }
        answer.ok_or(Spent)
    }
}

/// Every kernel visits the same nodes, so a bad choice of kernel need not be an error here.
pub(crate) fn kernel() -> Kernel {
    Kernel::chosen().unwrap_or_else(|_| Kernel::available()[0])
}
