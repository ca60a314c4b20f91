//! `Positions`: many states under one set of rules.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use engine::search::Playable;
use engine::tonga::arrays as islands;
use numpy::{PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyAttributeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice, PyTuple};
use rules::balls::Balls;
use rules::packed::Packing;
use rules::tonga::{MAX_ISLANDS, Tonga};
use rules::{AnyState, Game, PerGame, State, map_game, per_game};

use super::game::{PyGame, new_game};
use super::state::{PyState, new_state};
use crate::args::Given;
use crate::engine::{arrays, chosen_kernel, packing, positions as work};
use crate::errors::{no_such, out_of_memory, shown, wrong_type, wrong_value};
use crate::python::{CHECKED_ACTIONS, FORMAT, PLACES};
use crate::{args, python};

pub const MAX_POSITIONS: usize = 50_000_000;

#[derive(Clone, PartialEq, Eq, Hash)]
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
    items.try_reserve_exact(count).map_err(|_| out_of_memory("the positions"))?;
    Ok(items)
}

/// A game whose states have a Python class.
pub trait NativeGame: Game<State: Into<AnyState>> {
    fn state_from(state: &AnyState) -> Option<&Self::State>;

    fn states_from(positions: &PyPositions) -> Option<&States<Self>>;

    fn positions(states: States<Self>) -> PyPositions;

