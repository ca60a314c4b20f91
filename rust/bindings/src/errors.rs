//! Rust's errors as Python's exceptions, with the input that caused them.

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use rules::error as rule;

use crate::python::{CANCELLED_ERROR, ILLEGAL_MOVE, INVALID_POSITION, PARSE_ERROR, SHOWN};

/// The input's `repr`, shortened if it is long.
pub fn shown(input: &Bound<'_, PyAny>) -> String {
    let text = SHOWN.call(input.py(), (input,)).and_then(|text| text.extract());
    text.unwrap_or_else(|_| "the input".to_owned())
}

#[cold]
pub fn cancelled(py: Python<'_>) -> PyErr {
    CANCELLED_ERROR.error(py, "the search was cancelled".to_owned())
}

#[cold]
pub fn out_of_memory(what: impl std::fmt::Display) -> PyErr {
    PyMemoryError::new_err(format!("there is not enough memory for {what}"))
}

#[cold]
pub fn wrong_type(name: &str, wanted: &str, input: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {wanted}, not {}", shown(input)))
}

#[cold]
pub fn wrong_value(name: &str, wanted: &str, input: &Bound<'_, PyAny>) -> PyErr {
    PyValueError::new_err(format!("{name} must be {wanted}, not {}", shown(input)))
}

/// `kind` says what the text should have been, such as "move".
#[cold]
pub fn unreadable(kind: &str, input: &Bound<'_, PyAny>, error: rule::ParseError) -> PyErr {
    PARSE_ERROR.error(input.py(), format!("cannot read the {kind} {}: {error}", shown(input)))
}

#[cold]
pub fn illegal(py: Python<'_>, name: &str, error: rule::IllegalMove) -> PyErr {
    let (message, cell) =
        (format!("{name} is illegal: {error}"), error.cell().map(|c| c.to_string()));
    ILLEGAL_MOVE
        .call(py, (message, error.code(), cell))
        .map_or_else(|error| error, PyErr::from_value)
}

#[cold]
pub fn impossible(
    input: &Bound<'_, PyAny>,
    keywords: &[(&str, Option<&Bound<'_, PyAny>>)],
    error: rule::InvalidPosition,
) -> PyErr {
    let given = keywords.iter().filter_map(|&(name, value)| Some((name, shown(value?))));
    let given: String = given.map(|(name, value)| format!(" with {name}={value}")).collect();
    let (py, input) = (input.py(), shown(input));
    INVALID_POSITION.error(py, format!("the position {input}{given} cannot occur: {error}"))
}
