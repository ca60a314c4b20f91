//! `simulate`: random games in one call, and games between bots as an object that Python drives.

use std::time::Instant;

use engine::kernel::plain_game;
use engine::runtime::Control;
use engine::search::Playable;
use engine::simulate::{Columns, Plan, Player, Simulation, Start, Totals, play_at_random};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rules::balls::Balls;
use rules::dump::AnyState;
use rules::random::Coins;
use rules::tonga::Tonga;
use rules::{Action, DecidedBy, Game, State};

use super::chosen_kernel;
use super::search::PyBot;
use super::watch::{PAUSE, Report, attend, watch};
use crate::args;
use crate::classes::game::PyGame;
use crate::classes::moves::{NativeMove, read_legal};
use crate::classes::positions::NativeGame;
use crate::classes::state::new_state;
use crate::per_game::{PerGame, map_game, per_game};

/// From a game or a state.
pub fn read_start(start: &Bound<'_, PyAny>) -> PyResult<PerGame<Start<Tonga>, Start<Balls>>> {
    if let Ok(game) = start.cast::<PyGame>() {
        return Ok(map_game!(game.get().0, |game| Start::Fresh(game)));
    }
    Ok(match *args::state("start", start)? {
        AnyState::Tonga(state) => PerGame::Tonga(Start::From(state)),
        AnyState::Balls(state) => PerGame::Balls(Start::From(state)),
    })
}

/// The state in which game `index` begins, whoever plays it.
#[pyfunction]
pub fn first_state<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    index: u64,
) -> PyResult<Bound<'py, PyAny>> {
    let py = start.py();
    per_game!(read_start(start)?, |start| new_state(py, start.state(&mut Coins::new(seed, index))))
}

/// The actions of random game `index`.
#[pyfunction]
pub fn random_game(start: &Bound<'_, PyAny>, seed: u64, index: u64) -> PyResult<Vec<Action>> {
    Ok(per_game!(read_start(start)?, |start| plain_game(&start, seed, index).1))
}

/// No game under these rules takes more actions.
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
}

impl Rows<'_> {
    /// The rows from `first` on.
    fn columns(&mut self, first: u64) -> PyResult<Columns<'_>> {
        let mut columns = Columns {
            players: self.scores.as_array().ncols(),
            scores: self.scores.as_slice_mut()?,
            winners: self.winners.as_slice_mut()?,
            lengths: self.lengths.as_slice_mut()?,
            tie_break_depths: self.tie_break_depths.as_slice_mut()?,
            actions: self.actions.as_slice_mut()?,
            fingerprints: self.fingerprints.as_slice_mut()?,
        };
        columns.take(first as usize);
        Ok(columns)
    }
}

/// Wins by seat, games by how they were decided, actions, and games by seat and score.
type Counts<'py> = (Vec<u64>, Bound<'py, PyDict>, u64, Vec<Vec<(usize, u64)>>);

fn counts<'py>(py: Python<'py>, totals: &Totals, seats: usize) -> PyResult<Counts<'py>> {
    let decided_by = PyDict::new(py);
    for kind in DecidedBy::ALL {
        decided_by.set_item(kind.name(), totals.decided_by(kind))?;
    }
    let wins = (0..seats).map(|seat| totals.sole_wins(seat)).collect();
    let scores = (0..seats).map(|seat| totals.score_counts(seat).collect()).collect();
    Ok((wins, decided_by, totals.actions, scores))
}

/// Plays games `first` to `end` on the kernel, and fills `rows` if given.
#[pyfunction]
pub fn simulate_at_random<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    first: u64,
    end: u64,
    threads: usize,
    mut rows: Option<Rows<'py>>,
    report: Report<'_, 'py>,
) -> PyResult<Counts<'py>> {
    let (py, machine) = (start.py(), (chosen_kernel()?, threads));
    let mut columns = rows.as_mut().map(|rows| rows.columns(0)).transpose()?;
    let (mut games, mut totals) = (first..end, Totals::default());
    per_game!(read_start(start)?, |start| {
        while !games.is_empty() {
            let (columns, pause) = (columns.as_mut(), Instant::now() + PAUSE);
            let more =
                py.detach(|| play_at_random(&start, seed, &mut games, columns, machine, pause));
            totals = [totals, more].into_iter().sum();
            attend(py, report, games.start - first)?;
        }
        counts(py, &totals, start.game().players())
    })
}

