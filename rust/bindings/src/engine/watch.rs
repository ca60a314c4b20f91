//! Long work that can be stopped, and that leaves signals, other threads and progress bars working.
//!
//! Every long call reads the stop token of its thread. Work that can pause runs on the caller's
//! thread, and calls [`poll_interrupts`] about every [`POLL_INTERVAL`].
//! Other work gets a thread from [`watch`].

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use engine::runtime::{Control, memory};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{cancelled, out_of_memory};
use crate::python;

pub const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A thread's stack, with room for the small allocations that it cannot do without.
const THREAD_BYTES: usize = 8 << 20;

/// Takes the number of games finished so far.
pub type Report<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Stops all work that runs under this token, or under a token created during that work.
#[pyclass(name = "StopToken", module = "tonga_balls._native", frozen)]
pub struct PyStopToken(Arc<Control>);

#[pymethods]
impl PyStopToken {
    #[new]
    fn new(py: Python<'_>) -> PyResult<Self> {
        Ok(Self(Arc::new(Control::under(token(py)?))))
    }

    fn stop(&self) {
        self.0.stop();
    }

    fn cancel(&self) {
        self.0.cancel();
    }

    #[getter]
    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }

    #[getter]
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    /// The best action so far.
    #[getter]
    fn best(&self) -> Option<u16> {
        self.0.suggestion()
    }
}

/// The stop token of the calling thread.
pub fn token(py: Python<'_>) -> PyResult<Option<Arc<Control>>> {
    let found = python::CURRENT_TOKEN.get(py)?.call0()?;
    Ok(found.cast::<PyStopToken>().ok().map(|token| Arc::clone(&token.get().0)))
}

pub fn check_stop(py: Python<'_>, token: Option<&Control>) -> PyResult<()> {
    if token.is_some_and(Control::is_stopped) { Err(cancelled(py)) } else { Ok(()) }
}

/// Lets signal handlers run, moves the progress bar, and fails if the work is to stop.
pub fn poll_interrupts(py: Python<'_>, report: Report, done: u64) -> PyResult<()> {
    python::check_signals(py)?;
    check_stop(py, token(py)?.as_deref())?;
    report.map_or(Ok(()), |report| python::call(report, (done,)).map(drop))
}

/// Runs `work` on a thread of its own, while this one polls for interrupts. An interrupt stops
/// the work, and is returned with the work's value. Progress is reported as `done` plus the work's count.
///
/// The thread is not scoped: a signal handler may fork, and the child could never join it.
pub fn watch<T: Send + 'static>(
    py: Python<'_>,
    (report, done): (Report, u64),
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<(T, PyResult<()>)> {
    let (process, caller) = (std::process::id(), thread::current());
    let shared = Arc::new((Control::under(token(py)?), AtomicBool::new(false)));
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
    let mut polled = Ok(());
    while polled.is_ok() && !is_finished.load(Ordering::Acquire) && !worker.is_finished() {
        py.detach(|| thread::park_timeout(POLL_INTERVAL));
        polled = poll_interrupts(py, report, done + control.done());
        if std::process::id() != process {
            std::mem::forget(worker);
            let message = "the process forked during this search, which goes on only in the parent";
            return polled.and(Err(PyRuntimeError::new_err(message)));
        }
    }
    let polled = polled.and_then(|()| check_stop(py, Some(control)));
    control.stop();
    let value =
        py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    // A signal that came meanwhile, such as a second Ctrl-C, would be raised before the caller had
    // kept the value.
    Ok((value, python::check_signals(py).and(polled)))
}

/// Watches work that fills `count` rows and returns how many are complete. Returns the rows, that number,
/// and the error that ended the work early, if one did.
pub fn watch_rows<T: Send + 'static>(
    py: Python<'_>,
    report: Report,
    (mut rows, count): (T, usize),
    fill: impl FnOnce(&Control, &mut T) -> usize + Send + 'static,
) -> PyResult<(T, usize, Option<PyErr>)> {
    let ((whole, rows), polled) =
        watch(py, (report, 0), move |control| (fill(control, &mut rows), rows))?;
    Ok((rows, whole, polled.err().or_else(|| (whole < count).then(|| out_of_memory("a search")))))
}

/// Runs a search, which after a stop returns the best that it has found.
///
/// The search gets its own thread only so that this one can handle signals. Brief work can let them
/// wait, and work under a token is stopped through that token.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    is_brief: bool,
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    let token = token(py)?;
    if token.is_none() && !is_brief {
        let (value, polled) = watch(py, (None, 0), work)?;
        return polled.map(|()| value);
    }
    let control = Control::under(token);
    let value = py.detach(|| work(&control));
    if control.is_cancelled() { Err(cancelled(py)) } else { Ok(value) }
}

/// Like [`run`], for work that has no result unless it finishes.
pub fn run_to_end<T: Send + 'static>(
    py: Python<'_>,
    is_brief: bool,
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    let value = run(py, is_brief, work)?;
    check_stop(py, token(py)?.as_deref()).map(|()| value)
}

/// Runs `work` on `count` items in parts of `size`, without the GIL, and polls for interrupts between parts.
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
        if first + size < count {
            poll_interrupts(py, None, 0)?;
        }
    }
    Ok(Ok(()))
}
