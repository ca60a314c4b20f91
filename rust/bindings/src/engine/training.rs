//! What `make train` needs beyond the public API.

use engine::{balls, tonga};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use rules::{Game, PerGame};

use super::chosen_kernel;
use super::positions::rows;
use crate::classes::positions::{PyPositions, States};

/// A row for each position, of what its game's network sees.
#[pyfunction]
pub fn network_inputs<'py>(
    py: Python<'py>,
    positions: &PyPositions,
) -> PyResult<Bound<'py, PyArray2<i16>>> {
    let kernel = chosen_kernel()?;
    let (width, values) = match &positions.0 {
        PerGame::Tonga(States { game, all }) => {
            let width = tonga::expert::inputs::row_length(game.num_cells());
            let write =
                |states: &[_], out: &mut _| tonga::expert::inputs::rows(kernel, states, out);
            (width, rows(py, all, width, write)?)
        }
        PerGame::Balls(States { all, .. }) => {
            let width = balls::expert::network::ROW_LENGTH;
            (width, rows(py, all, width, balls::expert::network::rows)?)
        }
    };
    let count = values.len() / width;
    PyArray1::from_vec(py, values).reshape([count, width])
}
