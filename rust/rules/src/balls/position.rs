//! Setting up a position that was not reached by play, and refusing one that cannot occur.

use super::{Balls, BallsState, MAX_COLORS, Phase};
use crate::Game;
use crate::error::InvalidPosition;
use crate::grid::Cell;

impl Balls {
    /// The start of `to_move`'s turn on these cells, as [`crate::board_text::read`] gives them.
    pub fn position(
        &self,
        cells: &[Option<u8>],
        to_move: usize,
        trays: Option<&[Vec<usize>]>,
    ) -> Result<BallsState, InvalidPosition> {
        let (players, colors, limit) = (self.players(), self.colors(), self.balls_per_color());
        if to_move >= players {
            return Err(InvalidPosition::NoSuchSeat(players));
        }
        let mut state = BallsState::without_legal(*self, cells);
        (state.to_move, state.turn) = (to_move as u8, to_move as u8);
        if let Some(trays) = trays {
            if trays.len() != players || trays.iter().any(|tray| tray.len() != colors) {
                return Err(InvalidPosition::TrayShape { players, colors });
            }
            for (tray, counts) in state.trays.iter_mut().zip(trays) {
                for (held, &count) in tray.iter_mut().zip(counts) {
                    *held = count.try_into().map_err(|_| InvalidPosition::TrayCount(limit))?;
                }
            }
        }
        self.check_touching(cells)?;
        let mut on_board = [0; MAX_COLORS];
        cells.iter().flatten().for_each(|&color| on_board[usize::from(color)] += 1);
        for (index, color) in self.palette().chars().enumerate() {
            let found =
                on_board[index] + state.trays.iter().map(|t| usize::from(t[index])).sum::<usize>();
            if found > limit {
                return Err(InvalidPosition::TooManyBalls { color, found, limit });
            }
        }
        Ok(state.with_legal_found())
    }

    fn check_touching(&self, cells: &[Option<u8>]) -> Result<(), InvalidPosition> {
        let size = self.size();
        for (cell, color) in cells.iter().enumerate().filter(|(_, color)| color.is_some()) {
            let right = (cell % size + 1 < size).then_some(cell + 1);
            for other in right.into_iter().chain([cell + size]) {
                if cells.get(other) == Some(color) {
                    let (first, second) = (Cell::at(cell, size), Cell::at(other, size));
                    return Err(InvalidPosition::Touching(first, second));
                }
            }
        }
        Ok(())
    }
}

impl BallsState {
    /// The same turn at a later point, if play can get there.
    pub fn in_phase(mut self, phase: Phase, to_move: usize) -> Result<Self, InvalidPosition> {
        if to_move >= self.game.players() {
            return Err(InvalidPosition::NoSuchSeat(self.game.players()));
        }
        let seats_fit = (to_move != self.turn()) == (phase == Phase::Claim);
        let board_fits = phase == Phase::Turn || self.collecting() != 0;
        let rules_fit = self.game.claims() || matches!(phase, Phase::Turn | Phase::SecondPush);
        (self.phase, self.to_move) = (phase, to_move as u8);
        if seats_fit && board_fits && rules_fit {
            Ok(self.with_legal_found())
        } else {
            Err(InvalidPosition::Phase)
        }
    }
}
