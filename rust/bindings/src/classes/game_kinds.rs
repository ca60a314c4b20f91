//! `Tonga` and `Balls`: each game's options.

use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use rules::balls::Balls;
use rules::error::InvalidOption;
use rules::tonga::Tonga;
use rules::{AnyGame, Game};

use crate::args::{self, Given};
use crate::classes::game::{PyGame, new_game};
use crate::errors::{wrong_type, wrong_value};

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

fn with_head_start<G: Game>(game: G, given: Option<&Bound<'_, PyAny>>) -> PyResult<G> {
    let Some(given) = given else { return Ok(game) };
    let items = args::short_sequence(given, game.players())?;
    let numbers: Vec<_> = items.iter().flatten().map(args::integer).collect::<PyResult<_>>()?;
    let is_wrong_type = items.is_none() || numbers.contains(&None);
    let whole =
        |number: &Option<i128>| number.and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX);
    let refusal = if is_wrong_type { wrong_type } else { wrong_value };
    let points: Vec<_> = numbers.iter().map(whole).collect();
    game.with_head_start(&points).map_err(|error| refusal(error.name, error.allowed, given))
}

/// Tonga: each move places a white and a black stone, and the largest islands win.
#[pyclass(name = "Tonga", module = "tonga_balls", frozen, extends = PyGame)]
pub struct PyTonga(Tonga);

impl PyTonga {
    pub fn init(game: Tonga) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyGame::Tonga(game))).add_subclass(Self(game))
    }
}

#[pymethods]
impl PyTonga {
    #[new]
    #[pyo3(
        signature = (size=Given(None), *, diagonal=Given(None), islands=Given(None),
            scoring=Given(None), ties=Given(None), head_start=None),
        text_signature = "(size=9, *, diagonal=True, islands=3, scoring='sum', ties='next_island', \
            head_start=None)"
    )]
    fn new(
        size: Given<'_>,
        diagonal: Given<'_>,
        islands: Given<'_>,
        scoring: Given<'_>,
        ties: Given<'_>,
        head_start: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let default = Tonga::default();
        let game = Tonga::new(
            size.read("size", args::whole)?.unwrap_or(default.size()),
            diagonal.read("diagonal", args::flag)?.unwrap_or(default.diagonal()),
            islands.read("islands", args::whole)?.unwrap_or(default.islands()),
            scoring.read("scoring", named)?.unwrap_or(default.scoring()),
            ties.read("ties", named)?.unwrap_or(default.ties()),
        );
        let game = game.map_err(|e| bad_option(e, &[("size", &size), ("islands", &islands)]))?;
        with_head_start(game, head_start).map(Self::init)
    }

    /// The rules of Taiji, on a board of size 7, 9 or 11.
    #[staticmethod]
    #[pyo3(signature = (size=Given(None), *, head_start=None), text_signature = "(size=9, *, head_start=None)")]
    fn taiji<'py>(
        py: Python<'py>,
        size: Given<'py>,
        head_start: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyGame>> {
        let game = Tonga::taiji(size.read("size", args::whole)?.unwrap_or(9));
        let game = game.map_err(|e| bad_option(e, &[("size", &size)]))?;
        new_game(py, AnyGame::Tonga(with_head_start(game, head_start)?))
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

    /// How a game with equal scores is decided.
    #[getter]
    fn ties(&self) -> &'static str {
        self.0.ties().name()
    }
}

/// Balls: players push lines of coloured balls together and collect those that touch.
#[pyclass(name = "Balls", module = "tonga_balls", frozen, extends = PyGame)]
pub struct PyBalls(Balls);

impl PyBalls {
    pub fn init(game: Balls) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyGame::Balls(game))).add_subclass(Self(game))
    }
}

#[pymethods]
impl PyBalls {
    #[new]
    #[pyo3(
        signature = (players=Given(None), *, size=Given(None), colors=None, claims=Given(None),
            head_start=None),
        text_signature = "(players=2, *, size=7, colors=None, claims=False, head_start=None)"
    )]
    fn new(
        players: Given<'_>,
        size: Given<'_>,
        colors: Option<Bound<'_, PyAny>>,
        claims: Given<'_>,
        head_start: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (default, colors) = (Balls::default(), Given(colors));
        let game = Balls::new(
            players.read("players", args::whole)?.unwrap_or(default.players()),
            size.read("size", args::whole)?.unwrap_or(default.size()),
            colors.read("colors", args::whole)?,
            claims.read("claims", args::flag)?.unwrap_or(default.claims()),
        );
        let given = [("players", &players), ("size", &size), ("colors", &colors)];
        with_head_start(game.map_err(|error| bad_option(error, &given))?, head_start)
            .map(Self::init)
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
