//! Solving Balls.

mod block;
mod children;
mod node;
mod ordering;
mod search;

use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState};
use rules::{Action, Game, State};

use crate::runtime::{Meter, Spent};
use crate::search::solver::{Solvable, kernel};
use node::Node;
use search::{Search, Store};

/// One for each type of [`Board`].
pub enum Memory {
    Five(Store<u64, 5>),
    Seven(Store<u64, 7>),
    Nine(Store<u128, 9>),
}

impl Solvable for Balls {
    type Memory = Memory;

    fn memories(&self, threads: usize, bytes: usize) -> Vec<Memory> {
        match self.size() {
            5 => Store::for_threads(threads, bytes).map(Memory::Five).collect(),
            7 => Store::for_threads(threads, bytes).map(Memory::Seven).collect(),
            _ => Store::for_threads(threads, bytes).map(Memory::Nine).collect(),
        }
    }

    fn secure(
        state: &BallsState,
        target: i32,
        memory: &mut Memory,
        meter: &mut Meter,
    ) -> Result<Option<Action>, Spent> {
        match memory {
            Memory::Five(store) => secure(state, target, store, meter),
            Memory::Seven(store) => secure(state, target, store, meter),
            Memory::Nine(store) => secure(state, target, store, meter),
        }
    }
}

fn secure<W: Bitboard, const N: usize>(
    state: &BallsState,
    target: i32,
    store: &mut Store<W, N>,
    meter: &mut Meter,
) -> Result<Option<Action>, Spent> {
    let root = Node::root(state, Board::narrow(state.planes()), target);
    let claims = state.game().claims();
    let found = crate::on_kernel!(kernel(), simd => {
        Search { simd, claims, store, meter }.winning_action(&root, 0)
    })?;
    Ok(found.map(Action::from))
}
