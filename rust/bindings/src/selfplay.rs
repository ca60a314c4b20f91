//! The engine's side of `tonga_balls.selfplay` and `bots.PUCT`, which have checked the arguments.

use engine::kernel::Start;
use engine::selfplay::{Samples, SelfPlay, Settings, Status, Tree};
use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyReadwriteArray4};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use rules::Action;
use rules::balls::{Balls, BallsState};
use rules::dump::AnyState;
use rules::tonga::{Tonga, TongaState};

use crate::game::{AnyGame, PyGame};
use crate::simulate::chosen_kernel;
use crate::state::{new_state, read_state};

enum AnyPlay {
    Tonga(SelfPlay<Tonga>),
    Balls(SelfPlay<Balls>),
}

macro_rules! with_play {
    ($any:expr, |$play:ident| $body:expr) => {
        match $any {
            AnyPlay::Tonga($play) => $body,
            AnyPlay::Balls($play) => $body,
        }
    };
}

#[derive(FromPyObject)]
enum Priors<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

fn out_of_memory(_: std::collections::TryReserveError) -> PyErr {
    PyMemoryError::new_err("the search is out of memory: lower simulations, batch_size or games")
}

#[pyclass(name = "EngineSelfPlay", module = "tonga_balls._native")]
pub struct PySelfPlay(AnyPlay);

#[pymethods]
impl PySelfPlay {
    /// From a game it plays whole games, and from a state one action.
    #[new]
    fn new(start: &Bound<'_, PyAny>, settings: &Bound<'_, PyAny>) -> PyResult<Self> {
        let game = start.cast::<PyGame>().ok().map(|game| game.get().0);
        let settings = Settings {
            games: settings.getattr("games")?.extract()?,
            rows: settings.getattr("batch_size")?.extract()?,
            simulations: settings.getattr("simulations")?.extract()?,
            exploration: settings.getattr("exploration")?.extract()?,
            noise: settings.getattr("noise")?.extract()?,
            temperature: settings.getattr("temperature")?.extract()?,
            augment: settings.getattr("augment")?.extract()?,
            seed: settings.getattr("seed")?.extract()?,
            one_action: game.is_none(),
        };
        let kernel = chosen_kernel()?;
        let tonga = |start| SelfPlay::new(start, settings, kernel).map(AnyPlay::Tonga);
        let balls = |start| SelfPlay::new(start, settings, kernel).map(AnyPlay::Balls);
        let play = match game {
            Some(AnyGame::Tonga(game)) => tonga(Start::Fresh(game)),
            Some(AnyGame::Balls(game)) => balls(Start::Fresh(game)),
            None => match *read_state("state", start)? {
                AnyState::Tonga(state) => tonga(Start::From(state)),
                AnyState::Balls(state) => balls(Start::From(state)),
            },
        };
        play.map(Self).map_err(out_of_memory)
    }

    #[staticmethod]
    fn bytes_per_simulation(game: &PyGame) -> usize {
        match game.0 {
            AnyGame::Tonga(game) => Tree::<TongaState>::bytes_per_simulation(game),
            AnyGame::Balls(game) => Tree::<BallsState>::bytes_per_simulation(game),
        }
    }

    /// Searches on and writes the next leaves, unless all games are finished.
    fn next_leaves(
        &mut self,
        mut observations: PyReadwriteArray4<i8>,
        mut masks: PyReadwriteArray2<i8>,
    ) -> PyResult<bool> {
        let py = masks.py();
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        with_play!(&mut self.0, |play| loop {
            let status = py.detach(|| {
                play.search().inspect(|&status| {
                    if status == Status::Waiting {
                        play.show(observations, masks);
                    }
                })
            });
            match status.map_err(out_of_memory)? {
                Status::Paused => py.check_signals()?,
                status => break Ok(status == Status::Waiting),
            }
        })
    }

    /// Returns whether the priors were all finite and not negative.
    fn learn(&mut self, priors: Priors, values: PyReadonlyArray2<f32>) -> PyResult<bool> {
        let (py, values) = (values.py(), values.as_slice()?);
        let result = with_play!(&mut self.0, |play| match priors {
            Priors::Single(priors) =>
                priors.as_slice().map(|p| py.detach(|| play.learn(p, values))),
            Priors::Double(priors) =>
                priors.as_slice().map(|p| py.detach(|| play.learn(p, values))),
        });
        Ok(result?.is_ok())
    }

    fn finished_games(&self) -> usize {
        with_play!(&self.0, |play| play.finished_games())
    }

    fn actions_played(&self) -> usize {
        with_play!(&self.0, |play| play.logs().iter().map(|log| log.actions.len()).sum())
    }

    /// The first state and the actions of a game.
    fn game<'py>(
        &self,
        py: Python<'py>,
        index: usize,
    ) -> PyResult<(Bound<'py, PyAny>, Vec<Action>)> {
        with_play!(&self.0, |play| {
            let log = &play.logs()[index];
            Ok((new_state(py, log.start)?, log.actions.clone()))
        })
    }

    /// Writes a game's samples into the first rows of the arrays.
    fn write_samples(
        &mut self,
        index: usize,
        mut observations: PyReadwriteArray4<i8>,
        mut masks: PyReadwriteArray2<bool>,
        mut policies: PyReadwriteArray2<f32>,
        mut values: PyReadwriteArray2<f32>,
    ) -> PyResult<()> {
        let out = Samples {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            policies: policies.as_slice_mut()?,
            values: values.as_slice_mut()?,
        };
        with_play!(&mut self.0, |play| play.write_samples(index, out));
        Ok(())
    }
}
