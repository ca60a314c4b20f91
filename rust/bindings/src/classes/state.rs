//! `State`: what the positions of both games have in common.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pictures::Scene;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use records::Record;
use rules::balls::{Balls, BareState};
use rules::dump;
use rules::error::ReadError;
use rules::fen;
use rules::grid::Cell;
use rules::tonga::{Tonga, TongaState};
use rules::{Action, AnyState, Game, MAX_PLAYERS, Outcome, PerGame, State, board_text, per_game};
use words::{Language, Refusal};

use crate::args::{self, Given};
use crate::classes::game::{PyGame, new_game};
use crate::classes::legal_moves::LegalMoves;
use crate::classes::moves::{move_for, read_action, read_legal};
use crate::classes::positions::{NativeGame, PyPositions, States, reserved};
use crate::classes::state_kinds::{PyBallsState, PyTongaState};
use crate::engine::positions::{playouts, read_playouts};
use crate::errors::{raised, shown};
use crate::python::{LOADS, OUTCOME, PREVIEW};

/// An immutable position of either game, with its rules and without its history.
#[pyclass(name = "State", module = "tonga_balls", frozen, subclass, mapping, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyState(PerGame<TongaState, (BareState, Legal)>);

/// The legal actions of Balls as a bit set, cached on first use. Equality and hashing ignore it.
struct Legal(AtomicU64);

const NOT_FOUND: u64 = u64::MAX;

impl PartialEq for Legal {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Legal {}

impl Hash for Legal {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A `TongaState` or a `BallsState`.
#[inline(always)]
pub fn new_state(py: Python<'_>, state: impl Into<AnyState>) -> PyResult<Bound<'_, PyAny>> {
    match state.into() {
        AnyState::Tonga(state) => {
            let base = PyClassInitializer::from(PyState(PerGame::Tonga(state)));
            Ok(Bound::new(py, base.add_subclass(PyTongaState))?.into_any())
        }
        AnyState::Balls(state) => new_balls_state(py, BareState::new(&state), state.legal()),
    }
}

#[inline(always)]
fn new_balls_state(py: Python<'_>, bare: BareState, legal: u64) -> PyResult<Bound<'_, PyAny>> {
    let base = PyClassInitializer::from(PyState(PerGame::Balls((bare, Legal(legal.into())))));
    Ok(Bound::new(py, base.add_subclass(PyBallsState))?.into_any())
}

impl PyState {
    #[inline(always)]
    pub fn state(&self) -> AnyState {
        match &self.0 {
            PerGame::Tonga(state) => AnyState::Tonga(*state),
            PerGame::Balls((bare, Legal(legal))) => AnyState::Balls(match legal.load(Relaxed) {
                NOT_FOUND => {
                    let state = bare.whole(None);
                    legal.store(state.legal(), Relaxed);
                    state
                }
                known => bare.whole(Some(known)),
            }),
        }
    }

    #[inline(never)]
    fn play_checked<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        per_game!(&self.state(), |state| new_state(
            r#move.py(),
            state.after(read_legal(state, r#move)?)
        ))
    }

    fn players(&self) -> usize {
        self.state().game().players()
    }

    fn size(&self) -> usize {
        self.state().game().size()
    }

    fn letter(&self, color: u8) -> char {
        self.state().game().letter(color)
    }
}

#[pymethods]
impl PyState {
    /// The rules.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        new_game(py, self.state().game())
    }

    /// The rows from the top, joined by `/`.
    #[getter]
    fn board(&self) -> String {
        self.state().board()
    }

    /// The seat to act. After the end, the seat that would be next.
    #[getter]
    fn to_move(&self) -> usize {
        self.state().to_move()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.state().is_over()
    }

    /// The current scores by seat, including any head start.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.state().scores()[..self.players()])
    }

    /// Who won and why; `None` until the end.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let outcome = self.state().outcome();
        outcome
            .map(|found| new_outcome(py, found, self.players(), found.decided_by().name()))
            .transpose()
    }

    /// The legal moves in action order, as a lazy sequence.
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves::new(self.state())
    }

    /// The legal actions, ascending; empty when the game is over.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // Cache the integers: Python allocates each one above 256, as most of Tonga's actions are.
        static NUMBERS: OnceLock<Vec<Py<PyAny>>> = OnceLock::new();
        let numbers = NUMBERS.get_or_init(|| {
            let count = 8 * rules::tonga::MAX_SIZE.pow(2);
            (0..count).map(|n| pyo3::types::PyInt::new(py, n).into_any().unbind()).collect()
        });
        let actions = LegalMoves::new(self.state()).actions();
        PyList::new(py, actions.iter().map(|&action| &numbers[usize::from(action)]))
    }

