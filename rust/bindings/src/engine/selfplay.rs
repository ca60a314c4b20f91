//! `selfplay` and `bots.PUCT`, as an object that Python drives.

use std::time::{Duration, Instant};

use engine::search::puct::Tree;
use engine::selfplay::{Samples, SelfPlay, Settings, Status};
use numpy::{Element, PyReadonlyArray2, PyReadwriteArray2, PyReadwriteArray3, PyReadwriteArray4};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use rules::balls::{Balls, BallsState};
use rules::tonga::{Tonga, TongaState};
use rules::{Action, AnyGame, PerGame, map_game, per_game};

use super::chosen_kernel;
use super::policy::Floats;
use super::simulate::read_start;
use super::watch::token;
use crate::classes::game::PyGame;
use crate::classes::state::new_state;
use crate::errors::{cancelled, shown};
use crate::python::check_signals;

/// Games whose samples are written between signal checks: a few milliseconds of work.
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

    fn learn(&mut self, py: Python<'_>, priors: Floats, values: Floats) -> PyResult<()> {
        check(py, ("values", "finite, and at most 1e30"), &values, |value| value.abs() <= 1e30)?;
        let values = &match values {
            Floats::Single(values) => values.as_slice()?.to_vec(),
            Floats::Double(values) => values.as_slice()?.iter().map(|&it| it as f32).collect(),
        };
        let result = per_game!(&mut self.play, |play| match &priors {
            Floats::Single(priors) =>
                priors.as_slice().map(|p| py.detach(|| play.learn(p, values))),
            Floats::Double(priors) =>
                priors.as_slice().map(|p| py.detach(|| play.learn(p, values))),
        });
        // The search has looked at every prior, so they are read again only to name a bad one.
        result?.or_else(|_| {
            let rule = ("priors", "finite weights of 0 or more, not logits");
            check(py, rule, &priors, |weight| weight.is_finite() && weight >= 0.0)?;
            Err(PyValueError::new_err("the evaluator's priors changed while they were read"))
        })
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

    /// Writes the samples of the games that `games` returns.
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

/// Refuses the first number of an evaluator's array that breaks its `rule`.
fn check(
    py: Python<'_>,
    (name, rule): (&str, &str),
    array: &Floats,
    is_good: impl Fn(f64) -> bool,
) -> PyResult<()> {
    let found = match array {
        Floats::Single(array) => first_bad(array, is_good),
        Floats::Double(array) => first_bad(array, is_good),
    };
    let Some(((row, column), bad)) = found else { return Ok(()) };
    let bad = if bad.is_nan() { "NaN".to_owned() } else { shown(&PyFloat::new(py, bad)) };
    Err(PyValueError::new_err(format!(
        "the evaluator's {name} must be {rule}, but {name}[{row}, {column}] is {bad}"
    )))
}

fn first_bad<T: Element + Copy + Into<f64>>(
    array: &PyReadonlyArray2<T>,
    is_good: impl Fn(f64) -> bool,
) -> Option<((usize, usize), f64)> {
    let array = array.as_array();
    array.indexed_iter().map(|(at, &number)| (at, number.into())).find(|bad| !is_good(bad.1))
}
