//! Games between bots, as an object that Python drives.

use std::time::Instant;

use engine::runtime::Control;
use engine::search::Playable;
use engine::simulate::{Plan, Player, Simulation, Table};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use rules::balls::Balls;
use rules::tonga::Tonga;
use rules::{Action, Game, State};

use super::chosen_kernel;
use super::search::PyBot;
use super::simulate::{Counts, Rows, counts, read_start};
use super::watch::{PAUSE, attend, watch};
use crate::classes::moves::{NativeMove, read_legal};
use crate::classes::positions::{NativeGame, States, reserved};
use crate::classes::state::new_state;
use crate::errors::{illegal, out_of_memory};
use crate::per_game::{PerGame, map_game, per_game};

/// A built-in bot, or a batch size, which is 0 for a bot that takes one state.
#[derive(FromPyObject)]
enum PyPlayer<'py> {
    BuiltIn(PyRef<'py, PyBot>),
    External(usize),
}

#[derive(FromPyObject)]
struct PyPlan<'py> {
    start: Bound<'py, PyAny>,
    seed: u64,
    opening: usize,
    players: Vec<PyPlayer<'py>>,
    /// The players by seat, and the seed of their random numbers.
    tables: Vec<(Vec<u8>, u64)>,
    measured: bool,
    threads: usize,
}

/// The simulation is away while a thread plays on it, and is lost if that is interrupted.
type Running<G> = Option<Box<Simulation<G>>>;

/// A player, the first game that it is asked about, and a state or positions.
type Question<'py> = (usize, u64, Bound<'py, PyAny>);

#[pyclass(name = "Simulation", module = "tonga_balls._native")]
pub struct PySimulation {
    running: PerGame<Running<Tonga>, Running<Balls>>,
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
        plan: PyPlan,
        first: u64,
        end: u64,
        rows: Option<Py<PyAny>>,
        report: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let players = plan.players.iter().map(|player| match player {
            PyPlayer::BuiltIn(bot) => Player::BuiltIn(bot.0),
            PyPlayer::External(0) => Player::Single,
            PyPlayer::External(size) => Player::Batch(*size),
        });
        let tables = plan.tables.iter().map(|(seats, bot_seed)| Table {
            seats: std::array::from_fn(|seat| seats[seat % seats.len()]),
            bot_seed: *bot_seed,
        });
        let (players, tables, kernel) = (players.collect(), tables.collect(), chosen_kernel()?);
        let PyPlan { seed, opening, measured: is_measured, threads, .. } = plan;
        let running = map_game!(read_start(&plan.start)?, |start| {
            let plan = Plan { start, seed, opening, players, tables, is_measured, kernel, threads };
            let simulation = Simulation::new(plan, first..end);
            Some(Box::new(simulation.map_err(|_| out_of_memory("a batch of games"))?))
        });
        let output = Output { first, written: first, rows, report, attended: Instant::now() };
        Ok(Self { running, output })
    }

    /// Plays on until a player in Python is to move, or until all games are over.
    fn advance<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Question<'py>>> {
        per_game!(&mut self.running, |running| advance(py, running, &mut self.output))
    }

    /// The index of each game in the question.
    fn asked(&mut self) -> Vec<u64> {
        per_game!(&mut self.running, |run| present(run).question().map(|game| game.0).collect())
    }

    /// A new random number for each game in the question.
    fn draw_seeds<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u64>>> {
        per_game!(&mut self.running, |running| {
            let mut seeds = reserved(present(running).question().len())?;
            present(running).draw_seeds(&mut seeds);
            Ok(PyArray1::from_vec(py, seeds))
        })
    }

    /// Plays a move in the question's first game, if it is legal.
    fn answer(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        per_game!(&mut self.running, |running| answer(present(running), r#move))
    }

    /// Plays an action in each of the question's first games.
    fn answer_all(&mut self, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let (py, actions) = (actions.py(), actions.as_slice()?);
        per_game!(&mut self.running, |running| {
            let simulation = present(running);
            for &action in actions {
                let (state, action) = (simulation.first_asked(), action as Action);
                if !state.is_legal(action) {
                    return Err(illegal(
                        py,
                        &format!("the action {action}"),
                        state.refusal(action),
                    ));
                }
                simulation.answer(Some(action));
            }
            Ok(())
        })
    }

    /// Ends the question's first game as its mover's loss.
    fn forfeit(&mut self) {
        per_game!(&mut self.running, |running| present(running).answer(None));
    }

    fn totals<'py>(&mut self, py: Python<'py>) -> PyResult<Counts<'py>> {
        per_game!(&mut self.running, |running| {
            let simulation = present(running);
            counts(py, &simulation.totals, simulation.game().players())
        })
    }
}

fn present<G: Playable>(running: &mut Running<G>) -> &mut Simulation<G> {
    running.as_mut().expect("an interrupted simulation is not used again")
}

fn answer<G: Playable<State: State<Move: NativeMove>>>(
    simulation: &mut Simulation<G>,
    r#move: &Bound<'_, PyAny>,
) -> PyResult<()> {
    simulation.answer(Some(read_legal(simulation.first_asked(), r#move)?));
    Ok(())
}

fn ask<'py, G: Playable + NativeGame>(
    py: Python<'py>,
    simulation: &mut Simulation<G>,
) -> PyResult<Question<'py>> {
    let (number, player) = simulation.ask();
    let (index, state) = simulation.question().next().expect("somebody is to move");
    let shown = if player == Player::Single {
        new_state(py, *state)?
    } else {
        let states = States::new(simulation.game(), simulation.question().map(|game| *game.1))?;
        Bound::new(py, G::positions(states))?.into_any()
    };
    Ok((number, index, shown))
}

fn advance<'py, G: Playable + NativeGame>(
    py: Python<'py>,
    running: &mut Running<G>,
    output: &mut Output,
) -> PyResult<Option<Question<'py>>> {
    let report = output.report.as_ref().map(|report| report.bind(py));
    loop {
        let simulation = present(running);
        let is_between_rounds = simulation.is_between_rounds();
        let done = simulation.next_game() - output.first;
        if output.attended.elapsed() >= PAUSE {
            attend(py, report, done)?;
            output.attended = Instant::now();
        }
        if is_between_rounds {
            let mut rows = output.rows.as_ref().map(|rows| rows.extract::<Rows>(py)).transpose()?;
            let columns = rows.as_mut().map(|rows| rows.columns(output.written - output.first));
            let columns = columns.transpose()?;
            output.written = simulation.next_game();
            py.detach(|| simulation.next_round(columns));
            if simulation.is_finished() {
                return Ok(None);
            }
        } else if !simulation.waits_for_built_in() {
            return ask(py, simulation).map(Some);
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
