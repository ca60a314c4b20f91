//! `Game`: what the rules of both games have in common.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pythonize::pythonize;
use records::options::options_of;
use rules::balls::MAX_COLORS;
use rules::grid::Cell;
use rules::{Action, AnyGame, AnyState, Game, MAX_PLAYERS, board_text, map_game, per_game};

use crate::classes::game_kinds::{PyBalls, PyTonga};
use crate::classes::positions::PyPositions;
use crate::classes::state::new_state;
use crate::engine::packing;
use crate::errors::{impossible, unreadable, wrong_type, wrong_value};
use crate::{args, python};

/// A set of rules: `Tonga` or `Balls`.
#[pyclass(name = "Game", module = "tonga_balls", frozen, subclass, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyGame(pub AnyGame);

pub fn new_game(py: Python<'_>, game: AnyGame) -> PyResult<Bound<'_, PyGame>> {
    Ok(match game {
        AnyGame::Tonga(game) => Bound::new(py, PyTonga::init(game))?.into_super(),
        AnyGame::Balls(game) => Bound::new(py, PyBalls::init(game))?.into_super(),
    })
}

#[pymethods]
impl PyGame {
    /// The number of seats.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// The side of the board.
    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// How many actions there are, legal or not.
    #[getter]
    fn num_actions(&self) -> usize {
        per_game!(self.0, |game| game.num_actions())
    }

    /// `(planes, size, size)`.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        per_game!(self.0, |game| (game.planes(), game.size(), game.size()))
    }

    /// The points that each seat starts with, or `None` if no seat has any.
    #[getter]
    fn head_start<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let head_start = self.0.head_start();
        head_start.listed(self.players()).map(|points| PyTuple::new(py, points)).transpose()
    }

    /// The keywords that rebuild the game. `head_start` is included only if it is set.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let options = pythonize(py, &options_of(self.0))?.cast_into::<PyDict>()?;
        // As a tuple, in place of JSON's list.
        if let Some(points) = self.head_start(py)? {
            options.set_item("head_start", points)?;
        }
        Ok(options)
    }

    /// The cells' names, row by row from the top left.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let size = self.size();
        PyTuple::new(py, (0..size * size).map(|cell| Cell::at(cell, size).to_string()))
    }

    /// The colours' letters: in seat order in Tonga, and in tray order in Balls.
    #[getter]
    fn palette<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let letters: Vec<char> = self.0.palette().chars().collect();
        PyTuple::new(py, letters)
    }

    /// The first state. A seed gives the same deal in every release. Tonga ignores the seed.
    #[pyo3(signature = (seed=None))]
    fn start<'py>(
        &self,
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let needs_none = matches!((self.0, seed), (AnyGame::Tonga(_), None));
        new_state(py, self.0.start(if needs_none { 0 } else { args::seed_or_fresh(py, seed)? }))
    }

    /// A state from board text. A position that cannot occur is refused.
    #[pyo3(signature = (board, *, to_move=None, trays=None))]
    fn position<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        to_move: Option<&Bound<'py, PyAny>>,
        trays: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let text = args::text("board", board)?;
        let cells = per_game!(self.0, |game| board_text::read(&game, &text))
            .map_err(|error| unreadable("board", board, error))?;
        let keywords = [("to_move", to_move), ("trays", trays)];
        let to_move = to_move.map(|seat| args::whole("to_move", seat)).transpose()?;
        let state = match (self.0, trays) {
            (AnyGame::Tonga(_), Some(trays)) => {
                return Err(wrong_value("trays", "None, since Tonga has none", trays));
            }
            (AnyGame::Tonga(game), None) => game.position(&cells, to_move).map(AnyState::Tonga),
            (AnyGame::Balls(game), trays) => {
                let trays = trays.map(read_trays).transpose()?;
                game.position(&cells, to_move.unwrap_or(0), trays.as_deref()).map(AnyState::Balls)
            }
        };
        new_state(board.py(), state.map_err(|error| impossible(board, &keywords, error))?)
    }

    /// The states in the rows that `positions.pack()` returned. An invalid row is refused.
    fn unpack(&self, array: &Bound<'_, PyAny>) -> PyResult<PyPositions> {
        Ok(PyPositions(map_game!(self.0, |game| packing::unpack(game, array)?)))
    }

    /// For each action, the equivalent action in `positions.turned(k)`, as an `int64` array.
    fn turned_actions<'py>(&self, k: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (symmetry, actions) = (args::symmetry(k)?, 0..self.num_actions() as Action);
        let image = |action| per_game!(self.0, |game| game.transform_action(action, symmetry));
        Ok(PyArray1::from_iter(k.py(), actions.map(image).map(i64::from)))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let mut keywords = Vec::new();
        for (name, value) in slf.get().options(slf.py())? {
            keywords.push(format!("{name}={}", value.repr()?));
        }
        Ok(format!("{}({})", slf.get_type().name()?, keywords.join(", ")))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let py = slf.py();
        let build = python::NEW_OBJECT.get(py)?;
        (build, (slf.get_type(), PyTuple::empty(py), slf.get().options(py)?)).into_pyobject(py)
    }
}

fn read_trays(trays: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<usize>>> {
    let refusal = || wrong_type("trays", "a sequence of counts for each seat", trays);
    let read_tray = |tray: Bound<'_, PyAny>| {
        let counts = args::short_sequence(&tray, MAX_COLORS)?.ok_or_else(refusal)?;
        counts.iter().map(|count| args::whole("a tray's count", count)).collect()
    };
    args::short_sequence(trays, MAX_PLAYERS)?
        .ok_or_else(refusal)?
        .into_iter()
        .map(read_tray)
        .collect()
}
