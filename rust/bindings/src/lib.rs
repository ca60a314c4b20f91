//! The Python module `tonga_balls._native`. It checks arguments, converts values, and runs long
//! calls so that Python can interrupt them. The rules and the searches are in the other crates.
//!
//! `classes` has the public classes. `engine` and `game` have the private functions and classes
//! that the Python package calls.

mod args;
mod classes;
mod engine;
mod errors;
mod game;
mod python;

// Every class that users can share is frozen, and `Batch` has a lock of its own.
#[pyo3::pymodule(gil_used = false)]
mod _native {
    use pyo3::exceptions::PyImportError;
    use pyo3::prelude::*;
    use pyo3::types::PySequence;

    #[pymodule_export]
    use crate::args::{checked_state, flag, integer_between, seed_or_fresh};
    #[pymodule_export]
    use crate::classes::{
        game::PyGame,
        game_kinds::{PyBalls, PyTonga},
        legal_moves::LegalMoves,
        moves::{PyBallsMove, PyMove, PyTongaMove},
        positions::{PositionsIterator, PyPositions},
        state::{PyState, dumps, loads, read_fen, write_fen},
        state_kinds::{PyBallsState, PyTongaState},
    };
    #[pymodule_export]
    use crate::engine::{
        arrays::{positions_of_games, random_actions},
        batch::{PyBatch, next_random},
        contest::{PyTally, book_order, half_points, share_ended, wilson},
        kernel,
        label::label,
        policy::pick,
        positions::observe,
        rounds::PySimulation,
        search::{PyBot, analyze, level_simulations, random_endings},
        selfplay::PySelfPlay,
        simulate::{first_state, max_length, random_game, simulate_at_random},
        solve::{solve, solve_all},
        training::network_inputs,
        usable_cores,
        watch::PyStopToken,
    };
    #[pymodule_export]
    use crate::game::{
        coach::{clue, hint, language_code, last_move, message, puzzle, seats_of, summary, view},
        files::{PyReader, PyWriter, read_head_start},
        pictures::{PyLayout, PyScene, board_in_terminal, piece},
        record::PyRecord,
        review::{PyReport, review},
        routes::{PyRequest, daily_seed, read_bot_name, route_names},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_REQUEST_BYTES: usize = api::MAX_REQUEST_BYTES;

    #[pymodule_init]
    fn finish(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Pickles refer to `loads` by its module, so that must be the public one.
        for function in ["dumps", "loads", "kernel"] {
            module.getattr(function)?.setattr("__module__", "tonga_balls")?;
        }
        ::engine::prepare().map_err(|error| PyImportError::new_err(error.to_string()))?;
        words::prepare();
        crate::python::prepare(module.py())?;
        PySequence::register::<PyPositions>(module.py())?;
        PySequence::register::<LegalMoves>(module.py())
    }
}