    /// The state inside an argument, which must have these rules.
    fn read_state(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Self::State> {
        match Self::state_from(&args::state(name, value)?).filter(|state| state.game() == *self) {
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

/// An immutable sequence of states under one set of rules, for work on all of them in one call.
///
/// Each access returns a new array, which the caller may modify.
#[pyclass(name = "Positions", module = "tonga_balls", frozen, sequence, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPositions(pub PerGame<States<Tonga>, States<Balls>>);

pub fn check_count(count: usize) -> PyResult<()> {
    if count > MAX_POSITIONS {
        return Err(PyValueError::new_err("Positions holds at most 50,000,000 states"));
    }
    Ok(())
}

fn gather<'py, G: NativeGame>(
    py: Python<'py>,
    game: G,
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<States<G>> {
    let mut all = Vec::new();
    for item in items {
        check_count(all.len() + 1)?;
        if all.len() % 65_536 == 65_535 {
            python::check_signals(py)?;
        }
        all.try_reserve(1).map_err(|_| out_of_memory("the positions"))?;
        all.push(game.read_state("each of the states", &item?)?);
    }
    Ok(States { game, all: Arc::new(all) })
}

impl PyPositions {
    fn of_tonga(&self, name: &str) -> PyResult<&States<Tonga>> {
        let error = || PyTypeError::new_err(format!("{name} is for Tonga: Balls has no islands"));
        Tonga::states_from(self).ok_or_else(error)
    }

    fn select(&self, places: impl ExactSizeIterator<Item = usize>) -> PyResult<Self> {
        check_count(places.len())?;
        Ok(Self(map_game!(&self.0, |states| States::new(
            states.game,
            places.map(|at| states.all[at])
        )?)))
    }

    /// For each position, whether it equals the value.
    fn holding<'a>(&'a self, value: &'a Bound<'_, PyAny>) -> impl Fn(&usize) -> bool + 'a {
        let wanted = value.cast::<PyState>().ok().map(|state| state.get().state());
        move |&place| wanted == Some(per_game!(&self.0, |states| states.all[place].into()))
    }
}

#[pymethods]
impl PyPositions {
    #[new]
    fn new(states: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(positions) = states.cast::<Self>() {
            return Ok(Self(positions.get().0.clone()));
        }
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
        Ok(Self(map_game!(game, |game| gather(states.py(), game, items)?)))
    }

    /// The rules.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        new_game(py, map_game!(&self.0, |states| states.game))
    }

    /// The seat to act in each position, as an `int32` array.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let seats = per_game!(&self.0, |states| work::rows(py, &states.all, 1, |states, out| {
            out.extend(states.iter().map(|state| state.to_move() as i32));
        }));
        Ok(PyArray1::from_vec(py, seats?))
    }

    /// Whether each game has ended, as a `bool` array.
    #[getter]
    fn is_over<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let flags = per_game!(&self.0, |states| work::rows(py, &states.all, 1, |states, out| {
            out.extend(states.iter().map(State::is_over));
        }));
        Ok(PyArray1::from_vec(py, flags?))
    }

    /// The current scores, as an `int32` array of shape `(n, players)`.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        fn of<G: Playable>(py: Python<'_>, states: &States<G>) -> PyResult<Vec<i32>> {
            let kernel = chosen_kernel()?;
            let scores = |states: &[_], out: &mut _| G::scores_of(kernel, states, out);
            work::rows(py, &states.all, states.game.players(), scores)
        }
        per_game!(&self.0, |states| {
            PyArray1::from_vec(py, of(py, states)?)
                .reshape([states.all.len(), states.game.players()])
        })
    }

    /// For each cell, the index of its colour in `game.palette`, or -1 if it is empty, as an `int8`
    /// array of shape `(n, size, size)`.
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        per_game!(&self.0, |states @ States { game, all }| {
            let shape = [all.len(), game.size(), game.size()];
            PyArray1::from_vec(py, work::boards(py, states)?).reshape(shape)
        })
    }

    /// In Balls, each seat's count of each colour, as an `int32` array of shape
    /// `(n, players, colors)`.
    #[getter]
    fn trays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i32>>> {
        let error = || PyAttributeError::new_err("trays is for Balls: Tonga has none");
        let States { game, all } = Balls::states_from(self).ok_or_else(error)?;
        let counts = work::rows(py, all, game.players() * game.colors(), |states, out| {
            for (state, seat) in
                states.iter().flat_map(|s| (0..game.players()).map(move |n| (s, n)))
            {
                out.extend(state.tray(seat).iter().map(|&count| i32::from(count)));
            }
        });
        PyArray1::from_vec(py, counts?).reshape([all.len(), game.players(), game.colors()])
    }

    /// In Tonga, the sizes of each seat's `count` largest islands, then zeros, as an `int32` array of
    /// shape `(n, 2, count)`.
    fn island_sizes<'py>(&self, count: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray3<i32>>> {
        let (py, kernel, all) = (count.py(), chosen_kernel()?, &self.of_tonga("island_sizes")?.all);
        let count = args::integer_between("count", count, 1, 2 * MAX_ISLANDS as i128 + 1)? as usize;
        let sizes = |states: &[_], out: &mut _| islands::island_sizes(kernel, states, count, out);
        PyArray1::from_vec(py, work::rows(py, all, 2 * count, sizes)?).reshape([
            all.len(),
            2,
            count,
        ])
    }

    /// In Tonga, the index of each stone's island in `state.islands(seat)`, and elsewhere -1, as
    /// an `int8` array of shape `(n, size, size)`.
    fn island_labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let States { game, all } = self.of_tonga("island_labels")?;
        let labels = work::rows(py, all, game.num_cells(), islands::island_labels)?;
        PyArray1::from_vec(py, labels).reshape([all.len(), game.size(), game.size()])
    }

    /// In Tonga, what a stone of each seat's colour on each empty cell would add to its score, as an
    /// `int32` array of shape `(n, 2, size, size)`.
    fn gains<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<i32>>> {
        let (kernel, States { game, all }) = (chosen_kernel()?, self.of_tonga("gains")?);
        let gains = |states: &[_], out: &mut _| islands::gains(kernel, states, out);
        let gains = work::rows(py, all, 2 * game.num_cells(), gains)?;
        PyArray1::from_vec(py, gains).reshape([all.len(), 2, game.size(), game.size()])
    }

    /// New `Positions`, each after its action. An action of -1 leaves its position as it is.
    fn play(&self, actions: &Bound<'_, PyAny>) -> PyResult<Self> {
        let checked = CHECKED_ACTIONS.call(actions.py(), (actions, self.__len__(), "position"))?;
        let (given, numbers): (Bound<'_, PyAny>, PyReadonlyArray1<i64>) = checked.extract()?;
        Ok(Self(map_game!(&self.0, |states| arrays::play(states, numbers.as_slice()?, &given)?)))
    }

    /// Each position in its canonical orientation, as `state.canonical()` returns it.
    fn canonical(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self(map_game!(&self.0, |states| work::mapped(py, states, State::canonical)?)))
    }

    /// Each position after `k` quarter turns anticlockwise. If `k` is from 4 to 7, the board is
    /// first mirrored left to right.
    fn turned(&self, k: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, symmetry) = (k.py(), args::symmetry(k)?);
        Ok(Self(map_game!(&self.0, |states| {
            work::mapped(py, states, |state| state.transformed(symmetry))?
        })))
    }

    /// A few bytes for each state, as a `uint8` array of shape `(n, width)`. Equal states have equal
    /// rows, and `game.unpack` reads them in every later release.
    fn pack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        per_game!(&self.0, |states @ States { game, all }| {
            PyArray1::from_vec(py, packing::pack(py, states)?)
                .reshape([all.len(), game.packed_len()])
        })
    }

    fn __add__(&self, other: &Bound<'_, Self>) -> PyResult<Self> {
        fn joined<G: NativeGame>(
            own: &States<G>,
            other: &Bound<PyPositions>,
        ) -> PyResult<States<G>> {
            let Some(later) = G::states_from(other.get()).filter(|later| later.game == own.game)
            else {
                return Err(wrong_value("the positions' game", OWN_RULES, &other.getattr("game")?));
            };
            check_count(own.all.len() + later.all.len())?;
            let mut all = reserved(own.all.len() + later.all.len())?;
            all.extend(own.all.iter().chain(later.all.iter()));
            Ok(States { game: own.game, all: Arc::new(all) })
        }
        Ok(Self(map_game!(&self.0, |states| joined(states, other)?)))
    }

    /// A new `int8` array of each position as its mover sees it.
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<i8>>> {
        per_game!(&self.0, |states @ States { game, all }| {
            let shape = [all.len(), game.planes(), game.size(), game.size()];
            PyArray1::from_vec(py, work::observations(py, states)?).reshape(shape)
        })
    }

    /// A new `bool` array of shape `(n, num_actions)` that says which actions are legal.
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        per_game!(&self.0, |states @ States { game, all }| {
            let bytes = PyArray1::from_vec(py, work::masks(py, states)?);
            let masks = bytes.reshape([all.len(), game.num_actions()])?;
            masks.call_method1("view", (numpy::dtype::<bool>(py),))
        })
    }

    /// `(children, parents, actions)`: the `Positions` after every legal action, and for each of
    /// them the index of the position that it came from and the action that led to it.
    fn expand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        per_game!(&self.0, |states| {
            let (children, parents, actions) = work::expand(py, states)?;
            let origins = (PyArray1::from_vec(py, parents), PyArray1::from_vec(py, actions));
            (NativeGame::positions(children), origins.0, origins.1).into_pyobject(py)
        })
    }

    /// Each seat's mean return over `games` uniformly random games from each position, as an array
    /// of shape `(n, players)`.
    #[pyo3(signature = (games, *, seed=None))]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        games: Given<'py>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        fn of<G: Playable>(
            py: Python<'_>,
            states: &States<G>,
            run: (u64, u64),
        ) -> PyResult<Vec<f64>> {
            let players = states.game.players();
            let zeros = |states: &[_], out: &mut Vec<_>| {
                out.resize(out.len() + states.len() * players, 0.0)
            };
            let mut means = work::rows(py, &states.all, players, zeros)?;
            work::playouts::<G>(py, &states.all, || states.all.clone(), run, &mut means)?;
            Ok(means)
        }
        let run = work::read_playouts(games, seed)?;
        per_game!(&self.0, |states @ States { game, all }| {
            PyArray1::from_vec(py, of(py, states, run)?).reshape([all.len(), game.players()])
        })
    }

    fn __iter__(&self) -> PositionsIterator {
        PositionsIterator { states: self.0.clone(), next: AtomicUsize::new(0) }
    }

    /// The index of the first occurrence of a state.
    #[pyo3(signature = (value, start=None, stop=None, /))]
    fn index(
        &self,
        value: &Bound<'_, PyAny>,
        start: Option<Py<PyAny>>,
        stop: Option<Py<PyAny>>,
    ) -> PyResult<usize> {
        let slice = value.py().get_type::<PySlice>().call1((start, stop))?;
        args::places(&slice, self.__len__())?.find(self.holding(value)).ok_or_else(|| {
            PyValueError::new_err(format!("{} is not among these positions", shown(value)))
        })
    }

    /// How often a state occurs.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<'_, PyAny>) -> usize {
        (0..self.__len__()).filter(self.holding(value)).count()
    }

    fn __contains__(&self, value: &Bound<'_, PyAny>) -> bool {
        (0..self.__len__()).find(self.holding(value)).is_some()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let count = FORMAT.call(py, (self.__len__(), ","))?;
        Ok(format!("<Positions: {count} of {}>", self.game(py)?.repr()?))
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        slf
    }

    fn __len__(&self) -> usize {
        per_game!(&self.0, |states| states.all.len())
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, count) = (index.py(), self.__len__());
        if index.is_instance_of::<PySlice>() {
            return Ok(Bound::new(py, self.select(args::places(index, count)?)?)?.into_any());
        }
        if args::integer(index)?.is_none() && index.extract::<bool>().is_err() {
            let places: PyReadonlyArray1<i64> =
                PLACES.call(py, (index, count, "position"))?.extract()?;
            let places = places.as_slice()?.iter().map(|&place| place as usize);
            return Ok(Bound::new(py, self.select(places)?)?.into_any());
        }
        let place = args::place(index, count, "an integer or a slice")?;
        let place = place.ok_or_else(|| no_such("position", index, count))?;
        per_game!(&self.0, |states| new_state(py, states.all[place]))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let py = slf.py();
        // As `bytes`, so that the pickle does not depend on the NumPy that wrote it.
        let rows = per_game!(&slf.get().0, |states| packing::pack(py, states))?;
        let bytes = PyBytes::new_with(py, rows.len(), |bytes| {
            bytes.copy_from_slice(&rows);
            Ok(())
        })?;
        (slf.get().game(py)?.getattr("unpack")?, (bytes,)).into_pyobject(py)
    }
}

/// Python's own iterator over a sequence corrupts memory if threads share it without the GIL.
#[pyclass(module = "tonga_balls._native", frozen)]
pub struct PositionsIterator {
    states: PerGame<States<Tonga>, States<Balls>>,
    next: AtomicUsize,
}

#[pymethods]
impl PositionsIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let place = self.next.fetch_add(1, Ordering::Relaxed);
        per_game!(&self.states, |states| states.all.get(place).map(|&state| new_state(py, state)))
            .transpose()
    }
}
