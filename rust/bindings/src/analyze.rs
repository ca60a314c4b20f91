//! The engine's side of `tonga_balls.analyze`, which has checked the arguments.

use engine::bots::{Limits, Playable};
use engine::kernel::Playouts;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use rules::dump::AnyState;
use rules::random::{Purpose, Rng};
use rules::{Action, Game, State};

use crate::bots::PyLimits;
use crate::errors::wrong_type;
use crate::simulate::chosen_kernel;
use crate::state::{read_state, with_state};
use crate::watch::watch;

/// Each action with its value and whether that is exact, and the ownership of each cell.
type Findings = (Vec<(Action, f64, bool)>, Vec<[f64; 2]>);

#[pyfunction]
pub fn analyze(state: &Bound<'_, PyAny>, limits: PyLimits, seed: u64) -> PyResult<Findings> {
    let (py, limits) = (state.py(), limits.try_into()?);
    with_state!(*read_state("state", state)?, |state| findings(py, state, limits, seed))
}

fn findings<S: State<Game: Playable>>(
    py: Python<'_>,
    state: &S,
    limits: Limits,
    seed: u64,
) -> PyResult<Findings> {
    let (kernel, mut rng) = (chosen_kernel()?, Rng::new(seed, 0, Purpose::Search));
    let analysis = watch(py, None, |control| {
        engine::bots::analyze::<S::Game>(state, &limits, kernel, control, &mut rng)
    })?
    .ok_or_else(|| PyMemoryError::new_err("there is not enough memory for a search tree"))?;
    let moves = analysis.moves.iter().map(|rated| (rated.action, rated.value, rated.exact));
    Ok((moves.collect(), analysis.ownership))
}

type Endings<'py> = (Bound<'py, PyArray3<u64>>, Bound<'py, PyArray1<i32>>);

/// For the benchmarks' ownership bot, 512 random games: by colour and cell, a bit for each game in
/// which the cell ends with that colour; and by game, white's margin.
#[pyfunction]
pub fn random_endings<'py>(state: &Bound<'py, PyAny>, seed: u64) -> PyResult<Endings<'py>> {
    let AnyState::Tonga(start) = *read_state("state", state)? else {
        return Err(wrong_type("state", "a state of Tonga", state));
    };
    let (py, cells, mut ends) = (state.py(), start.game().num_cells(), Box::<Playouts>::default());
    chosen_kernel()?.playouts(&[start], &mut Rng::new(seed, 0, Purpose::Search), &mut ends);
    let stones = [&ends.white[..cells], &ends.black[..cells]].concat().into_flattened();
    let [white, black] = &ends.scores;
    let margins =
        white.iter().zip(black).map(|(&white, &black)| i32::from(white) - i32::from(black));
    let stones = PyArray1::from_vec(py, stones).reshape([2, cells, ends.white[0].len()])?;
    Ok((stones, PyArray1::from_iter(py, margins)))
}
