//! Reading and writing records. Python opens the files, and decodes their bytes.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use records::{Reader, Then, Writer};

use super::record::PyRecord;
use crate::args;
use crate::errors::{raised, raised_after};

#[pyclass(name = "RecordReader", module = "tonga_balls._native")]
pub struct PyReader {
    reader: Reader,
    /// The prefix of each error message, which names the file.
    place: String,
    after_piece: Then,
}

#[pymethods]
impl PyReader {
    #[new]
    fn new(place: &Bound<'_, PyString>, is_pipe: bool) -> Self {
        let after_piece = if is_pipe { Then::Wait } else { Then::More };
        Self { reader: Reader::default(), place: place.to_string_lossy().into_owned(), after_piece }
    }

    /// Each game that the piece completes, or its exception. `None` is the end of the file.
    fn feed<'py>(
        &mut self,
        py: Python<'py>,
        piece: Option<&[u8]>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let then = if piece.is_some() { self.after_piece } else { Then::End };
        let games =
            self.reader.feed(piece.unwrap_or_default(), then).into_iter().map(|game| match game {
                Ok(record) => Ok(Bound::new(py, PyRecord::from(record))?.into_any()),
                Err(refusal) => Ok(raised_after(py, &self.place, refusal)
                    .into_value(py)
                    .into_bound(py)
                    .into_any()),
            });
        games.collect()
    }
}

#[pyclass(name = "RecordWriter", module = "tonga_balls._native")]
pub struct PyWriter(Writer);

#[pymethods]
impl PyWriter {
    #[new]
    fn new(format: &Bound<'_, PyAny>) -> PyResult<Self> {
        let named = args::text("format", format)?.parse();
        named
            .map(|format| Self(Writer::new(format)))
            .map_err(|refusal| raised(format.py(), refusal))
    }

    fn write(&mut self, py: Python<'_>, record: &PyRecord, index: usize) -> PyResult<String> {
        let written = self.0.write(&record.record);
        written.map_err(|refusal| raised(py, refusal.at(format!("records[{index}]"))))
    }

    fn finish(&mut self) -> String {
        self.0.finish()
    }
}

#[pyfunction]
pub fn read_head_start<'py>(text: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let points = records::read_head_start(&args::text("head_start", text)?);
    let points = points.map_err(|refusal| raised(text.py(), refusal))?;
    points.map(|points| PyTuple::new(text.py(), points)).transpose()
}