/// A built-in bot, or the number by which the caller knows a player of its own.
#[derive(FromPyObject)]
enum Seat<'py> {
    BuiltIn(PyRef<'py, PyBot>),
    External(usize),
}

/// The simulation is away while a thread plays on it, and is lost if that is interrupted.
type Running<G> = Option<Box<Simulation<G>>>;

/// An external player, the game in which it is to move, and the state there.
type Question<'py> = (usize, u64, Bound<'py, PyAny>);

#[pyclass(name = "Simulation", module = "tonga_balls._native")]
pub struct PySimulation {
    running: PerGame<Running<Tonga>, Running<Balls>>,
    seats: usize,
    output: Output,
}

/// Where a simulation tells of its games.
struct Output {
    first: u64,
    /// The games before this one have their rows.
    written: u64,
    rows: Option<Py<PyAny>>,
    report: Option<Py<PyAny>>,
    attended: Instant,
}

#[pymethods]
impl PySimulation {
    #[new]
    fn new(
        start: &Bound<'_, PyAny>,
        seeds: (u64, u64),
        games: (u64, u64),
        seats: Vec<Seat>,
        threads: usize,
        rows: Option<Py<PyAny>>,
        report: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let player = |seat: &Seat| match seat {
            Seat::BuiltIn(bot) => Player::BuiltIn(bot.0),
            Seat::External(number) => Player::External(*number),
        };
        let (kernel, (seed, bot_seed), (first, end)) = (chosen_kernel()?, seeds, games);
        let running = map_game!(read_start(start)?, |start| {
            let seats = seats.iter().map(player).collect();
            let plan = Plan { start, seed, bot_seed, seats, kernel, threads };
            Some(Box::new(Simulation::new(plan, first..end)))
        });
        let output = Output { first, written: first, rows, report, attended: Instant::now() };
        Ok(Self { running, seats: seats.len(), output })
    }

    /// Plays on until an external player is to move, or until all games are over.
    fn advance<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Question<'py>>> {
        per_game!(&mut self.running, |running| advance(py, running, &mut self.output))
    }

    /// Plays the move that `advance` asked for, if it is legal.
    fn answer(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        per_game!(&mut self.running, |running| answer(present(running), r#move))
    }

    fn totals<'py>(&mut self, py: Python<'py>) -> PyResult<Counts<'py>> {
        per_game!(&mut self.running, |running| counts(py, &present(running).totals, self.seats))
    }
}

fn present<G: Playable>(running: &mut Running<G>) -> &mut Simulation<G> {
    running.as_mut().expect("an interrupted simulation is not used again")
}

fn answer<G: Playable<State: State<Move: NativeMove>>>(
    simulation: &mut Simulation<G>,
    r#move: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let (_, state) = simulation.question().expect("a player was asked");
    simulation.answer(read_legal(state, r#move)?);
    Ok(())
}

fn advance<'py, G: Playable + NativeGame>(
    py: Python<'py>,
    running: &mut Running<G>,
    output: &mut Output,
) -> PyResult<Option<Question<'py>>> {
    let report = output.report.as_ref().map(|report| report.bind(py));
    loop {
        let simulation = present(running);
        if simulation.is_between_rounds() {
            let mut rows = output.rows.as_ref().map(|rows| rows.extract::<Rows>(py)).transpose()?;
            let columns = rows.as_mut().map(|rows| rows.columns(output.written - output.first));
            let columns = columns.transpose()?;
            output.written = simulation.next_game();
            py.detach(|| simulation.next_round(columns));
            if simulation.is_finished() {
                return Ok(None);
            }
            continue;
        }
        let done = simulation.next_game() - output.first;
        if output.attended.elapsed() >= PAUSE {
            attend(py, report, done)?;
            output.attended = Instant::now();
        }
        if !simulation.waits_for_built_in() {
            let (player, state) = simulation.question().expect("somebody is to move");
            return Ok(Some((player, simulation.next_game(), new_state(py, *state)?)));
        } else if simulation.is_instant() {
            simulation.play_built_in(&Control::default());
        } else if simulation.is_brief() {
            py.detach(|| simulation.play_built_in(&Control::default()));
        } else {
            let mut away = running.take();
            *running = watch(py, (report, done), move |control| {
                present(&mut away).play_built_in(control);
                away
            })?;
        }
    }
}
