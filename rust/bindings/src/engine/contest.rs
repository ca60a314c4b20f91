//! The score of a match.

use engine::contest::{Sets, Sprt};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::errors::out_of_memory;

#[pyclass(name = "Sets", module = "tonga_balls._native")]
pub struct PySets(Sets);

#[pymethods]
impl PySets {
    #[new]
    fn new(size: usize, sprt: Option<[f64; 2]>) -> Self {
        Self(Sets::new(size, sprt.map(Sprt::new)))
    }

    fn add(
        &mut self,
        half_points: PyReadonlyArray1<u8>,
        fingerprints: PyReadonlyArray1<u64>,
    ) -> PyResult<usize> {
        let used = self.0.add(half_points.as_slice()?, fingerprints.as_slice()?);
        used.map_err(|_| out_of_memory("so many games"))
    }

    #[getter]
    fn counts(&self) -> Vec<u64> {
        self.0.counts.clone()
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
