//! Rust's errors as Python's exceptions, with the input that caused them.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use rules::error as rule;

pyo3::import_exception!(tonga_balls._errors, ParseError);
pyo3::import_exception!(tonga_balls._errors, IllegalMoveError);
pyo3::import_exception!(tonga_balls._errors, InvalidPositionError);

/// The input's `repr`, shortened if it is long.
pub fn shown(input: &Bound<'_, PyAny>) -> String {
    let module = input.py().import("tonga_balls._errors");
    let text = module.and_then(|module| module.call_method1("shown", (input,))?.extract());
    text.unwrap_or_else(|_| "the input".to_owned())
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
    ParseError::new_err(format!("cannot read the {kind} {}: {error}", shown(input)))
}

#[cold]
pub fn illegal(name: &str, error: rule::IllegalMove) -> PyErr {
    IllegalMoveError::new_err(format!("{name} is illegal: {error}"))
}

#[cold]
pub fn impossible(
    input: &Bound<'_, PyAny>,
    keywords: &[(&str, Option<&Bound<'_, PyAny>>)],
    error: rule::InvalidPosition,
) -> PyErr {
    let given = keywords.iter().filter_map(|&(name, value)| Some((name, shown(value?))));
    let given: String = given.map(|(name, value)| format!(" with {name}={value}")).collect();
    let input = shown(input);
    InvalidPositionError::new_err(format!("the position {input}{given} cannot occur: {error}"))
}
