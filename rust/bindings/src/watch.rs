//! Running long work away from the interpreter, while Ctrl-C and progress bars keep working.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use engine::control::Control;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(25);

/// Runs `work` on a thread of its own. Only the main thread sees signals, so this one waits,
/// checks for them, and calls `report` with the units done. If either raises, the work is stopped
/// and its result is dropped.
pub fn watch<T: Send>(
    py: Python<'_>,
    report: Option<&Py<PyAny>>,
    work: impl FnOnce(&Control) -> T + Send,
) -> PyResult<T> {
    let control = &Control::default();
    let poll = || {
        // Attaching fails only in a daemon thread while the interpreter shuts down.
        Python::try_attach(|py| {
            py.check_signals()?;
            report.map_or(Ok(()), |report| report.call1(py, (control.done(),)).map(drop))
        })
        .unwrap_or(Ok(()))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(1);
            let worker = thread::Builder::new()
                .spawn_scoped(scope, move || drop(sender.send(work(control))))
                .map_err(|error| {
                    PyMemoryError::new_err(format!("cannot start a thread: {error}"))
                })?;
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(value) => return Ok(value),
                    Err(RecvTimeoutError::Timeout) => poll().inspect_err(|_| control.stop())?,
                    Err(RecvTimeoutError::Disconnected) => {
                        std::panic::resume_unwind(worker.join().expect_err("it sent nothing"))
                    }
                }
            }
        })
    })
}

/// The cores that this process may use, with its affinity and its container's quota counted.
#[pyfunction]
pub fn usable_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
