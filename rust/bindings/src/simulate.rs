//! The engine's side of `tonga_balls.simulate`, which has checked the arguments.

use engine::bots::{Bot, Playable};
use engine::kernel::{Kernel, RandomGames, plain_game};
use engine::simulate::{Columns, Run, Start, Totals};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rules::dump::AnyState;
use rules::random::Coins;
use rules::{Action, DecidedBy, State};

use crate::bots::PyBot;
use crate::game::PyGame;
use crate::moves::{NativeMove, read_legal};
use crate::state::new_state;
use crate::watch::watch;

/// Runs `$body` with `$start` as the [`Start`] for a Python game or state.
macro_rules! with_start {
    ($object:expr, |$start:ident| $body:expr) => {
        match $object.cast::<PyGame>() {
            Ok(game) => $crate::game::with_game!(game.get().0, |game| {
                let $start = Start::Fresh(game);
                $body
            }),
            Err(_) => match *$crate::state::read_state("start", $object)? {
                AnyState::Tonga(state) => {
                    let $start = Start::<rules::tonga::Tonga>::From(state);
                    $body
                }
                AnyState::Balls(state) => {
                    let $start = Start::<rules::balls::Balls>::From(state);
                    $body
                }
            },
        }
    };
}

pub fn chosen_kernel() -> PyResult<Kernel> {
    Kernel::chosen().map_err(|error| PyValueError::new_err(error.to_string()))
}

/// The name of the kernel in use: `"portable"`, `"avx2"` or `"avx512"`.
#[pyfunction]
pub fn kernel() -> PyResult<&'static str> {
    chosen_kernel().map(Kernel::name)
}

/// The state in which game `index` begins, whoever plays it.
#[pyfunction]
pub fn first_state<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    index: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let py = start.py();
    with_start!(start, |start| new_state(py, start.state(&mut Coins::new(seed, index))))
}

/// The actions of random game `index`.
#[pyfunction]
pub fn random_game(start: &Bound<'_, PyAny>, seed: u64, index: u64) -> PyResult<Vec<Action>> {
    Ok(with_start!(start, |start| plain_game(&start, seed, index).1))
}

#[derive(FromPyObject)]
pub struct Arrays<'py> {
    scores: PyReadwriteArray2<'py, i32>,
    winners: PyReadwriteArray2<'py, bool>,
    lengths: PyReadwriteArray1<'py, i32>,
    tie_break_depths: PyReadwriteArray1<'py, i32>,
    actions: PyReadwriteArray2<'py, Action>,
}

impl Arrays<'_> {
    fn columns(&mut self, players: usize) -> PyResult<Columns<'_>> {
        Ok(Columns {
            players,
            scores: self.scores.as_slice_mut()?,
            winners: self.winners.as_slice_mut()?,
            lengths: self.lengths.as_slice_mut()?,
            tie_break_depths: self.tie_break_depths.as_slice_mut()?,
            actions: self.actions.as_slice_mut()?,
        })
    }
}

#[derive(FromPyObject)]
pub enum Players<'py> {
    /// With the seed of their random numbers.
    BuiltIn(Vec<PyRef<'py, PyBot>>, u64),
    /// Called with a game's index, it returns the function that chooses that game's moves.
    Python(Bound<'py, PyAny>),
}

/// Wins by seat, games by how they were decided, actions, and games by seat and score.
type Counts<'py> = (Vec<u64>, Bound<'py, PyDict>, u64, Vec<Vec<(usize, u64)>>);

/// Plays games `first` to `end`, at random if there are no players, and fills `arrays` if given.
#[pyfunction]
pub fn simulate<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    games: (u64, u64),
    players: Option<Players<'py>>,
    threads: usize,
    mut arrays: Option<Arrays<'py>>,
    report: Option<Py<PyAny>>,
) -> PyResult<Counts<'py>> {
    let py = start.py();
    with_start!(start, |start| {
        let seats = rules::Game::players(&start.game());
        let columns = arrays.as_mut().map(|arrays| arrays.columns(seats)).transpose()?;
        let run = Run { start, seed, games: games.0..games.1, columns };
        counts(py, &play(py, run, players, threads, report.as_ref())?, seats)
    })
}

fn play<G: Playable + RandomGames<State: Into<AnyState> + State<Move: NativeMove>>>(
    py: Python<'_>,
    run: Run<'_, G>,
    players: Option<Players<'_>>,
    threads: usize,
    report: Option<&Py<PyAny>>,
) -> PyResult<Totals> {
    let kernel = chosen_kernel()?;
    match players {
        None => watch(py, report, |control| run.at_random(kernel, threads, control)),
        Some(Players::BuiltIn(bots, seed)) => {
            let bots: Vec<Bot> = bots.iter().map(|bot| bot.0).collect();
            watch(py, report, |control| run.with_bots(&bots, seed, kernel, threads, control))
        }
        Some(Players::Python(players)) => {
            let mut totals = Totals::default();
            run.play(&mut totals, |index| {
                let choose = players.call1((index,))?;
                PyResult::Ok(move |state: &G::State| {
                    read_legal(state, &choose.call1((new_state(py, *state)?,))?)
                })
            })?;
            Ok(totals)
        }
    }
}

fn counts<'py>(py: Python<'py>, totals: &Totals, seats: usize) -> PyResult<Counts<'py>> {
    let decided_by = PyDict::new(py);
    for kind in DecidedBy::ALL {
        decided_by.set_item(kind.name(), totals.decided_by(kind))?;
    }
    let wins = (0..seats).map(|seat| totals.sole_wins(seat)).collect();
    let scores = (0..seats).map(|seat| totals.score_counts(seat).collect()).collect();
    Ok((wins, decided_by, totals.actions, scores))
}

/// No game under these rules takes more actions.
#[pyfunction]
pub fn max_length(game: &PyGame) -> usize {
    crate::game::with_game!(game.0, |game| rules::Game::max_length(&game))
}
