//! Checks of arguments, with messages that name the argument and its value. The Python package uses
//! these too.

use std::borrow::Cow;
use std::convert::Infallible;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};
use rules::AnyState;
use rules::error::{MAX_TEXT, ParseError};
use rules::grid::{Cell, Symmetry};

use crate::classes::state::PyState;
use crate::errors::{unreadable, wrong_type, wrong_value};
use crate::python::{FORMAT, INDEX, URANDOM};

/// An argument with a default. Unlike an `Option`, it does not take `None` to mean that default.
pub struct Given<'py>(pub Option<Bound<'py, PyAny>>);

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = Infallible;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Self(Some(object.to_owned())))
    }
}

impl<'py> Given<'py> {
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str, &Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.0.as_ref().map(|value| read(name, value)).transpose()
    }
}

#[inline(always)]
pub fn small_int(value: &Bound<'_, PyAny>) -> Option<i64> {
    value.cast_exact::<PyInt>().ok()?.extract().ok()
}

/// `None` if the value is a bool or not an integer. A huge integer becomes `i128::MAX`.
#[inline(always)]
pub fn integer(value: &Bound<'_, PyAny>) -> PyResult<Option<i128>> {
    match small_int(value) {
        Some(number) => Ok(Some(number.into())),
        None => integer_like(value),
    }
}

fn integer_like(value: &Bound<'_, PyAny>) -> PyResult<Option<i128>> {
    // NumPy 1 lets its own bools pass for integers too.
    if value.extract::<bool>().is_ok() {
        return Ok(None);
    }
    match INDEX.call(value.py(), (value,)) {
        Ok(int) => Ok(Some(int.extract().unwrap_or(i128::MAX))),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Ok(None),
        Err(error) => Err(error),
    }
}

fn any_integer(name: &str, value: &Bound<'_, PyAny>) -> PyResult<i128> {
    integer(value)?.ok_or_else(|| wrong_type(name, "an integer", value))
}

/// For an option whose range the rules check. A negative or huge integer becomes `usize::MAX`.
pub fn whole(name: &str, value: &Bound<'_, PyAny>) -> PyResult<usize> {
    Ok(any_integer(name, value)?.try_into().unwrap_or(usize::MAX))
}

/// The value as an `int` from `low` to `high`. NumPy's integers count, and bools do not.
#[pyfunction(name = "integer")]
pub fn integer_between(
    name: &str,
    value: &Bound<'_, PyAny>,
    low: i128,
    high: i128,
) -> PyResult<i128> {
    let (py, number) = (value.py(), any_integer(name, value)?);
    if (low..=high).contains(&number) {
        return Ok(number);
    }
    let (low, high) = (FORMAT.call(py, (low, ","))?, FORMAT.call(py, (high, ","))?);
    Err(wrong_value(name, &format!("from {low} to {high}"), &INDEX.call(py, (value,))?))
}

/// The items, or `None` if the value is not a sequence. Reads at most `max_length + 1` items, so
/// that the caller can refuse even an endless iterable.
pub fn short_sequence<'py>(
    value: &Bound<'py, PyAny>,
    max_length: usize,
) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let has_no_order = value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>();
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    let items = crate::python::items(value).ok().filter(|_| !has_no_order && !is_text);
    items.map(|items| items.take(max_length + 1).collect()).transpose()
}

pub fn seat(value: &Bound<'_, PyAny>, players: usize) -> PyResult<usize> {
    Ok(integer_between("seat", value, 0, players as i128 - 1)? as usize)
}

pub fn symmetry(k: &Bound<'_, PyAny>) -> PyResult<Symmetry> {
    Ok(Symmetry::TURNS[integer_between("k", k, 0, Symmetry::COUNT as i128 - 1)? as usize])
}

/// Resolves a possibly negative index into `count` items, or gives `None` if it is out of range.
/// `wanted` describes the valid types, for the error.
pub fn place(index: &Bound<'_, PyAny>, count: usize, wanted: &str) -> PyResult<Option<usize>> {
    let number = integer(index)?
        .or_else(|| index.extract::<bool>().ok().map(Into::into))
        .ok_or_else(|| wrong_type("an index", wanted, index))?;
    let place = if number < 0 { number + count as i128 } else { number };
    Ok(usize::try_from(place).ok().filter(|&place| place < count))
}

/// The indices that a slice selects from `count` items.
pub fn places(
    slice: &Bound<'_, PyAny>,
    count: usize,
) -> PyResult<impl ExactSizeIterator<Item = usize> + use<>> {
    let bounds = crate::python::call(&slice.getattr("indices")?, (count,))?;
    let (start, stop, step): (isize, isize, Bound<'_, PyAny>) = bounds.extract()?;
    let step: isize = step.extract().unwrap_or(if step.lt(0)? { -isize::MAX } else { isize::MAX });
    let length = (((stop - start) * step.signum()).max(0) as usize).div_ceil(step.unsigned_abs());
    Ok((0..length).map(move |number| (start + number as isize * step) as usize))
}

#[pyfunction]
pub fn flag(name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(name, "True or False", value))
}

/// The seed, or for `None` a fresh one below 2⁵³, which survives JSON and SQL.
#[pyfunction]
pub fn seed_or_fresh(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    match seed {
        Some(seed) => Ok(integer_between("seed", seed, 0, u64::MAX.into())? as u64),
        None => Ok(u64::from_le_bytes(URANDOM.call(py, (8,))?.extract()?) >> 11),
    }
}

pub fn state(name: &str, value: &Bound<'_, PyAny>) -> PyResult<AnyState> {
    let state = value.cast::<PyState>();
    Ok(state.map_err(|_| wrong_type(name, "a State, such as game.start()", value))?.get().state())
}

/// The value, if it is a state.
#[pyfunction]
pub fn checked_state<'py>(name: &str, value: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    state(name, &value)?;
    Ok(value)
}

/// Text for a parser. Text past the limit is refused before it is copied.
#[inline]
pub fn text<'a>(kind: &str, value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(kind, "a string", value))?;
    if text.is_exact_instance_of::<PyString>() && value.len()? > MAX_TEXT {
        return Err(unreadable(kind, value, ParseError::TooLong));
    }
    Ok(text.to_string_lossy())
}

#[inline]
pub fn parsed<T: std::str::FromStr<Err = ParseError>>(
    kind: &str,
    value: &Bound<'_, PyAny>,
) -> PyResult<T> {
    text(kind, value)?.parse().map_err(|error| unreadable(kind, value, error))
}

/// The number of a cell that is given by name.
pub fn cell(name: &Bound<'_, PyAny>, size: usize) -> PyResult<usize> {
    let index = parsed::<Cell>("cell", name)?.index(size);
    index.ok_or_else(|| unreadable("cell", name, ParseError::NoSuchCell(size)))
}

/// The argument `lang`.
#[derive(Clone, Copy, Default)]
pub struct Lang(pub words::Language);

impl FromPyObject<'_, '_> for Lang {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let named = words::Language::named(&text("lang", &value)?);
        named.map(Self).map_err(|refusal| crate::errors::raised(value.py(), refusal))
    }
}
