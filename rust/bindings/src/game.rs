//! `Game`, `Tonga` and `Balls`.

use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use rules::balls::{Balls, MAX_COLORS};
use rules::dump::AnyState;
use rules::error::InvalidOption;
use rules::grid::Cell;
use rules::random::Coins;
use rules::tonga::{Tonga, TongaState};
use rules::{Game, MAX_PLAYERS, board_text};

use crate::args::{self, Given};
use crate::errors::{impossible, unreadable, wrong_type, wrong_value};
use crate::state::new_state;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyGame {
    Tonga(Tonga),
    Balls(Balls),
}

/// Runs `$body` with `$game` as the rules inside an [`AnyGame`].
macro_rules! with_game {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            $crate::game::AnyGame::Tonga($game) => $body,
            $crate::game::AnyGame::Balls($game) => $body,
        }
    };
}
pub(crate) use with_game;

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
        with_game!(self.0, |game| game.players())
    }

    /// The side of the board.
    #[getter]
    fn size(&self) -> usize {
        with_game!(self.0, |game| game.size())
    }

    /// How many actions there are, legal or not.
    #[getter]
    fn num_actions(&self) -> usize {
        with_game!(self.0, |game| game.num_actions())
    }

    /// `(planes, size, size)`.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        with_game!(self.0, |game| (game.planes(), game.size(), game.size()))
    }

    /// The keywords that rebuild the game.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let options = PyDict::new(py);
        match self.0 {
            AnyGame::Tonga(game) => {
                options.set_item("size", game.size())?;
                options.set_item("diagonal", game.diagonal())?;
                options.set_item("islands", game.islands())?;
                options.set_item("scoring", game.scoring().name())?;
                options.set_item("ties", game.ties().name())?;
            }
            AnyGame::Balls(game) => {
                options.set_item("players", game.players())?;
                options.set_item("size", game.size())?;
                options.set_item("colors", game.colors())?;
                options.set_item("claims", game.claims())?;
            }
        }
        Ok(options)
    }

    /// The cells' names, row by row from the top left.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let size = self.size();
        PyTuple::new(py, (0..size * size).map(|cell| Cell::at(cell, size).to_string()))
    }

    /// The colours' letters, in seat or tray order.
    #[getter]
    fn palette<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let letters: Vec<char> = with_game!(self.0, |game| game.palette()).chars().collect();
        PyTuple::new(py, letters)
    }

    /// The first state. The seed picks the deal, the same one in every release; Tonga ignores it.
    #[pyo3(signature = (seed=None))]
    fn start<'py>(
        &self,
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let (AnyGame::Tonga(game), None) = (self.0, seed) {
            return new_state(py, TongaState::new(game, [0, 0]));
        }
        let mut coins = Coins::new(args::seed(py, seed)?, 0);
        with_game!(self.0, |game| new_state(py, game.start(&mut coins)))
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
        let cells = with_game!(self.0, |game| board_text::read(&game, &text))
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

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let mut keywords = Vec::new();
        for (name, value) in slf.get().options(slf.py())? {
            keywords.push(format!("{name}={}", value.repr()?));
        }
        Ok(format!("{}({})", slf.get_type().name()?, keywords.join(", ")))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let py = slf.py();
        let build = py.import("copyreg")?.getattr("__newobj_ex__")?;
        (build, (slf.get_type(), PyTuple::empty(py), slf.get().options(py)?)).into_pyobject(py)
    }
}

/// Reads one item more than can be right, so that an endless iterable is refused too.
fn read_trays(trays: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<usize>>> {
    let items = |value: &Bound<'_, PyAny>| {
        let ordered = !value.is_instance_of::<PyDict>() && !value.is_instance_of::<PyString>();
        let items = value.try_iter().ok().filter(|_| ordered).map(Bound::unbind);
        items.ok_or_else(|| wrong_type("trays", "a sequence of counts for each seat", trays))
    };
    let py = trays.py();
    let read_tray = |tray: PyResult<Bound<'_, PyAny>>| {
        let counts = items(&tray?)?.into_bound(py).take(MAX_COLORS + 1);
        counts.map(|count| args::whole("a tray's count", &count?)).collect()
    };
    items(trays)?.into_bound(py).take(MAX_PLAYERS + 1).map(read_tray).collect()
}

