//! `Move`, `TongaMove` and `BallsMove`, and reading a move in any of its three forms.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
use rules::balls::BallsMove;
use rules::error::IllegalMove;
use rules::tonga::TongaMove;
use rules::{Action, AnyMove, AnyState, Game, State, map_game, per_game};
use words::Refusal;

use crate::args;
use crate::errors::{illegal_action, raised, shown, wrong_type};

/// A game's move, which has a Python class.
pub trait NativeMove: Sized {
    fn from_any(mv: AnyMove) -> Option<Self>;

    fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>>;
}

/// The action for a `Move`, its text, or an action. It is in range, but may be illegal.
#[inline(always)]
pub fn read_action<S: State<Move: NativeMove>>(
    state: &S,
    input: &Bound<'_, PyAny>,
) -> PyResult<Action> {
    let mv = if input.is_exact_instance_of::<PyInt>() {
        return read_number(state, input);
    } else if let Ok(mv) = input.cast::<PyMove>() {
        S::Move::from_any(mv.get().0).ok_or(IllegalMove::OtherGame)
    } else if input.is_instance_of::<PyString>() {
        Ok(args::parsed("move", input)?)
    } else {
        return read_number(state, input);
    };
    mv.and_then(|mv| state.action_of(mv)).map_err(|error| refused(state, input, error))
}

#[inline(always)]
fn read_number<S: State>(state: &S, input: &Bound<'_, PyAny>) -> PyResult<Action> {
    let actions = state.game().num_actions();
    match args::integer(input)? {
        Some(action) if (0..actions as i128).contains(&action) => Ok(action as Action),
        Some(_) => Err(refused(state, input, IllegalMove::OutOfRange(actions))),
        None => Err(wrong_type("a move", "a Move, its text or an action", input)),
    }
}

/// The action for a move that must be legal.
#[inline(always)]
pub fn read_legal<S: State<Move: NativeMove>>(
    state: &S,
    input: &Bound<'_, PyAny>,
) -> PyResult<Action> {
    let action = read_action(state, input)?;
    if state.is_legal(action) {
        Ok(action)
    } else {
        Err(refused(state, input, state.refusal(action)))
    }
}

/// Names the move as the user gave it, and an action by its notation too.
#[cold]
pub fn refused<S: State>(state: &S, input: &Bound<'_, PyAny>, error: IllegalMove) -> PyErr {
    let number = args::integer(input).ok().flatten().and_then(|number| number.try_into().ok());
    let refusal = match (input.cast::<PyMove>(), number) {
        (Ok(mv), _) => Refusal::illegal_move(format!("'{}'", mv.get().0), error),
        _ if input.is_instance_of::<PyString>() => Refusal::illegal_move(shown(input), error),
        (_, None) => Refusal::illegal_action(shown(input), error),
        (_, Some(action)) => match state.move_of(action) {
            Ok(mv) => Refusal::illegal_action(format!("{action} ('{mv}')"), error),
            Err(_) => Refusal::illegal_action(action.to_string(), error),
        },
    };
    raised(input.py(), refusal)
}

/// A move of either game, independent of any state. `str(move)` is its notation.
#[pyclass(name = "Move", module = "tonga_balls", frozen, subclass, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyMove(pub AnyMove);

#[pymethods]
impl PyMove {
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let parts = slf.get().parts().into_pyobject(slf.py())?;
        Ok(format!("{}{}", slf.get_type().name()?, parts.repr()?))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        (slf.get_type(), slf.get().parts()).into_pyobject(slf.py())
    }
}

impl PyMove {
    /// The two arguments that rebuild the move.
    fn parts(&self) -> (Option<String>, Option<String>) {
        match self.0 {
            AnyMove::Tonga(mv) => (Some(mv.white.to_string()), Some(mv.black.to_string())),
            AnyMove::Balls(BallsMove::Pass) => (None, None),
            AnyMove::Balls(push) => {
                let mut line = push.to_string();
                let way = line.pop().map(String::from);
                (Some(line), way)
            }
        }
    }
}

