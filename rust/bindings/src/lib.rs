//! The Python module `tonga_balls._native`: conversions only.

mod analyze;
mod args;
mod batch;
mod bots;
mod errors;
mod game;
mod game_kinds;
mod legal_moves;
mod moves;
mod progress;
mod raster;
mod selfplay;
mod simulate;
mod solver;
mod state;
mod state_kinds;
mod watch;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::PySequence;

    #[pymodule_export]
    use crate::analyze::{analyze, random_endings};
    #[pymodule_export]
    use crate::batch::PyBatch;
    #[pymodule_export]
    use crate::bots::PyBot;
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::game_kinds::{PyBalls, PyTonga};
    #[pymodule_export]
    use crate::legal_moves::LegalMoves;
    #[pymodule_export]
    use crate::moves::{PyBallsMove, PyMove, PyTongaMove};
    #[pymodule_export]
    use crate::progress::ProgressBar;
    #[pymodule_export]
    use crate::raster::rasterize;
    #[pymodule_export]
    use crate::selfplay::PySelfPlay;
    #[pymodule_export]
    use crate::simulate::{first_state, kernel, max_length, random_game, simulate};
    #[pymodule_export]
    use crate::solver::solve;
    #[pymodule_export]
    use crate::state::{PyState, dumps, loads, play_all};
    #[pymodule_export]
    use crate::state_kinds::{PyBallsState, PyTongaState};
    #[pymodule_export]
    use crate::watch::usable_cores;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn finish(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Pickles name `loads` by this, and must outlive any private module's name.
        for function in ["dumps", "loads", "kernel"] {
            module.getattr(function)?.setattr("__module__", "tonga_balls")?;
        }
        PySequence::register::<LegalMoves>(module.py())
    }
}