    /// The next state. Takes a `Move`, its text or an action, and always checks it.
    #[inline(always)]
    pub fn play<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = r#move.py();
        match &self.0 {
            PerGame::Tonga(state) => new_state(py, state.after(read_legal(state, r#move)?)),
            PerGame::Balls((bare, _)) => {
                let action = args::small_int(r#move).and_then(|number| number.try_into().ok());
                match action.and_then(|action| bare.after_push(action)) {
                    Some(next) => new_balls_state(py, next, NOT_FOUND),
                    None => self.play_checked(r#move),
                }
            }
        }
    }

    /// The `Positions` after each of `legal_actions()`, in that order.
    fn children(&self) -> PyResult<PyPositions> {
        per_game!(&self.state(), |state| {
            let mut children = reserved(state.count_actions())?;
            state.actions().for_each(|action| children.push(state.after(action)));
            Ok(NativeGame::positions(States { game: state.game(), all: children.into() }))
        })
    }

    /// Each seat's mean return over `games` uniformly random games from here.
    #[pyo3(signature = (games=Given(None), *, seed=None), text_signature = "($self, games=1, *, seed=None)")]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        games: Given<'py>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (run, means) = (read_playouts(games, seed)?, &mut [0.0; MAX_PLAYERS][..self.players()]);
        match self.state() {
            AnyState::Tonga(state) => {
                playouts::<Tonga>(py, &[state], || vec![state].into(), run, means)
            }
            AnyState::Balls(state) => {
                playouts::<Balls>(py, &[state], || vec![state].into(), run, means)
            }
        }?;
        PyTuple::new(py, &*means)
    }

    /// The canonical one of the state's eight rotations and reflections. All eight share it.
    fn canonical<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        per_game!(&self.state(), |state| new_state(py, state.canonical()))
    }

    /// The action that stands for a move here, legal or not.
    fn action(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Action> {
        per_game!(&self.state(), |state| read_action(state, r#move))
    }

    /// The move that an action stands for here, legal or not.
    fn r#move<'py>(&self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        per_game!(&self.state(), |state| move_for(action.py(), state, read_action(state, action)?))
    }

    /// What a legal move does to the board, for a front end to animate.
    fn preview<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = r#move.py();
        let preview = per_game!(&self.state(), |state| state.preview(read_legal(state, r#move)?));
        let name = |cell| Cell::at(cell, self.size()).to_string();
        let [placed, slides, collected] = [(); 3].map(|()| PyDict::new(py));
        for (colors, cells) in [(&placed, preview.placed), (&collected, preview.collected)] {
            for (cell, color) in cells {
                colors.set_item(name(cell), self.letter(color))?;
            }
        }
        for (from, to) in preview.slides {
            slides.set_item(name(from), name(to))?;
        }
        PREVIEW.call(py, (placed, slides, collected))
    }

    /// A new `int8` array of the state as `seat` sees it; by default, the mover.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let seat = seat.map_or(Ok(self.to_move()), |seat| args::seat(seat, self.players()))?;
        per_game!(&self.state(), |state| {
            let mut values = vec![0; state.game().planes() * state.game().num_cells()];
            state.write_observation(seat, &mut values);
            PyArray1::from_slice(py, &values).reshape([
                state.game().planes(),
                self.size(),
                self.size(),
            ])
        })
    }

    /// A new `bool` array that says for each action whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        per_game!(&self.state(), |state| {
            let mut mask = vec![false; state.game().num_actions()];
            state.write_mask(&mut mask);
            PyArray1::from_slice(py, &mask)
        })
    }

    fn __getitem__(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<char>> {
        let index = args::cell(cell, self.size())?;
        Ok(self.state().color_at(index).map(|color| self.letter(color)))
    }

    fn __str__(&self) -> String {
        per_game!(&self.state(), |state| board_text::diagram(state))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let state = slf.get();
        let status = if state.is_over() {
            "over".to_owned()
        } else {
            format!("to_move={}", state.to_move())
        };
        Ok(format!("<{} {} {status}>", slf.get_type().name()?, state.board()))
    }

    fn _repr_svg_(&self) -> String {
        Scene::of(&Record::new(self.state()), Language::ENGLISH).with_words().to_svg()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (LOADS.get(py)?, (dump::dump(&self.state()),)).into_pyobject(py)
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        slf
    }
}

pub fn new_outcome<'py>(
    py: Python<'py>,
    outcome: Outcome,
    players: usize,
    decided_by: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let fields = (
        PyTuple::new(py, &outcome.scores[..players])?,
        PyTuple::new(py, outcome.winning_seats())?,
        decided_by,
        outcome.tie_break_depth,
        PyTuple::new(py, (0..players).map(|seat| outcome.return_of(seat, players)))?,
    );
    OUTCOME.call(py, fields)
}

#[pyfunction]
pub fn write_fen(state: &PyState) -> String {
    fen::write(&state.state())
}

/// The rules that the text leaves out are those of `usual`.
#[pyfunction]
pub fn read_fen<'py>(text: &Bound<'py, PyAny>, usual: &PyState) -> PyResult<Bound<'py, PyAny>> {
    state_from("position", text, fen::read(&args::text("fen", text)?, &usual.state()))
}

fn state_from<'py>(
    kind: &str,
    text: &Bound<'py, PyAny>,
    read: Result<AnyState, ReadError>,
) -> PyResult<Bound<'py, PyAny>> {
    let refused = |error| raised(text.py(), Refusal::no_state(kind, shown(text), error));
    new_state(text.py(), read.map_err(refused)?)
}

/// The whole state, rules included, as one short, versioned, URL-safe string.
#[pyfunction]
pub fn dumps(state: &Bound<'_, PyAny>) -> PyResult<String> {
    args::state("state", state).map(|state| dump::dump(&state))
}

/// The state that `dumps` wrote, in this release or in any earlier one.
#[pyfunction]
pub fn loads<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    state_from("dump", text, dump::load(&args::text("dump", text)?))
}
