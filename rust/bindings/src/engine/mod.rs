//! The engine's side of the package's functions, which have checked their arguments.

pub mod arrays;
pub mod batch;
pub mod contest;
pub mod label;
pub mod packing;
pub mod policy;
pub mod positions;
pub mod rounds;
pub mod search;
pub mod selfplay;
pub mod simulate;
pub mod solve;
pub mod training;
pub mod watch;

use engine::kernel::Kernel;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn chosen_kernel() -> PyResult<Kernel> {
    Kernel::chosen().map_err(|error| PyValueError::new_err(error.to_string()))
}

/// The name of the kernel in use: `"portable"`, `"avx2"` or `"avx512"`.
#[pyfunction]
pub fn kernel() -> PyResult<&'static str> {
    chosen_kernel().map(Kernel::name)
}

/// The cores that this process may use, with its affinity and its container's quota counted.
#[pyfunction]
pub fn usable_cores() -> usize {
    engine::runtime::usable_cores()
}
