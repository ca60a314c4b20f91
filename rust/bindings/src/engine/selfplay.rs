//! `selfplay` and `bots.PUCT`, as an object that Python drives.

use std::time::{Duration, Instant};

use engine::search::puct::Tree;
use engine::selfplay::{Samples, SelfPlay, Settings, Status};
use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyReadwriteArray3, PyReadwriteArray4};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use rules::balls::{Balls, BallsState};
use rules::tonga::{Tonga, TongaState};
use rules::{Action, AnyGame, PerGame, map_game, per_game};

use super::chosen_kernel;
use super::policy::Floats;
use super::simulate::read_start;
use super::watch::token;
use crate::classes::game::PyGame;
use crate::classes::state::new_state;
use crate::errors::cancelled;
use crate::python::check_signals;

/// The samples of so many games take a few milliseconds to write.
const GAMES_IN_PART: usize = 64;

fn out_of_memory(_: std::collections::TryReserveError) -> PyErr {
    PyMemoryError::new_err("the search is out of memory: lower simulations, batch_size or games")
}

#[pyclass(name = "EngineSelfPlay", module = "tonga_balls._native")]
pub struct PySelfPlay {
    play: PerGame<SelfPlay<Tonga>, SelfPlay<Balls>>,
    is_bot: bool,
    deadline: Option<Instant>,
}

#[pymethods]
impl PySelfPlay {
    /// It plays whole games, or with `seeds` one action from each position, with its own seed.
    #[new]
    fn new(
        start: &Bound<'_, PyAny>,
        settings: &Bound<'_, PyAny>,
        seeds: Vec<u64>,
    ) -> PyResult<Self> {
        let seconds: Option<f64> = settings.getattr("seconds")?.extract()?;
        let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds));
        let settings = Settings {
            games: settings.getattr("games")?.extract()?,
            at_once: settings.getattr("batch_size")?.extract()?,
            leaves: settings.getattr("leaves")?.extract()?,
            gumbel: settings.getattr("gumbel")?.extract()?,
            simulations: settings.getattr("simulations")?.extract()?,
            exploration: settings.getattr("exploration")?.extract()?,
            noise: settings.getattr("noise")?.extract()?,
            temperature: settings.getattr("temperature")?.extract()?,
            augment: settings.getattr("augment")?.extract()?,
            seed: settings.getattr("seed")?.extract()?,
            one_action: !seeds.is_empty(),
        };
        let kernel = chosen_kernel()?;
        let play = map_game!(read_start(start)?, |start| {
            SelfPlay::new(start, settings, seeds, kernel).map_err(out_of_memory)?
        });
        Ok(Self { play, is_bot: settings.one_action, deadline })
    }

    #[staticmethod]
    fn bytes_per_simulation(game: &PyGame) -> usize {
        match game.0 {
            AnyGame::Tonga(game) => Tree::<TongaState>::bytes_per_simulation(game),
            AnyGame::Balls(game) => Tree::<BallsState>::bytes_per_simulation(game),
        }
    }

    /// Searches on and writes the next leaves, unless all games are finished. A bot that is stopped,
    /// or out of time, moves at once.
    fn next_leaves(
        &mut self,
        mut observations: PyReadwriteArray4<i8>,
        mut masks: PyReadwriteArray2<i8>,
    ) -> PyResult<bool> {
        let py = masks.py();
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        per_game!(&mut self.play, |play| loop {
            match token(py)?.filter(|token| token.is_stopped()) {
                Some(token) if self.is_bot && !token.is_cancelled() => play.hurry(),
                Some(_) => return Err(cancelled(py)),
                None if self.deadline.is_some_and(|end| Instant::now() >= end) => play.hurry(),
                None => {}
            }
            let status = py.detach(|| {
                play.search().inspect(|&status| {
                    if status == Status::Waiting {
                        play.show(observations, masks);
                    }
                })
            });
            match status.map_err(out_of_memory)? {
                Status::Paused => check_signals(py)?,
                status => break Ok(status == Status::Waiting),
            }
        })
    }

    /// Returns whether the priors were all finite and not negative.
    fn learn(&mut self, priors: Floats, values: PyReadonlyArray2<f32>) -> PyResult<bool> {
        let (py, values) = (values.py(), values.as_slice()?);
        let result = per_game!(&mut self.play, |play| match priors {
            Floats::Single(priors) =>
                priors.as_slice().map(|p| py.detach(|| play.learn(p, values))),
            Floats::Double(priors) =>
                priors.as_slice().map(|p| py.detach(|| play.learn(p, values))),
        });
        Ok(result?.is_ok())
    }

    fn finished_games(&self) -> usize {
        per_game!(&self.play, |play| play.finished_games())
    }

    /// The first action of each game.
    fn first_actions(&self) -> Vec<Action> {
        per_game!(&self.play, |play| play
            .finished_logs()
            .iter()
            .map(|log| log.actions[0])
            .collect())
    }

    /// The first state and the actions of each game before the first that is under way.
    fn games<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyAny>, Vec<Action>)>> {
        per_game!(&self.play, |play| {
            let logs = play.finished_logs().iter();
            logs.map(|log| Ok((new_state(py, log.start)?, log.actions.clone()))).collect()
        })
    }

    /// Writes the samples of those games.
    fn write_samples(
        &self,
        mut observations: PyReadwriteArray4<i8>,
        mut masks: PyReadwriteArray2<bool>,
        mut policies: PyReadwriteArray2<f32>,
        mut values: PyReadwriteArray2<f32>,
        mut ownership: PyReadwriteArray3<i8>,
    ) -> PyResult<()> {
        let py = values.py();
        let mut out = Samples {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            policies: policies.as_slice_mut()?,
            values: values.as_slice_mut()?,
            ownership: ownership.as_slice_mut()?,
        };
        per_game!(&self.play, |play| {
            let games = play.finished_logs().len();
            for first in (0..games).step_by(GAMES_IN_PART) {
                py.detach(|| play.write_samples(first..games.min(first + GAMES_IN_PART), &mut out));
                check_signals(py)?;
            }
        });
        Ok(())
    }
}
