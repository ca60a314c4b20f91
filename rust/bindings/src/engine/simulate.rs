//! `simulate`: where games start, what is kept of them, and random games in one call.

use std::collections::BTreeMap;
use std::time::Instant;

use engine::kernel::plain_game;
use engine::simulate::{Columns, Start, Totals, play_at_random};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rules::balls::Balls;
use rules::random::Coins;
use rules::tonga::Tonga;
use rules::{Action, AnyState, DecidedBy, Game, PerGame, map_game, per_game};

use super::chosen_kernel;
use super::watch::{POLL_INTERVAL, Report, poll_interrupts, watch};
use crate::args;
use crate::classes::game::PyGame;
use crate::classes::positions::PyPositions;
use crate::classes::state::new_state;

/// Reads a game, a state or non-empty positions.
pub fn read_start(start: &Bound<'_, PyAny>) -> PyResult<PerGame<Start<Tonga>, Start<Balls>>> {
    if let Ok(game) = start.cast::<PyGame>() {
        return Ok(map_game!(game.get().0, |game| Start::Fresh(game)));
    } else if let Ok(positions) = start.cast::<PyPositions>() {
        let positions = &positions.get().0;
        return Ok(map_game!(positions, |states| Start::From {
            states: states.all.clone(),
            repeats: 1
        }));
    }
    Ok(match args::state("start", start)? {
        AnyState::Tonga(state) => PerGame::Tonga(Start::at(state)),
        AnyState::Balls(state) => PerGame::Balls(Start::at(state)),
    })
}

/// The state in which game `index` begins, whoever plays it.
#[pyfunction]
pub fn first_state<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    index: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, coins) = (start.py(), &mut Coins::new(seed, index));
    per_game!(read_start(start)?, |start| new_state(py, start.state(index, coins)))
}

/// The actions of random game `index`.
#[pyfunction]
pub fn random_game(start: &Bound<'_, PyAny>, seed: u64, index: u64) -> PyResult<Vec<Action>> {
    Ok(per_game!(read_start(start)?, |start| plain_game(&start, seed, index).1))
}

/// The most actions that a game under these rules can take.
#[pyfunction]
pub fn max_length(game: &PyGame) -> usize {
    per_game!(game.0, |game| game.max_length())
}

#[derive(FromPyObject)]
pub struct Rows<'py> {
    scores: PyReadwriteArray2<'py, i32>,
    winners: PyReadwriteArray2<'py, bool>,
    lengths: PyReadwriteArray1<'py, i32>,
    tie_break_depths: PyReadwriteArray1<'py, i32>,
    actions: PyReadwriteArray2<'py, Action>,
    fingerprints: PyReadwriteArray1<'py, u64>,
    measures: PyReadwriteArray2<'py, i32>,
}

impl Rows<'_> {
    /// The rows from `first` on.
    pub fn columns(&mut self, first: u64) -> PyResult<Columns<'_>> {
        let mut columns = Columns {
            players: self.scores.as_array().ncols(),
            scores: self.scores.as_slice_mut()?,
            winners: self.winners.as_slice_mut()?,
            lengths: self.lengths.as_slice_mut()?,
            tie_break_depths: self.tie_break_depths.as_slice_mut()?,
            actions: self.actions.as_slice_mut()?,
            fingerprints: self.fingerprints.as_slice_mut()?,
            measures: self.measures.as_slice_mut()?,
        };
        columns.take(first as usize);
        Ok(columns)
    }
}

/// Wins by seat, games by how they were decided, actions, and games by seat and score.
pub type Counts<'py> = (Bound<'py, PyTuple>, Bound<'py, PyDict>, u64, Bound<'py, PyTuple>);

pub fn counts<'py>(py: Python<'py>, totals: &Totals, seats: usize) -> PyResult<Counts<'py>> {
    let decided_by = PyDict::new(py);
    for kind in DecidedBy::ALL {
        decided_by.set_item(kind.name(), totals.decided_by(kind))?;
    }
    let wins = PyTuple::new(py, (0..seats).map(|seat| totals.sole_wins(seat)))?;
    let scores = (0..seats).map(|seat| totals.score_counts(seat).collect::<BTreeMap<_, _>>());
    let scores = PyTuple::new(py, scores)?;
    Ok((wins, decided_by, totals.actions, scores))
}

/// Plays games `first` to `end` on the kernel, and fills `rows` if given. If it is interrupted, it
/// returns the exception with the counts of the finished games.
#[pyfunction]
pub fn simulate_at_random<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    first: u64,
    end: u64,
    threads: usize,
    rows: Option<Py<PyAny>>,
    report: Report<'_, 'py>,
) -> PyResult<(Counts<'py>, Option<PyErr>)> {
    let (py, machine) = (start.py(), (chosen_kernel()?, threads));
    per_game!(read_start(start)?, |start| {
        let (players, mut games) = (start.game().players(), first..end);
        let mut play = move |py: Python<'_>, should_continue: &(dyn Fn(u64) -> bool + Sync)| {
            let mut rows = rows.as_ref().map(|rows| rows.extract::<Rows>(py)).transpose()?;
            let columns =
                rows.as_mut().map(|rows| rows.columns(games.start - first)).transpose()?;
            let play =
                || play_at_random(&start, seed, &mut games, columns, machine, should_continue);
            PyResult::Ok((py.detach(play), games.start))
        };
        // Most runs end before the first poll, and need no thread.
        let first_poll = Instant::now() + POLL_INTERVAL;
        let (mut totals, next) = play(py, &|_| Instant::now() < first_poll)?;
        let mut polled = poll_interrupts(py, report, next - first);
        if next < end && polled.is_ok() {
            let rest;
            (rest, polled) = watch(py, (report, next - first), move |control| {
                let should_continue = |games| {
                    control.advance(games);
                    !control.is_stopped()
                };
                Python::try_attach(move |py| play(py, &should_continue))
            })?;
            totals = rest.transpose()?.into_iter().map(|rest| rest.0).chain([totals]).sum();
        }
        Ok((counts(py, &totals, players)?, polled.err()))
    })
}
