//! `Batch`.
//!
//! A batch is never locked while it works, so a signal handler, another thread or a forked child
//! always finds whole states. A step works on the states that it began with, and swaps the new ones
//! in at its end.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use engine::batch::episodes::{self, Episodes, Setup};
use engine::batch::{Arrays, Refused, Successor, TASK, random_actions, sample};
use engine::kernel::Kernel;
use engine::search::Playable;
use engine::search::policy::Rate;
use numpy::{PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray4};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rules::balls::Balls;
use rules::random::{Purpose, Rng};
use rules::tonga::Tonga;
use rules::{PerGame, map_game, per_game};

use super::chosen_kernel;
use super::policy::{Floats, describe_nan};
use super::search::PyBot;
use super::watch::in_parts;
use crate::args;
use crate::classes::game::PyGame;
use crate::classes::positions::{NativeGame, PyPositions, States};
use crate::classes::state::new_state;
use crate::errors::{illegal_action, no_such, out_of_memory, shown};

/// Observations, masks as bytes, the seats to move, `done` and rewards.
#[derive(FromPyObject)]
pub struct StepArrays<'py>(
    PyReadwriteArray4<'py, i8>,
    PyReadwriteArray2<'py, i8>,
    PyReadwriteArray1<'py, i32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray2<'py, f32>,
);

impl StepArrays<'_> {
    fn slices(&mut self) -> PyResult<Arrays<'_>> {
        Ok(Arrays {
            observations: self.0.as_slice_mut()?,
            masks: self.1.as_slice_mut()?,
            to_move: self.2.as_slice_mut()?,
            done: self.3.as_slice_mut()?,
            rewards: self.4.as_slice_mut()?,
        })
    }
}

type EpisodeArrays<'py> =
    (PyReadwriteArray1<'py, i64>, PyReadwriteArray1<'py, u64>, PyReadwriteArray1<'py, f64>);

#[pyfunction]
pub fn next_random(last: u64) -> u64 {
    episodes::next_random(last)
}

/// A seed, how many of its deals are used up, and how many of its generators for actions.
type Streams = (u64, u64, u64);

struct Current<G: Playable> {
    states: Arc<Vec<G::State>>,
    streams: Streams,
    /// Counts the steps and resets, so that one can detect that another ran at the same time.
    generation: u64,
    /// The memory of the previous states, for the next step to fill.
    spare: Option<Successor<G>>,
}

struct Batch<G: Playable> {
    game: G,
    games: usize,
    kernel: Kernel,
    threads: usize,
    autoreset: bool,
    /// Locked only briefly, and only while attached to the interpreter, so no fork comes between.
    current: Mutex<Current<G>>,
}

impl<G: Playable + NativeGame> Batch<G> {
    fn current(&self) -> MutexGuard<'_, Current<G>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces the states by those that `make` writes, `size` at a time. A `seed` starts anew.
    fn update(
        &self,
        py: Python<'_>,
        seed: Option<u64>,
        size: usize,
        mut make: impl FnMut(&mut Successor<G>, &[G::State], Range<usize>) -> Result<(), Refused> + Send,
    ) -> PyResult<Result<(), Refused>> {
        loop {
            let (before, streams, generation, spare) = {
                let mut now = self.current();
                (Arc::clone(&now.states), now.streams, now.generation, now.spare.take())
            };
            let mut next =
                spare.unwrap_or_else(|| Successor::new(self.game, self.kernel, self.threads));
            next.reserve(self.games).map_err(|_| out_of_memory(format!("{} games", self.games)))?;
            (next.seed, next.next_deal) = seed.map_or((streams.0, streams.1), |seed| (seed, 0));
            if let Err(refused) =
                in_parts(py, self.games, size, |part| make(&mut next, &before, part))?
            {
                return Ok(Err(refused));
            }
            let mut now = self.current();
            if now.generation != generation {
                continue;
            }
            if !Arc::ptr_eq(&before, &now.states) {
                // A state that was assigned during this step replaces the result of the step.
                for ((new, old), assigned) in next.states.iter_mut().zip(&*before).zip(&*now.states)
                {
                    *new = if assigned == old { *new } else { *assigned };
                }
            }
            drop(before);
            let old =
                std::mem::replace(&mut now.states, Arc::new(std::mem::take(&mut next.states)));
            next.states = Arc::into_inner(old).unwrap_or_default();
            now.streams =
                (next.seed, next.next_deal, if seed.is_some() { 0 } else { now.streams.2 });
            (now.generation, now.spare) = (generation + 1, Some(next));
            return Ok(Ok(()));
        }
    }

    /// Changes the states in place, or a copy of them if a step or a `Positions` shares them.
    fn assign(&self, place: usize, state: G::State) -> PyResult<()> {
        let mut now = self.current();
        if Arc::get_mut(&mut now.states).is_none() {
            now.states = States::new(self.game, now.states.iter().copied())?.all;
        }
        Arc::make_mut(&mut now.states)[place] = state;
        Ok(())
    }

    /// Draws actions for the current states with the next generator, which a failure leaves unused.
    fn draw(&self, draw: impl FnOnce(&[G::State], Rng) -> PyResult<()>) -> PyResult<()> {
        let (states, (seed, _, used), generation) = {
            let mut now = self.current();
            now.streams.2 += 1;
            (Arc::clone(&now.states), now.streams, now.generation)
        };
        draw(&states, Rng::new(seed, used - 1, Purpose::Search)).inspect_err(|_| {
            let mut now = self.current();
            if (now.generation, now.streams.2) == (generation, used) {
                now.streams.2 -= 1;
            }
        })
    }

    /// The games between two polls for interrupts: enough for all threads, and a few milliseconds of work.
    fn part_size(&self) -> usize {
        TASK * (8 * self.threads).min(64)
    }

    fn place(&self, index: &Bound<'_, PyAny>) -> PyResult<usize> {
        let place = args::place(index, self.games, "an integer")?;
        place.ok_or_else(|| no_such("game", index, self.games))
    }

    fn own_states<'a>(&self, positions: &'a PyPositions) -> &'a Arc<Vec<G::State>> {
        &G::states_from(positions).expect("they are of this game").all
    }
}

