//! Setting up a position that was not reached by play, and refusing one that cannot occur.

use super::board::{Planes, cell_of};
use super::wide::widely;
use super::{Balls, BallsState, MAX_COLORS, Phase};
use crate::error::InvalidPosition;
use crate::grid::Cell;
use crate::{Game, MAX_PLAYERS, State, with_board};

impl Balls {
    /// The start of `to_move`'s turn on these cells, as [`crate::board_text::read`] gives them.
    pub fn position(
        &self,
        cells: &[Option<u8>],
        to_move: usize,
        trays: Option<&[Vec<usize>]>,
    ) -> Result<BallsState, InvalidPosition> {
        let (players, colors, limit) = (self.players(), self.colors(), self.balls_per_color());
        let mut held = [[0; MAX_COLORS]; MAX_PLAYERS];
        if let Some(trays) = trays {
            if trays.len() != players || trays.iter().any(|tray| tray.len() != colors) {
                return Err(InvalidPosition::TrayShape { players, colors });
            }
            for (tray, counts) in held.iter_mut().zip(trays) {
                for (held, &count) in tray.iter_mut().zip(counts) {
                    *held = count.try_into().map_err(|_| InvalidPosition::TrayCount(limit))?;
                }
            }
        }
        let planes = BallsState::without_legal(*self, cells).planes;
        Ok(self.at_turn(planes, to_move, held)?.with_legal_found())
    }

    /// The start of a seat's turn, with the legal actions still to be found.
    #[inline]
    pub(crate) fn at_turn(
        &self,
        planes: Planes<u128>,
        seat: usize,
        trays: [[u8; MAX_COLORS]; MAX_PLAYERS],
    ) -> Result<BallsState, InvalidPosition> {
        if seat >= self.players() {
            return Err(InvalidPosition::NoSuchSeat(self.players()));
        }
        let seat = seat as u8;
        let state =
            BallsState { trays, to_move: seat, turn: seat, ..BallsState::dealt(*self, planes) };
        let (touching, on_board) = widely!(_simd => with_board!(self.size(), planes, |board| {
            (Into::<u128>::into(board.touching()), board.count_colors(board.balls()))
        }));
        if touching != 0 {
            return Err(state.touching_at(cell_of(touching.trailing_zeros() as usize, self.size())));
        }
        let mut totals = on_board.map(u16::from);
        for tray in trays {
            totals.iter_mut().zip(tray).for_each(|(total, held)| *total += u16::from(held));
        }
        let limit = self.balls_per_color();
        let Some(index) = totals.iter().position(|&total| usize::from(total) > limit) else {
            return Ok(state);
        };
        let color = self.palette().as_bytes()[index].into();
        Err(InvalidPosition::TooManyBalls { color, found: totals[index].into(), limit })
    }
}

impl BallsState {
    /// For the first cell whose ball touches one of its colour.
    #[cold]
    fn touching_at(&self, cell: usize) -> InvalidPosition {
        let size = self.game.size();
        let is_beside = cell % size + 1 < size && self.color_at(cell + 1) == self.color_at(cell);
        let other = cell + if is_beside { 1 } else { size };
        InvalidPosition::Touching(Cell::at(cell, size), Cell::at(other, size))
    }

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
