//! Rust's errors as Python's exceptions, with the input that caused them.

use api::Failure;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use rules::error as rule;
use words::{Refusal, RefusalKind};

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

/// For an index past `count` items.
#[cold]
pub fn no_such(noun: &str, index: &Bound<'_, PyAny>, count: usize) -> PyErr {
    PyIndexError::new_err(format!("there is no {noun} {} among {count}", shown(index)))
}

/// The refusal as a Python exception, whose class depends on the refusal's kind.
#[cold]
pub fn raised(py: Python<'_>, refusal: Refusal) -> PyErr {
    raised_after(py, "", refusal)
}

/// Like [`raised`], with `place` in front of the message.
pub fn raised_after(py: Python<'_>, place: &str, refusal: Refusal) -> PyErr {
    let message = format!("{place}{refusal}");
    match refusal.kind {
        RefusalKind::Parse => PARSE_ERROR.error(py, message),
        RefusalKind::InvalidPosition => INVALID_POSITION.error(py, message),
        RefusalKind::Invalid => PyValueError::new_err(message),
        RefusalKind::IllegalMove(error) => ILLEGAL_MOVE
            .call(py, (message, error.code(), error.cell().map(|cell| cell.to_string())))
            .map_or_else(|error| error, PyErr::from_value),
    }
}

#[cold]
pub fn failed(py: Python<'_>, failure: Failure) -> PyErr {
    match failure {
        Failure::Refused(refusal) => raised(py, refusal),
        Failure::Stopped => cancelled(py),
        Failure::OutOfMemory => PyMemoryError::new_err(failure.to_string()),
    }
}

/// `kind` says what the text should have been, such as "move".
#[cold]
pub fn unreadable(kind: &str, input: &Bound<'_, PyAny>, error: rule::ParseError) -> PyErr {
    raised(input.py(), Refusal::unreadable(kind, shown(input), error))
}

/// `which` follows the words "the action".
#[cold]
pub fn illegal_action(py: Python<'_>, which: String, error: rule::IllegalMove) -> PyErr {
    raised(py, Refusal::illegal_action(which, error))
}

#[cold]
pub fn impossible(
    input: &Bound<'_, PyAny>,
    keywords: &[(&str, Option<&Bound<'_, PyAny>>)],
    error: rule::InvalidPosition,
) -> PyErr {
    let given = keywords.iter().filter_map(|&(name, value)| Some((name, shown(value?))));
    let given: String = given.map(|(name, value)| format!(" with {name}={value}")).collect();
    raised(input.py(), Refusal::impossible(shown(input) + &given, error))
}
