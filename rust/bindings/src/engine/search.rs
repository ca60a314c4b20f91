//! The built-in bots, and `analyze`.

use std::time::Duration;

use api::searches;
use engine::kernel::Playouts;
use engine::runtime::Limits;
use engine::search::{Bot, MoveValue, Playable, Searches, level};
use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rules::random::{Purpose, Rng};
use rules::{Action, AnyState, Game, State, per_game};

use super::chosen_kernel;
use super::watch::{run, run_to_end};
use crate::args;
use crate::classes::game::PyGame;
use crate::classes::moves::new_move;
use crate::classes::positions::{PyPositions, States, reserved};
use crate::errors::{out_of_memory, wrong_type};

/// Up to this many moves of an instant bot count as brief work.
const BRIEF_MOVES: usize = 4096;

#[derive(FromPyObject)]
pub struct PyLimits {
    simulations: Option<u64>,
    seconds: Option<f64>,
    memory_mb: usize,
}

impl TryFrom<PyLimits> for Limits {
    type Error = PyErr;

    fn try_from(limits: PyLimits) -> PyResult<Self> {
        let time = limits.seconds.map(Duration::try_from_secs_f64).transpose();
        Ok(Self {
            simulations: limits.simulations,
            time: time.map_err(|error| PyValueError::new_err(error.to_string()))?,
            memory: limits.memory_mb.saturating_mul(1 << 20),
        })
    }
}

#[pyclass(name = "EngineBot", module = "tonga_balls._native", frozen)]
pub struct PyBot(pub Bot);

#[pymethods]
impl PyBot {
    #[staticmethod]
    fn random() -> Self {
        Self(Bot::Random)
    }

    #[staticmethod]
    fn greedy() -> Self {
        Self(Bot::Greedy)
    }

    #[staticmethod]
    fn mcts(limits: PyLimits) -> PyResult<Self> {
        Ok(Self(Bot::Mcts(limits.try_into()?)))
    }

    #[staticmethod]
    fn expert(limits: PyLimits, threads: usize) -> PyResult<Self> {
        Ok(Self(Bot::Expert { limits: limits.try_into()?, threads }))
    }

    #[staticmethod]
    fn level(level: f32) -> Self {
        Self(Bot::Level(level))
    }

    fn is_brief(&self) -> bool {
        self.0.is_brief()
    }

    fn choose<'py>(&self, state: &Bound<'py, PyAny>, seed: u64) -> PyResult<Bound<'py, PyAny>> {
        let (py, state) = (state.py(), args::state("state", state)?);
        let (bot, kernel) = (self.0, chosen_kernel()?);
        let work = move |control: &_| searches::choose(&bot, &state, seed, kernel, control);
        // Letting go of the interpreter would take longer than an instant move.
        let action = if bot.is_instant() {
            work(&Default::default())
        } else {
            run(py, bot.is_brief(), work)?
        };
        let cause = "the game is over, so there is no move to choose";
        new_move(py, state.move_of(action.ok_or_else(|| PyValueError::new_err(cause))?))
    }

    /// An action for each of the positions, as `choose` gives it with the seed beside it.
    fn choose_all<'py>(
        &self,
        positions: &PyPositions,
        seeds: PyReadonlyArray1<'py, u64>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let py = seeds.py();
        let actions = per_game!(&positions.0, |states| {
            choose_all(py, self.0, states, seeds.as_slice()?)?
        });
        Ok(PyArray1::from_vec(py, actions))
    }
}

#[pyfunction]
pub fn level_simulations(game: &PyGame, level: f32) -> u64 {
    per_game!(game.0, |game| level::max_simulations(game, level))
}

fn search_rng(seed: u64) -> Rng {
    Rng::new(seed, 0, Purpose::Search)
}

fn choose_all<G: Playable>(
    py: Python<'_>,
    bot: Bot,
    states: &States<G>,
    seeds: &[u64],
) -> PyResult<Vec<i64>> {
    let (kernel, mut tasks, mut actions) =
        (chosen_kernel()?, reserved(seeds.len())?, reserved(seeds.len())?);
    tasks.extend(states.all.iter().copied().zip(seeds.iter().copied()));
    run_to_end(py, bot.is_instant() && seeds.len() <= BRIEF_MOVES, move |control| {
        for (state, seed) in tasks.iter().take_while(|_| !control.is_stopped()) {
            let action = bot.choose::<G>(state, &mut search_rng(*seed), kernel, control);
            actions.push(action.map_or(engine::batch::WAIT, i64::from));
        }
        actions
    })
}

/// An action, its value, whether that is exact, its margin, its line and its visits.
pub type Rated = (Action, f64, bool, f64, Vec<Action>, u64);

pub fn rated(mv: MoveValue) -> Rated {
    (mv.action, mv.value, mv.exact, mv.margin, mv.line, mv.evidence.visits)
}

/// Each action, and the ownership of each cell.
type Findings = (Vec<Rated>, Vec<[f64; 2]>);

#[pyfunction]
pub fn analyze(state: &Bound<'_, PyAny>, limits: PyLimits, seed: u64) -> PyResult<Findings> {
    let (py, state, kernel) = (state.py(), args::state("state", state)?, chosen_kernel()?);
    let limits = Limits::try_from(limits)?;
    let analysis = run(py, limits.is_brief(), move |control| {
        per_game!(state, |state| state.game().analyze(&state, (limits, seed), kernel, control))
    })?;
    let analysis = analysis.ok_or_else(|| out_of_memory("a search tree"))?;
    Ok((analysis.moves.into_iter().map(rated).collect(), analysis.ownership))
}

type FinalBoards<'py> = (Bound<'py, PyArray3<u64>>, Bound<'py, PyArray1<i32>>);

/// For the benchmarks' ownership bot, 512 random games: by colour and cell, a bit for each game in
/// which the cell ends with that colour; and by game, white's margin.
#[pyfunction]
pub fn random_endings<'py>(state: &Bound<'py, PyAny>, seed: u64) -> PyResult<FinalBoards<'py>> {
    let AnyState::Tonga(start) = args::state("state", state)? else {
        return Err(wrong_type("state", "a state of Tonga", state));
    };
    let (py, cells, mut ends) = (state.py(), start.game().num_cells(), Box::<Playouts>::default());
    chosen_kernel()?.playouts(&[start], &mut search_rng(seed), &mut ends);
    let stones = [&ends.white[..cells], &ends.black[..cells]].concat().into_flattened();
    let [white, black] = &ends.scores;
    let margins =
        white.iter().zip(black).map(|(&white, &black)| i32::from(white) - i32::from(black));
    let stones = PyArray1::from_vec(py, stones).reshape([2, cells, ends.white[0].len()])?;
    Ok((stones, PyArray1::from_iter(py, margins)))
}
