//! `Positions` as rows of bytes, and back.

use std::ops::Range;
use std::sync::Arc;

use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rules::error::InvalidPosition;
use rules::packed::Packing;
use words::Refusal;

use crate::classes::positions::{States, check_count, reserved};
use crate::errors::raised;
use crate::python::{self, CHECKED_BYTES};

/// States processed between signal checks: a few milliseconds of work.
const PART: usize = 65_536;

/// Unlike other long work this reads no stop token: a call that was stopped may still save its results.
fn in_parts<E: Send>(
    py: Python<'_>,
    count: usize,
    mut work: impl FnMut(Range<usize>) -> Result<(), E> + Send,
) -> PyResult<Result<(), E>> {
    let mut first = 0;
    while count - first > PART {
        if let Err(error) = py.detach(|| work(first..first + PART)) {
            return Ok(Err(error));
        }
        python::check_signals(py)?;
        first += PART;
    }
    Ok(work(first..count))
}

/// All rows, one after another.
pub fn pack<G: Packing>(py: Python<'_>, States { game, all }: &States<G>) -> PyResult<Vec<u8>> {
    let width = game.packed_len();
    let mut bytes = reserved(all.len() * width)?;
    let Ok(()) = in_parts::<std::convert::Infallible>(py, all.len(), |part| {
        bytes.resize(part.end * width, 0);
        let rows = bytes[part.start * width..].chunks_exact_mut(width);
        all[part].iter().zip(rows).for_each(|(state, row)| game.pack(state, row));
        Ok(())
    })?;
    Ok(bytes)
}

/// From an array of rows, or from their `bytes`.
pub fn unpack<G: Packing>(game: G, given: &Bound<'_, PyAny>) -> PyResult<States<G>> {
    let (py, width) = (given.py(), game.packed_len());
    let array: PyReadonlyArray2<u8>;
    let bytes = match given.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes(),
        Err(_) => {
            array = CHECKED_BYTES.call(py, (given, width))?.extract()?;
            array.as_slice()?
        }
    };
    if !bytes.len().is_multiple_of(width) {
        return Err(PyValueError::new_err(format!(
            "packed positions of these rules take {width} bytes each, so {} bytes are no whole rows",
            bytes.len()
        )));
    }
    let count = bytes.len() / width;
    check_count(count)?;
    let mut all = reserved(count)?;
    let unpacked = in_parts::<InvalidPosition>(py, count, |part| {
        for row in bytes[part.start * width..part.end * width].chunks_exact(width) {
            all.push(game.unpack(row)?);
        }
        Ok(())
    })?;
    match unpacked {
        Ok(()) => Ok(States { game, all: Arc::new(all) }),
        Err(error) => Err(raised(py, Refusal::impossible(format!("in row {}", all.len()), error))),
    }
}
