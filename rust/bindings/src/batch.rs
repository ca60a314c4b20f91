//! The engine's side of `tonga_balls.Batch`, which has checked the arguments.

use std::sync::{Mutex, MutexGuard, PoisonError};

use engine::batch::{Arrays, Batch, Refused, Streams};
use engine::control::Control;
use numpy::{PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray4};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rules::State;
use rules::balls::Balls;
use rules::dump::AnyState;
use rules::tonga::Tonga;

use crate::errors::{illegal, shown, wrong_value};
use crate::simulate::chosen_kernel;
use crate::state::{new_state, read_state};
use crate::watch::watch;

/// Work on fewer games than this ends too soon for Ctrl-C to matter, or to repay a thread.
const WATCHED_GAMES: usize = 16_384;

enum AnyBatch {
    Tonga(Batch<Tonga>),
    Balls(Batch<Balls>),
}

macro_rules! with_batch {
    ($any:expr, |$batch:ident| $body:expr) => {
        match &mut *$any {
            AnyBatch::Tonga($batch) => $body,
            AnyBatch::Balls($batch) => $body,
        }
    };
}

/// Observations, masks as bytes, the seats to move, `done` and rewards.
#[derive(FromPyObject)]
pub struct StepArrays<'py>(
    PyReadwriteArray4<'py, i8>,
    PyReadwriteArray2<'py, i8>,
    PyReadwriteArray1<'py, i32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray2<'py, f32>,
);

impl StepArrays<'_> {
    fn slices(&mut self) -> PyResult<Arrays<'_>> {
        Ok(Arrays {
            observations: self.0.as_slice_mut()?,
            masks: self.1.as_slice_mut()?,
            to_move: self.2.as_slice_mut()?,
            done: self.3.as_slice_mut()?,
            rewards: self.4.as_slice_mut()?,
        })
    }
}

#[pyclass(name = "EngineBatch", module = "tonga_balls._native", frozen)]
pub struct PyBatch {
    games: usize,
    batch: Mutex<AnyBatch>,
}

impl PyBatch {
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, AnyBatch> {
        self.batch.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
        if self.games < WATCHED_GAMES {
            Ok(py.detach(|| work(&Control::default())))
        } else {
            watch(py, None, work)
        }
    }
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(
        filler: &Bound<'_, PyAny>,
        games: usize,
        threads: usize,
        autoreset: bool,
        streams: (u64, u64, u64),
    ) -> PyResult<Self> {
        let (kernel, (seed, deals, draws)) = (chosen_kernel()?, streams);
        let streams = Streams { seed, deals, draws };
        let state = *read_state("filler", filler)?;
        let batch = filler.py().detach(|| match state {
            AnyState::Tonga(state) => {
                Batch::new(state, games, kernel, threads, autoreset, streams).map(AnyBatch::Tonga)
            }
            AnyState::Balls(state) => {
                Batch::new(state, games, kernel, threads, autoreset, streams).map(AnyBatch::Balls)
            }
        });
        let lack = |_| PyMemoryError::new_err(format!("there is no memory for {games} games"));
        Ok(Self { games, batch: Mutex::new(batch.map_err(lack)?) })
    }

    fn streams(&self, py: Python<'_>) -> (u64, u64, u64) {
        let Streams { seed, deals, draws } = with_batch!(self.lock(py), |batch| batch.streams());
        (seed, deals, draws)
    }

    fn get<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        let state: AnyState = with_batch!(self.lock(py), |batch| batch.states()[index].into());
        new_state(py, state)
    }

    fn set(&self, index: usize, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let given = *read_state("a batch's item", state)?;
        match (&mut *self.lock(state.py()), given) {
            (AnyBatch::Tonga(batch), AnyState::Tonga(given)) if given.game() == batch.game() => {
                batch.states()[index] = given;
            }
            (AnyBatch::Balls(batch), AnyState::Balls(given)) if given.game() == batch.game() => {
                batch.states()[index] = given;
            }
            _ => {
                let wanted = "the batch's own, options included";
                return Err(wrong_value("a state's game", wanted, &state.getattr("game")?));
            }
        }
        Ok(())
    }

    fn reset(
        &self,
        py: Python<'_>,
        seed: Option<u64>,
        mut out: Option<StepArrays>,
    ) -> PyResult<()> {
        let out = out.as_mut().map(StepArrays::slices).transpose()?;
        with_batch!(self.lock(py), |batch| {
            let prepared = self.run(py, |control| batch.reset(seed, out, control))?;
            batch.commit(prepared);
        });
        Ok(())
    }

    /// `given` holds the actions as the caller wrote them, for an error to quote.
    fn step(
        &self,
        actions: PyReadonlyArray1<i64>,
        given: &Bound<'_, PyAny>,
        mut out: StepArrays,
    ) -> PyResult<()> {
        let (py, actions, out) = (given.py(), actions.as_slice()?, out.slices()?);
        let result = with_batch!(self.lock(py), |batch| {
            let prepared = self.run(py, |control| batch.step(actions, out, control))?;
            prepared.map(|prepared| batch.commit(prepared))
        });
        result.or_else(|Refused(index, why)| {
            let action = shown(&given.call_method1("item", (index,))?);
            Err(illegal(&format!("the action {action} at index {index} of the batch"), why))
        })
    }

    fn random_actions(&self, mut out: PyReadwriteArray1<i64>) -> PyResult<()> {
        let (py, out) = (out.py(), out.as_slice_mut()?);
        with_batch!(self.lock(py), |batch| {
            let streams = self.run(py, |control| batch.random_actions(out, control))?;
            batch.set_streams(streams);
        });
        Ok(())
    }
}
