//! `Positions`: many states under one set of rules.

use std::sync::Arc;

use numpy::{PyArray1, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyTuple};
use rules::balls::Balls;
use rules::dump::AnyState;
use rules::tonga::Tonga;
use rules::{Game, State};

use super::game::{PyGame, new_game};
use super::state::new_state;
use crate::errors::{out_of_memory, shown, wrong_type, wrong_value};
use crate::per_game::{PerGame, map_game, per_game};
use crate::{args, python};

#[derive(Clone, PartialEq, Eq)]
pub struct States<G: Game> {
    pub game: G,
    /// Shared with the batch or the simulation that they come from.
    pub all: Arc<Vec<G::State>>,
}

impl<G: Game> States<G> {
    pub fn new(game: G, states: impl ExactSizeIterator<Item = G::State>) -> PyResult<Self> {
        let mut all = reserved(states.len())?;
        all.extend(states);
        Ok(Self { game, all: Arc::new(all) })
    }
}

/// An empty list with room for `count` items.
pub fn reserved<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| out_of_memory("so many positions"))?;
    Ok(items)
}

/// A game whose states have a Python class.
pub trait NativeGame: Game<State: Into<AnyState>> {
    fn state_from(state: &AnyState) -> Option<&Self::State>;

    fn states_from(positions: &PyPositions) -> Option<&States<Self>>;

    fn positions(states: States<Self>) -> PyPositions;

    /// The state inside an argument, which must have these rules.
    fn read_state(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Self::State> {
        match Self::state_from(args::state(name, value)?).filter(|state| state.game() == *self) {
            Some(state) => Ok(*state),
            None => Err(wrong_value("a state's game", OWN_RULES, &value.getattr("game")?)),
        }
    }
}

const OWN_RULES: &str = "that of the other states, options included";

macro_rules! native_game {
    ($($game:ident),*) => {$(
        impl NativeGame for $game {
            fn state_from(state: &AnyState) -> Option<&Self::State> {
                if let AnyState::$game(state) = state { Some(state) } else { None }
            }

            fn states_from(positions: &PyPositions) -> Option<&States<Self>> {
                if let PerGame::$game(states) = &positions.0 { Some(states) } else { None }
            }

            fn positions(states: States<Self>) -> PyPositions {
                PyPositions(PerGame::$game(states))
            }
        }
    )*};
}
native_game!(Tonga, Balls);

/// An immutable sequence of states under one set of rules.
#[pyclass(name = "Positions", module = "tonga_balls", frozen, sequence, eq)]
#[derive(PartialEq)]
pub struct PyPositions(pub PerGame<States<Tonga>, States<Balls>>);

fn gather<'py, G: NativeGame>(
    game: G,
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<States<G>> {
    let mut all = Vec::new();
    for item in items {
        all.try_reserve(1).map_err(|_| out_of_memory("so many positions"))?;
        all.push(game.read_state("each of the states", &item?)?);
    }
    Ok(States { game, all: Arc::new(all) })
}

#[pymethods]
impl PyPositions {
    #[new]
    fn new(states: &Bound<'_, PyAny>) -> PyResult<Self> {
        let items =
            python::items(states).map_err(|_| wrong_type("states", "a sequence of states", states));
        let mut items = items?;
        let first =
            items.next().ok_or_else(|| PyValueError::new_err("states must not be empty"))??;
        let game = match args::state("each of the states", &first)? {
            AnyState::Tonga(state) => PerGame::Tonga(state.game()),
            AnyState::Balls(state) => PerGame::Balls(state.game()),
        };
        let items = std::iter::once(Ok(first)).chain(items);
        Ok(Self(map_game!(game, |game| gather(game, items)?)))
    }

    /// The rules.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        new_game(py, map_game!(&self.0, |states| states.game))
    }

    fn __len__(&self) -> usize {
        per_game!(&self.0, |states| states.all.len())
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, count) = (index.py(), self.__len__());
        if index.is_instance_of::<PySlice>() {
            let places = args::places(index, count)?;
            let part = map_game!(&self.0, |states| States::new(
                states.game,
                places.map(|at| states.all[at])
            )?);
            return Ok(Bound::new(py, Self(part))?.into_any());
        }
        let Some(place) = args::place(index, count)? else {
            return Err(PyIndexError::new_err(format!(
                "there is no position {} among {count}",
                shown(index)
            )));
        };
        per_game!(&self.0, |states| new_state(py, states.all[place]))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let states = slf.py().get_type::<PyList>().call1((slf,))?;
        (slf.get_type(), (states,)).into_pyobject(slf.py())
    }
}

/// The positions at `places`, each as the seat beside it sees it.
#[pyfunction]
pub fn observe<'py>(
    positions: &PyPositions,
    places: PyReadonlyArray1<'py, i64>,
    seats: PyReadonlyArray1<'py, i64>,
) -> PyResult<Bound<'py, PyArray4<i8>>> {
    let (py, places, seats) = (places.py(), places.as_slice()?, seats.as_slice()?);
    per_game!(&positions.0, |States { game, all }| {
        let width = game.planes() * game.num_cells();
        let mut values = reserved(places.len() * width)?;
        values.resize(places.len() * width, 0);
        for ((&place, &seat), row) in places.iter().zip(seats).zip(values.chunks_mut(width)) {
            all[place as usize].write_observation(seat as usize, row);
        }
        PyArray1::from_vec(py, values).reshape([
            places.len(),
            game.planes(),
            game.size(),
            game.size(),
        ])
    })
}
