//! Perfect play in two-player positions.

use std::marker::PhantomData;
use std::time::Instant;

use rules::{Action, Game, State};

use crate::budget::Budget;

/// A game that the [`Solver`] can search.
pub trait Solvable: Game {}

impl Solvable for rules::tonga::Tonga {}
impl Solvable for rules::balls::Balls {}

/// Answers questions about two-player states, all within one budget.
pub struct Solver<'a, G: Solvable> {
    budget: Budget<'a>,
    nodes: u64,
    game: PhantomData<G>,
}

impl<'a, G: Solvable> Solver<'a, G> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, nodes: 0, game: PhantomData }
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// +1, 0 or −1 for the mover, or `None` if the budget runs out.
    pub fn value(&mut self, state: &G::State) -> Option<i8> {
        self.search(state, state.to_move(), -1, 1)
    }

    /// The value and an action that keeps it, or `None` if the budget runs out or the game is over.
    pub fn best(&mut self, state: &G::State) -> Option<(i8, Action)> {
        let value = self.value(state)?;
        for action in state.actions() {
            if self.search(&state.after(action), state.to_move(), value - 1, value)? >= value {
                return Some((value, action));
            }
        }
        None
    }

    fn search(&mut self, state: &G::State, seat: usize, mut low: i8, mut high: i8) -> Option<i8> {
        let Budget { control, deadline, nodes, .. } = self.budget;
        let late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || control.is_stopped() || Some(self.nodes) == nodes {
            return None;
        }
        self.nodes += 1;
        if let Some(outcome) = state.outcome() {
            return Some(outcome.return_of(seat, 2) as i8);
        }
        let own = state.to_move() == seat;
        for action in state.actions() {
            let value = self.search(&state.after(action), seat, low, high)?;
            (low, high) = if own { (low.max(value), high) } else { (low, high.min(value)) };
            if low >= high {
                break;
            }
        }
        Some(if own { low } else { high })
    }
}
