//! All that Rust looks up in Python, and the only place from which it runs Python code.
//!
//! While Python exits, it ends a daemon thread wherever that thread next waits for the interpreter,
//! by unwinding its stack. Unwinding through a Rust frame aborts the process. So bots, evaluators
//! and other users' code are called from the Python package, never from here. What cannot be moved
//! there, such as an argument's `__index__` or `__repr__`, goes through [`call`].
//!
//! No lock may be held during any of these calls: they can run a signal handler, or fork.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::hint::black_box;
use std::mem::{forget, transmute};
use std::sync::OnceLock;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyStopIteration;
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

/// Parks its thread forever when dropped, which happens only if Python ends the thread. Python
/// itself parks such threads from 3.14 on.
struct Park;

impl Drop for Park {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

fn guarded<T>(call: impl FnOnce() -> T) -> T {
    let park = Park;
    let result = call();
    forget(park);
    result
}

/// `function(*arguments)`.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Bound<'py, PyAny>> {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    let (py, arguments) = (function.py(), arguments.into_pyobject(function.py())?);
    // SAFETY: the two types differ only in saying that the function may unwind, which it may. Both
    // objects are alive, the thread is attached, and the result is a new reference or null.
    unsafe {
        let call = black_box(transmute::<Declared, Unwinding>(ffi::PyObject_CallObject));
        Bound::from_owned_ptr_or_err(py, guarded(|| call(function.as_ptr(), arguments.as_ptr())))
    }
}

/// Runs the handlers of any signals that have come, and from Python 3.12 on the garbage collector.
pub fn check_signals(py: Python<'_>) -> PyResult<()> {
    type Declared = unsafe extern "C" fn() -> c_int;
    type Unwinding = unsafe extern "C-unwind" fn() -> c_int;
    // SAFETY: as in `call`.
    let status = unsafe {
        let check = black_box(transmute::<Declared, Unwinding>(ffi::PyErr_CheckSignals));
        guarded(|| check())
    };
    if status == 0 { Ok(()) } else { Err(PyErr::fetch(py)) }
}

/// The items of any iterable.
pub fn items<'py>(
    iterable: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let py = iterable.py();
    let is_plain =
        iterable.is_exact_instance_of::<PyList>() || iterable.is_exact_instance_of::<PyTuple>();
    let mut iterator =
        if is_plain { iterable.try_iter()? } else { ITER.call(py, (iterable,))?.cast_into()? };
    Ok(std::iter::from_fn(move || {
        if is_plain {
            return iterator.next();
        }
        match NEXT.call(py, (&iterator,)) {
            Err(error) if error.is_instance_of::<PyStopIteration>(py) => None,
            item => Some(item),
        }
    }))
}

/// A module's attribute, which is imported when it is first used.
pub struct Name(&'static str, &'static str, OnceLock<Py<PyAny>>);

impl Name {
    pub fn get<'py>(&'static self, py: Python<'py>) -> PyResult<&'py Bound<'py, PyAny>> {
        let Self(module, name, found) = self;
        if let Some(found) = found.get() {
            return Ok(found.bind(py));
        }
        // Looked up before the cell is locked, since an import runs Python code.
        let value = IMPORT_MODULE.call(py, (*module,))?.getattr(*name)?;
        Ok(found.get_or_init(|| value.unbind()).bind(py))
    }

    pub fn call<'py>(
        &'static self,
        py: Python<'py>,
        arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
    ) -> PyResult<Bound<'py, PyAny>> {
        call(self.get(py)?, arguments)
    }

    /// An exception of this class.
    pub fn error(&'static self, py: Python<'_>, message: String) -> PyErr {
        self.call(py, (message,)).map_or_else(|error| error, PyErr::from_value)
    }
}

macro_rules! names {
    ($($module:literal { $($static:ident: $name:literal),* })*) => {
        $($(pub static $static: Name = Name($module, $name, OnceLock::new());)*)*
    };
}

names! {
    "builtins" { FORMAT: "format", ITER: "iter", LIST: "list", NEXT: "next" }
    "concurrent.futures" { CANCELLED_ERROR: "CancelledError" }
    "copyreg" { NEW_OBJECT: "__newobj_ex__" }
    "importlib" { IMPORT_MODULE: "import_module" }
    "operator" { EQUALS: "eq", INDEX: "index" }
    "os" { URANDOM: "urandom" }
    "time" { STRFTIME: "strftime" }
    "tonga_balls._core.arguments" {
        CHECKED_ACTIONS: "checked_actions",
        CHECKED_BYTES: "checked_bytes",
        PLACES: "checked_places"
    }
    "tonga_balls._core.errors" {
        ILLEGAL_MOVE: "IllegalMoveError",
        INVALID_POSITION: "InvalidPositionError",
        PARSE_ERROR: "ParseError",
        SHOWN: "shown"
    }
    "tonga_balls._core.stopping" { CURRENT_TOKEN: "current_token" }
    "tonga_balls._core.values" { OUTCOME: "Outcome", PREVIEW: "Preview" }
    "tonga_balls._native" { LOADS: "loads" }
}

/// Triggers lazy imports while the module loads. Later they would run outside [`call`]'s guard.
pub fn prepare(py: Python<'_>) -> PyResult<()> {
    let import_module = py.import(IMPORT_MODULE.0)?.getattr(IMPORT_MODULE.1)?;
    IMPORT_MODULE.2.get_or_init(|| import_module.unbind());
    // The `numpy` crate imports NumPy for its first array, and again for its first borrow.
    call(IMPORT_MODULE.get(py)?, ("numpy",))?;
    PyArray1::from_vec(py, vec![0u8]).try_readonly()?;
    Ok(())
}