fn named<T: FromStr<Err = InvalidOption>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(name, "a string", value))?;
    text.to_string_lossy().parse().map_err(|e: InvalidOption| wrong_value(name, e.allowed, value))
}

fn bad_option(error: InvalidOption, given: &[(&str, &Given<'_>)]) -> PyErr {
    match given.iter().find(|(name, _)| *name == error.name) {
        Some((name, Given(Some(value)))) => wrong_value(name, error.allowed, value),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Tonga: each move places a white and a black stone, and the largest islands win.
#[pyclass(name = "Tonga", module = "tonga_balls", frozen, extends = PyGame)]
pub struct PyTonga(Tonga);

impl PyTonga {
    fn init(game: Tonga) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyGame::Tonga(game))).add_subclass(Self(game))
    }
}

#[pymethods]
impl PyTonga {
    #[new]
    #[pyo3(
        signature = (size=Given(None), *, diagonal=Given(None), islands=Given(None),
            scoring=Given(None), ties=Given(None)),
        text_signature = "(size=9, *, diagonal=True, islands=3, scoring='sum', ties='next_island')"
    )]
    fn new(
        size: Given<'_>,
        diagonal: Given<'_>,
        islands: Given<'_>,
        scoring: Given<'_>,
        ties: Given<'_>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let default = Tonga::default();
        let game = Tonga::new(
            size.read("size", args::whole)?.unwrap_or(default.size()),
            diagonal.read("diagonal", args::flag)?.unwrap_or(default.diagonal()),
            islands.read("islands", args::whole)?.unwrap_or(default.islands()),
            scoring.read("scoring", named)?.unwrap_or(default.scoring()),
            ties.read("ties", named)?.unwrap_or(default.ties()),
        );
        game.map(Self::init).map_err(|e| bad_option(e, &[("size", &size), ("islands", &islands)]))
    }

    /// The rules of Taiji, on a board of size 7, 9 or 11.
    #[staticmethod]
    #[pyo3(signature = (size=Given(None)), text_signature = "(size=9)")]
    fn taiji<'py>(py: Python<'py>, size: Given<'py>) -> PyResult<Bound<'py, PyGame>> {
        let game = Tonga::taiji(size.read("size", args::whole)?.unwrap_or(9));
        new_game(py, AnyGame::Tonga(game.map_err(|e| bad_option(e, &[("size", &size)]))?))
    }

    /// Whether a move's two stones may touch by a corner only.
    #[getter]
    fn diagonal(&self) -> bool {
        self.0.diagonal()
    }

    /// How many of the largest islands score.
    #[getter]
    fn islands(&self) -> usize {
        self.0.islands()
    }

    /// How those islands' sizes make a score.
    #[getter]
    fn scoring(&self) -> &'static str {
        self.0.scoring().name()
    }

    /// What equal scores mean.
    #[getter]
    fn ties(&self) -> &'static str {
        self.0.ties().name()
    }
}

/// Balls: players push lines of coloured balls together and collect those that touch.
#[pyclass(name = "Balls", module = "tonga_balls", frozen, extends = PyGame)]
pub struct PyBalls(Balls);

impl PyBalls {
    fn init(game: Balls) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyGame::Balls(game))).add_subclass(Self(game))
    }
}

#[pymethods]
impl PyBalls {
    #[new]
    #[pyo3(
        signature = (players=Given(None), *, size=Given(None), colors=None, claims=Given(None)),
        text_signature = "(players=2, *, size=7, colors=None, claims=False)"
    )]
    fn new(
        players: Given<'_>,
        size: Given<'_>,
        colors: Option<Bound<'_, PyAny>>,
        claims: Given<'_>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (default, colors) = (Balls::default(), Given(colors));
        let game = Balls::new(
            players.read("players", args::whole)?.unwrap_or(default.players()),
            size.read("size", args::whole)?.unwrap_or(default.size()),
            colors.read("colors", args::whole)?,
            claims.read("claims", args::flag)?.unwrap_or(default.claims()),
        );
        let given = [("players", &players), ("size", &size), ("colors", &colors)];
        game.map(Self::init).map_err(|error| bad_option(error, &given))
    }

    /// The number of colours.
    #[getter]
    fn colors(&self) -> usize {
        self.0.colors()
    }

    /// Whether a player may pass, and the others then claim.
    #[getter]
    fn claims(&self) -> bool {
        self.0.claims()
    }
}
