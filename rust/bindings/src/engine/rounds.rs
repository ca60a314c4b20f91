//! Games between bots, as an object that Python drives.

use std::sync::Arc;
use std::time::Instant;

use engine::runtime::Control;
use engine::search::Playable;
use engine::simulate::{Plan, Player, Seating, Simulation};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use rules::balls::Balls;
use rules::tonga::Tonga;
use rules::{Action, Game, PerGame, State, map_game, per_game};

use super::chosen_kernel;
use super::search::PyBot;
use super::simulate::{Counts, Rows, counts, read_start};
use super::watch::{POLL_INTERVAL, check_stop, poll_interrupts, token, watch};
use crate::classes::moves::{NativeMove, read_legal};
use crate::classes::positions::{NativeGame, States, reserved};
use crate::classes::state::new_state;
use crate::errors::{illegal_action, out_of_memory};

/// A built-in bot, or a batch size, which is 0 for a bot that takes one state.
#[derive(FromPyObject)]
enum PyPlayer<'py> {
    BuiltIn(PyRef<'py, PyBot>),
    External(usize),
}

#[derive(FromPyObject)]
struct Job<'py> {
    start: Bound<'py, PyAny>,
    seed: u64,
    opening: usize,
    /// For each seating, the player in each seat.
    seatings: Vec<Vec<u8>>,
    bot_seeds: Vec<u64>,
    measured: bool,
}

/// `None` while a worker thread holds the simulation, and for good in a child forked during that time.
type Running<G> = Option<Box<Simulation<G>>>;

/// A player, the first game that it is asked about, and a state or positions.
type Question<'py> = (usize, u64, Bound<'py, PyAny>);

#[pyclass(name = "Simulation", module = "tonga_balls._native")]
pub struct PySimulation {
    running: PerGame<Running<Tonga>, Running<Balls>>,
    output: Output,
    token: Option<Arc<Control>>,
}

/// Where a simulation writes its rows and reports its progress.
struct Output {
    first: u64,
    /// The games before this one have their rows.
    written: u64,
    rows: Option<Py<PyAny>>,
    report: Option<Py<PyAny>>,
    last_poll: Instant,
}

#[pymethods]
impl PySimulation {
    #[new]
    fn new(
        job: Job,
        players: Vec<PyPlayer>,
        first: u64,
        end: u64,
        threads: usize,
        rows: Option<Py<PyAny>>,
        report: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let players = players.iter().map(|player| match player {
            PyPlayer::BuiltIn(bot) => Player::BuiltIn(bot.0),
            PyPlayer::External(0) => Player::Single,
            PyPlayer::External(size) => Player::Batch(*size),
        });
        let seatings = job.seatings.iter().zip(&job.bot_seeds).map(|(seats, bot_seed)| Seating {
            seats: std::array::from_fn(|seat| seats[seat % seats.len()]),
            bot_seed: *bot_seed,
        });
        let (players, seatings, kernel) = (players.collect(), seatings.collect(), chosen_kernel()?);
        let Job { seed, opening, measured: is_measured, .. } = job;
        let running = map_game!(read_start(&job.start)?, |start| {
            let plan =
                Plan { start, seed, opening, players, seatings, is_measured, kernel, threads };
            let simulation = Simulation::new(plan, first..end);
            Some(Box::new(simulation.map_err(|_| out_of_memory("a batch of games"))?))
        });
        let output = Output { first, written: first, rows, report, last_poll: Instant::now() };
        Ok(Self { running, output, token: token(job.start.py())? })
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
        // A search that was stopped would have played another move.
        check_stop(r#move.py(), self.token.as_deref())?;
        per_game!(&mut self.running, |running| answer(present(running), r#move))
    }

    /// Plays an action in each of the question's first games.
    fn answer_all(&mut self, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let (py, actions) = (actions.py(), actions.as_slice()?);
        check_stop(py, self.token.as_deref())?;
        per_game!(&mut self.running, |running| {
            let simulation = present(running);
            for &action in actions {
                let (state, action) = (simulation.first_asked(), action as Action);
                if !state.is_legal(action) {
                    return Err(illegal_action(py, format!("{action}"), state.refusal(action)));
                }
                simulation.answer(Some(action));
            }
            Ok(())
        })
    }

    /// Ends the question's first game as its mover's loss.
    fn forfeit(&mut self, py: Python<'_>) -> PyResult<()> {
        check_stop(py, self.token.as_deref())?;
        per_game!(&mut self.running, |running| present(running).answer(None));
        Ok(())
    }

    /// Ends the run, and counts all games before the first that is not over.
    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Counts<'py>>> {
        per_game!(&mut self.running, |running| {
            let Some(simulation) = running else { return Ok(None) };
            simulation.cut_short();
            self.output.next_round(py, simulation)?;
            counts(py, &simulation.totals, simulation.game().players()).map(Some)
        })
    }
}

impl Output {
    fn next_round<G: Playable>(&mut self, py: Python, run: &mut Simulation<G>) -> PyResult<()> {
        let mut rows = self.rows.as_ref().map(|rows| rows.extract::<Rows>(py)).transpose()?;
        let columns = rows.as_mut().map(|rows| rows.columns(self.written - self.first));
        let columns = columns.transpose()?;
        self.written = run.next_game();
        py.detach(|| run.next_round(columns));
        Ok(())
    }
}

fn present<G: Playable>(running: &mut Running<G>) -> &mut Simulation<G> {
    running.as_mut().expect("a lost simulation is not used again")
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
    let report = output.report.as_ref().map(|report| report.bind(py).clone());
    let report = report.as_ref();
    loop {
        let simulation = present(running);
        let is_between_rounds = simulation.is_between_rounds();
        let done = simulation.next_game() - output.first;
        if output.last_poll.elapsed() >= POLL_INTERVAL {
            poll_interrupts(py, report, done)?;
            output.last_poll = Instant::now();
        }
        if is_between_rounds {
            output.next_round(py, simulation)?;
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
            let polled;
            (*running, polled) = watch(py, (report, done), move |control| {
                present(&mut away).play_built_in(control);
                away
            })?;
            polled?;
        }
    }
}
