//! The tally of a pairing.

use engine::contest::{Sprt, Tally};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::errors::out_of_memory;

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
        added.map_err(|_| out_of_memory("so many games"))
    }

    fn score(&self) -> [f64; 3] {
        self.0.score()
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
