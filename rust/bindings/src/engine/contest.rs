//! The tally of a pairing, and how its games begin.

use engine::contest::{self, Sprt, Tally};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rules::per_game;

use super::chosen_kernel;
use super::simulate::read_start;
use crate::classes::positions::reserved;
use crate::errors::out_of_memory;

#[pyfunction]
pub fn book_order(py: Python<'_>, length: usize, seed: u64) -> PyResult<Bound<'_, PyArray1<i64>>> {
    let order = py.detach(|| contest::book_order(length, seed));
    Ok(PyArray1::from_vec(py, order.map_err(|_| out_of_memory("the positions"))?))
}

#[pyfunction]
pub fn share_ended(start: &Bound<'_, PyAny>, actions: usize) -> PyResult<f64> {
    let kernel = chosen_kernel()?;
    Ok(per_game!(read_start(start)?, |start| contest::share_ended(kernel, start, actions)))
}

#[pyfunction]
pub fn wilson(rate: f64, trials: u64) -> [f64; 3] {
    contest::wilson(rate, trials)
}

/// The first bot's half points for each row of `winners`. Row 0 is game `first`.
#[pyfunction]
pub fn half_points<'py>(
    winners: PyReadonlyArray2<'py, bool>,
    seatings: Vec<Vec<u8>>,
    first: usize,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let games = winners.as_slice()?.chunks(seatings[0].len());
    let (mut points, seated) = (reserved(games.len())?, seatings.iter().cycle());
    let games = seated.skip(first % seatings.len()).zip(games);
    points.extend(games.map(|(bots, winners)| contest::half_points(bots, winners)));
    Ok(PyArray1::from_vec(winners.py(), points))
}

#[pyclass(name = "Tally", module = "tonga_balls._native")]
pub struct PyTally(Tally);

#[pymethods]
impl PyTally {
    #[new]
    fn new(seatings: usize, sprt: Option<[f64; 2]>) -> Self {
        Self(Tally::new(seatings, sprt.map(Sprt::new)))
    }

    fn add(
        &mut self,
        half_points: PyReadonlyArray1<u8>,
        fingerprints: PyReadonlyArray1<u64>,
    ) -> PyResult<()> {
        let added = self.0.add(half_points.as_slice()?, fingerprints.as_slice()?);
        added.map_err(|_| out_of_memory("the games"))
    }

    fn score(&self) -> [f64; 3] {
        self.0.score()
    }

    fn elo(&self) -> [f64; 3] {
        self.0.elo()
    }

    #[getter]
    fn results(&self) -> [u64; 3] {
        self.0.results
    }

    #[getter]
    fn distinct_rotations(&self) -> usize {
        self.0.distinct_rotations()
    }

    #[getter]
    fn llr(&self) -> Option<f64> {
        self.0.sprt.as_ref().map(|sprt| sprt.llr)
    }

    #[getter]
    fn verdict(&self) -> Option<bool> {
        self.0.sprt.as_ref()?.verdict()
    }
}