#[pyclass(name = "EngineBatch", module = "tonga_balls._native", frozen)]
pub struct PyBatch(PerGame<Batch<Tonga>, Batch<Balls>>);

#[pymethods]
impl PyBatch {
    /// Without `positions`, it must be reset before anything else.
    #[new]
    fn new(
        game: &PyGame,
        games: usize,
        threads: usize,
        autoreset: bool,
        streams: Streams,
        positions: Option<&PyPositions>,
    ) -> PyResult<Self> {
        let kernel = chosen_kernel()?;
        Ok(Self(map_game!(game.0, |game| {
            let current = Current { states: Arc::default(), streams, generation: 0, spare: None };
            let batch =
                Batch { game, games, kernel, threads, autoreset, current: Mutex::new(current) };
            if let Some(positions) = positions {
                batch.current().states = Arc::clone(batch.own_states(positions));
            }
            batch
        })))
    }

    /// The states and the streams, read under one lock.
    fn snapshot(&self) -> (PyPositions, Streams) {
        per_game!(&self.0, |batch| {
            let now = batch.current();
            (
                NativeGame::positions(States { game: batch.game, all: Arc::clone(&now.states) }),
                now.streams,
            )
        })
    }

    fn get<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        per_game!(&self.0, |batch| {
            let place = batch.place(index)?;
            let state = batch.current().states[place];
            new_state(index.py(), state)
        })
    }

    fn set(&self, index: &Bound<'_, PyAny>, state: &Bound<'_, PyAny>) -> PyResult<()> {
        per_game!(&self.0, |batch| {
            batch.assign(batch.place(index)?, batch.game.read_state("a batch's item", state)?)
        })
    }

    /// `setup` is the agent's seat, an instant opponent, and whether fresh games begin anew.
    fn play_episodes(
        &self,
        actions: PyReadonlyArray1<i64>,
        is_fresh: PyReadonlyArray1<bool>,
        arrays: EpisodeArrays,
        setup: (Option<i64>, Option<PyRef<PyBot>>, bool),
    ) -> PyResult<()> {
        let (mut seats, mut streams, mut rewards) = arrays;
        let (seat, opponent, restarts) = setup;
        let setup = Setup { seat, opponent: opponent.map(|bot| bot.0), restarts };
        let mut episodes = Episodes {
            actions: actions.as_slice()?,
            is_fresh: is_fresh.as_slice()?,
            seats: seats.as_slice_mut()?,
            streams: streams.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
        };
        let played = per_game!(&self.0, |batch| {
            batch.update(actions.py(), None, TASK / 4, |next, before, part| {
                next.play_episodes(part, before, setup, &mut episodes);
                Ok(())
            })
        });
        played.map(drop)
    }

    fn reset(
        &self,
        py: Python<'_>,
        seed: Option<u64>,
        mut out: Option<StepArrays>,
    ) -> PyResult<()> {
        let mut out = out.as_mut().map(StepArrays::slices).transpose()?;
        // Dealing is slow and takes one thread, so a part is short.
        let result =
            per_game!(&self.0, |batch| batch.update(py, seed, 2 * TASK, |next, _, part| {
                next.reset(part, out.as_mut());
                Ok(())
            }));
        result.map(drop)
    }

    /// `given` holds the actions as the caller wrote them, for an error to quote.
    fn step(
        &self,
        actions: PyReadonlyArray1<i64>,
        given: &Bound<'_, PyAny>,
        mut out: StepArrays,
    ) -> PyResult<()> {
        let (py, actions, mut out) = (given.py(), actions.as_slice()?, out.slices()?);
        let result = per_game!(&self.0, |batch| {
            batch.update(py, None, batch.part_size(), |next, before, part| {
                next.step(part, before, actions, batch.autoreset, &mut out)
            })?
        });
        result.or_else(|Refused(index, why)| {
            let action = shown(&given.call_method1("item", (index,))?);
            Err(illegal_action(py, format!("{action} at index {index} of the batch"), why))
        })
    }

    fn random_actions(&self, mut out: PyReadwriteArray1<i64>) -> PyResult<()> {
        let (py, out) = (out.py(), out.as_slice_mut()?);
        per_game!(&self.0, |batch| batch.draw(|states, mut rng| {
            in_parts(py, batch.games, 64 * TASK, |part| {
                random_actions(batch.kernel, &states[part.clone()], &mut rng, &mut out[part]);
                Ok(())
            })?
        }))
    }

    fn sample(
        &self,
        logits: Floats,
        temperature: f64,
        mut actions: PyReadwriteArray1<i64>,
        mut log_probabilities: PyReadwriteArray1<f32>,
    ) -> PyResult<()> {
        fn from<G: Playable + NativeGame>(
            py: Python<'_>,
            batch: &Batch<G>,
            logits: (&[impl Rate], f64),
            out: (&mut [i64], &mut [f32]),
        ) -> PyResult<()> {
            batch.draw(|states, mut rng| {
                let (seed, machine) = (rng.next_u64(), (batch.kernel, batch.threads));
                let sampled = in_parts(py, batch.games, batch.part_size(), |part| {
                    sample((states, part), logits, seed, machine, (out.0, out.1))
                })?;
                sampled.map_err(|nan| {
                    let (cause, game) = (describe_nan("logits", states, nan), nan.row);
                    PyValueError::new_err(format!("{cause} in game {game} of the batch"))
                })
            })
        }
        let (py, out) =
            (actions.py(), (actions.as_slice_mut()?, log_probabilities.as_slice_mut()?));
        per_game!(&self.0, |batch| match logits {
            Floats::Single(logits) => from(py, batch, (logits.as_slice()?, temperature), out),
            Floats::Double(logits) => from(py, batch, (logits.as_slice()?, temperature), out),
        })
    }
}
