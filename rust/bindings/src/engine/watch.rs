//! Long work that leaves signals, other threads and progress bars working.
//!
//! Work that can pause runs on the caller's thread, and calls [`attend`] about every [`PAUSE`]. A
//! search cannot pause, so [`watch`] gives it a thread.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use engine::runtime::{Control, memory};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::out_of_memory;
use crate::python;

pub const PAUSE: Duration = Duration::from_millis(40);

/// A thread's stack, with room for the small allocations that it cannot do without.
const THREAD_BYTES: usize = 8 << 20;

/// Takes the number of games finished so far.
pub type Report<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Lets signal handlers run, and moves the progress bar.
pub fn attend(py: Python<'_>, report: Report, done: u64) -> PyResult<()> {
    python::check_signals(py)?;
    report.map_or(Ok(()), |report| python::call(report, (done,)).map(drop))
}

/// Runs `work` on a thread of its own, while this one attends. If that raises, the work is stopped
/// and its result is dropped. The work's count of games is reported on top of `done`.
///
/// The thread is not scoped: a signal handler may fork, and the child could never join it.
pub fn watch<T: Send + 'static>(
    py: Python<'_>,
    (report, done): (Report, u64),
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    let (process, caller) = (std::process::id(), thread::current());
    let shared = Arc::new((Control::default(), AtomicBool::new(false)));
    let (control, is_finished) = &*shared;
    let theirs = Arc::clone(&shared);
    let run = move || {
        let value = work(&theirs.0);
        theirs.1.store(true, Ordering::Release);
        caller.unpark();
        value
    };
    let worker = memory::has_room(THREAD_BYTES).then(|| thread::Builder::new().spawn(run).ok());
    let worker = worker.flatten().ok_or_else(|| out_of_memory("a thread"))?;
    let mut attended = Ok(());
    while attended.is_ok() && !is_finished.load(Ordering::Acquire) && !worker.is_finished() {
        py.detach(|| thread::park_timeout(PAUSE));
        attended = attend(py, report, done + control.done());
        if std::process::id() != process {
            std::mem::forget(worker);
            let message = "the process forked during this search, which goes on only in the parent";
            return attended.and(Err(PyRuntimeError::new_err(message)));
        }
    }
    control.stop();
    let value =
        py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    attended.map(|()| value)
}

/// Ends a search from another thread. The search then returns the best that it has found.
#[pyclass(name = "Stop", module = "tonga_balls._native", frozen)]
#[derive(Default)]
pub struct PyStop(pub Control);

#[pymethods]
impl PyStop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.stop();
    }

    /// The best action so far.
    fn best(&self) -> Option<u16> {
        self.0.suggestion()
    }
}

/// Runs work that cannot pause. Work that is brief, or that the caller can stop, needs no thread.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    is_brief: bool,
    stop: Option<&PyStop>,
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    match stop {
        Some(PyStop(control)) => Ok(py.detach(|| work(control))),
        None if is_brief => Ok(py.detach(|| work(&Control::default()))),
        None => watch(py, (None, 0), work),
    }
}

/// Runs `work` on each `size` of `count` items in turn, away from the interpreter, with signals
/// between.
pub fn in_parts<E: Send>(
    py: Python<'_>,
    count: usize,
    size: usize,
    mut work: impl FnMut(Range<usize>) -> Result<(), E> + Send,
) -> PyResult<Result<(), E>> {
    for first in (0..count).step_by(size) {
        if let Err(error) = py.detach(|| work(first..count.min(first + size))) {
            return Ok(Err(error));
        }
        python::check_signals(py)?;
    }
    Ok(Ok(()))
}
