//! Actions from a rate for each, as `bots.Policy` and `Batch.sample` take them.

use engine::batch::WAIT;
use engine::search::policy::{self, NotANumber, Rate};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rules::{Game, State, per_game};

use super::chosen_kernel;
use super::positions::{PART, each_part};
use crate::classes::positions::{PyPositions, States, reserved};

#[derive(FromPyObject)]
pub enum Floats<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

/// Says which number of the array `name` is NaN, and for which move.
pub fn describe_nan(name: &str, states: &[impl State], nan: NotANumber) -> String {
    let NotANumber { row, action } = nan;
    let mv = states[row].move_of(action).expect("the action is legal");
    format!("{name} must be numbers, but {name}[{row}, {action}] is NaN, for the legal move {mv}")
}

/// An action for each position from its row of rates. The error for a NaN has its row in the
/// attribute that `_search/policy.py` reads.
#[pyfunction]
pub fn pick<'py>(
    positions: &PyPositions,
    rates: Floats<'py>,
    temperature: f64,
    seeds: PyReadonlyArray1<'py, u64>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    fn from<G: Game, R: Rate>(
        py: Python<'_>,
        States { game, all }: &States<G>,
        (rates, temperature): (&[R], f64),
        seeds: &[u64],
    ) -> PyResult<Vec<i64>> {
        let (kernel, mut actions) = (chosen_kernel()?, reserved(all.len())?);
        let mut refused = None;
        each_part(py, (all.len(), PART), &mut |part| {
            let (first, seeds) = (part.start, seeds[part.clone()].iter().copied());
            let rates = (&rates[first * game.num_actions()..], temperature);
            let picked = policy::pick(kernel, &all[part], rates, seeds, |draw| {
                actions.push(draw.map_or(WAIT, |draw| draw.action.into()));
            });
            refused = refused.or(picked.err().map(|nan| nan.counted_from(first)));
        })?;
        let Some(nan) = refused else { return Ok(actions) };
        let error =
            PyValueError::new_err(format!("the policy's {}", describe_nan("rates", all, nan)));
        error.value(py).setattr("_tonga_balls_row", nan.row)?;
        Err(error)
    }
    let (py, seeds) = (seeds.py(), seeds.as_slice()?);
    let actions = per_game!(&positions.0, |states| match rates {
        Floats::Single(rates) => from(py, states, (rates.as_slice()?, temperature), seeds),
        Floats::Double(rates) => from(py, states, (rates.as_slice()?, temperature), seeds),
    });
    Ok(PyArray1::from_vec(py, actions?))
}