/// The cells of the white stone and of the black one.
#[pyclass(name = "TongaMove", module = "tonga_balls", frozen, extends = PyMove)]
pub struct PyTongaMove;

impl PyTongaMove {
    fn init(mv: TongaMove) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyMove(AnyMove::Tonga(mv))).add_subclass(Self)
    }
}

#[pymethods]
impl PyTongaMove {
    #[new]
    fn new(
        white: &Bound<'_, PyAny>,
        black: &Bound<'_, PyAny>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (white, black) = (args::parsed("cell", white)?, args::parsed("cell", black)?);
        Ok(Self::init(TongaMove { white, black }))
    }

    /// The white stone's cell.
    #[getter]
    fn white(slf: &Bound<'_, Self>) -> Option<String> {
        slf.as_super().get().parts().0
    }

    /// The black stone's cell.
    #[getter]
    fn black(slf: &Bound<'_, Self>) -> Option<String> {
        slf.as_super().get().parts().1
    }
}

impl NativeMove for TongaMove {
    fn from_any(mv: AnyMove) -> Option<Self> {
        if let AnyMove::Tonga(mv) = mv { Some(mv) } else { None }
    }

    fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(Bound::new(py, PyTongaMove::init(self))?.into_any())
    }
}

/// A push, such as `BallsMove("4", "L")`, or the pass, `BallsMove(None, None)`.
#[pyclass(name = "BallsMove", module = "tonga_balls", frozen, extends = PyMove)]
pub struct PyBallsMove;

impl PyBallsMove {
    fn init(mv: BallsMove) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyMove(AnyMove::Balls(mv))).add_subclass(Self)
    }
}

#[pymethods]
impl PyBallsMove {
    #[new]
    fn new(line: &Bound<'_, PyAny>, way: &Bound<'_, PyAny>) -> PyResult<PyClassInitializer<Self>> {
        if line.is_none() && way.is_none() {
            return Ok(Self::init(BallsMove::Pass));
        }
        let (line_text, way_text) = (args::text("line", line)?, args::text("way", way)?);
        let push = BallsMove::push(&line_text, &way_text);
        let parts = (line, way).into_pyobject(line.py())?;
        push.map(Self::init).map_err(|error| crate::errors::unreadable("move", &parts, error))
    }

    /// The rank's number or the file's letter; `None` in a pass.
    #[getter]
    fn line(slf: &Bound<'_, Self>) -> Option<String> {
        slf.as_super().get().parts().0
    }

    /// `"L"`, `"R"`, `"U"` or `"D"`; `None` in a pass.
    #[getter]
    fn way(slf: &Bound<'_, Self>) -> Option<String> {
        slf.as_super().get().parts().1
    }
}

impl NativeMove for BallsMove {
    fn from_any(mv: AnyMove) -> Option<Self> {
        if let AnyMove::Balls(mv) = mv { Some(mv) } else { None }
    }

    fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(Bound::new(py, PyBallsMove::init(self))?.into_any())
    }
}

/// The Python move for an action that has one, as every legal action does.
pub fn move_for<'py, S: State<Move: NativeMove>>(
    py: Python<'py>,
    state: &S,
    action: Action,
) -> PyResult<Bound<'py, PyAny>> {
    let mv = state.move_of(action).map_err(|e| illegal_action(py, action.to_string(), e))?;
    mv.to_python(py)
}

pub fn new_move(py: Python<'_>, mv: AnyMove) -> PyResult<Bound<'_, PyAny>> {
    per_game!(mv, |mv| mv.to_python(py))
}

/// The move for a `Move`, its text, or an action. It is on the board, but may be illegal.
pub fn read_move(state: &AnyState, input: &Bound<'_, PyAny>) -> PyResult<AnyMove> {
    Ok(map_game!(state, |state| {
        state.move_of(read_action(state, input)?).map_err(|error| refused(state, input, error))?
    }))
}
