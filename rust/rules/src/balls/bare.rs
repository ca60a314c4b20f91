//! A state whose legal actions are computed only on demand.

use super::board::Planes;
use super::wide::widely;
use super::{Balls, BallsState, MAX_COLORS, Phase};
use crate::{Action, Cells, Game, MAX_PLAYERS, with_board};

/// A [`BallsState`] without its legal actions, since checking one push is faster than finding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BareState {
    /// Pairs of `u64`, not `u128`: the smaller alignment leaves room for the binding's cached
    /// legal actions without enlarging its object.
    planes: Planes<[u64; 2]>,
    trays: [[u8; MAX_COLORS]; MAX_PLAYERS],
    game: Balls,
    to_move: u8,
    turn: u8,
    phase: Phase,
}

impl BareState {
    #[inline(always)]
    pub fn new(state: &BallsState) -> Self {
        let BallsState { planes, trays, game, to_move, turn, phase, .. } = *state;
        Self {
            planes: planes.map(|plane| Cells(plane).halves()),
            trays,
            game,
            to_move,
            turn,
            phase,
        }
    }

    /// The full state. `legal` is its set of legal actions, if that is already known.
    #[inline(always)]
    pub fn whole(&self, legal: Option<u64>) -> BallsState {
        let Self { planes, trays, game, to_move, turn, phase } = *self;
        let planes = planes.map(|halves| Cells::from_halves(halves).0);
        let state =
            BallsState { planes, trays, legal: legal.unwrap_or(0), game, to_move, turn, phase };
        if legal.is_some() { state } else { state.with_legal_found() }
    }

    /// The state after a legal push that collects, or that begins a double where nothing else can.
    /// It is `None` for any other action.
    pub fn after_push(&self, action: Action) -> Option<Self> {
        if action >= self.game.pass() {
            return None;
        }
        widely!(simd => {
            let mut state = self.whole(Some(0));
            let is_legal = with_board!(self.game.size(), state.planes, |board| {
                let pushed = board.pushed_in(simd, action.into());
                state.collect(pushed) != pushed
                    || (self.phase == Phase::Turn)
                        & (board.pushes_in(simd).collecting == 0)
                        & (pushed.pushes_in(simd).collecting != 0)
            });
            is_legal.then(|| Self::new(&state))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::State;
    use crate::random::{Coins, Purpose, Rng};

    #[test]
    fn a_push_is_made_only_as_the_whole_state_would_make_it() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for index in 0..900 {
            let game =
                Balls::new(2 + index / 6 % 3, 5 + index % 3 * 2, None, index % 2 == 0).unwrap();
            let mut state = game.start(&mut Coins::new(1, index as u64));
            loop {
                for action in 0..game.pass() + 2 {
                    let next =
                        BareState::new(&state).after_push(action).map(|bare| bare.whole(None));
                    if next.is_some() || action < game.pass() && state.phase() != Phase::Forced {
                        assert_eq!(next, state.play(action).ok());
                    }
                }
                let Some(action) = state.random_action(&mut rng) else { break };
                state = state.after(action);
            }
        }
    }
}
