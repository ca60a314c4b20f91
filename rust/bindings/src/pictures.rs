//! The package's own SVG in other forms.

use engine::runtime::memory::has_room;
use pictures::Drawing;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::engine::watch::run_to_end;
use crate::errors::out_of_memory;

/// Up to this scale, a picture takes a few hundredths of a second.
const BRIEF_SCALE: f32 = 2.0;

fn read(svg: &str) -> PyResult<Drawing> {
    Drawing::from_svg(svg).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// The same picture as nothing but paths.
#[pyfunction]
pub fn flatten(svg: &str) -> PyResult<String> {
    Ok(read(svg)?.to_flat_svg())
}

#[pyfunction]
pub fn rasterize<'py>(py: Python<'py>, svg: &str, scale: f32) -> PyResult<Bound<'py, PyBytes>> {
    let drawing = read(svg)?;
    if !has_room(drawing.png_bytes(scale)) {
        return Err(out_of_memory("a picture of this scale"));
    }
    let png = run_to_end(py, scale <= BRIEF_SCALE, move |control| {
        drawing.to_png(scale, || control.is_stopped())
    })??;
    PyBytes::new_with(py, png.len(), |bytes| {
        bytes.copy_from_slice(&png);
        Ok(())
    })
}
