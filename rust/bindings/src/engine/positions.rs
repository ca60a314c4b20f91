//! The work behind `Positions`: arrays with a row for each state.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use engine::batch::encode;
use engine::kernel::Kernel;
use engine::search::Playable;
use engine::simulate::{BLOCK_PLAYOUTS, Start, block_playouts, few_playouts};
use numpy::{Element, PyArray1, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rules::{Game, State, per_game};

use super::chosen_kernel;
use super::watch::in_parts;
use crate::args::{self, Given};
use crate::classes::positions::{MAX_POSITIONS, PyPositions, States, reserved};

/// States processed between polls for interrupts: a few milliseconds of work at most.
pub const PART: usize = 4096;

/// Random games played between polls for interrupts.
const GAMES_IN_PART: usize = 16_384;

const MAX_PLAYOUTS: i128 = 1_000_000_000;

/// Runs `work` on `count` items in parts of `size`. A single part is too short to be worth releasing the GIL.
pub fn each_part(
    py: Python<'_>,
    (count, size): (usize, usize),
    work: &mut (dyn FnMut(Range<usize>) + Send),
) -> PyResult<()> {
    if count <= size {
        work(0..count);
        return Ok(());
    }
    let work = |part| {
        work(part);
        Ok::<(), Infallible>(())
    };
    in_parts(py, count, size, work).map(drop)
}

/// Collects `width` values for each state. `append` is called on one part of the states at a time.
pub fn rows<S: Sync, T: Send>(
    py: Python<'_>,
    states: &[S],
    width: usize,
    append: impl Fn(&[S], &mut Vec<T>) + Sync,
) -> PyResult<Vec<T>> {
    let mut values = reserved(states.len() * width)?;
    each_part(py, (states.len(), PART), &mut |part| append(&states[part], &mut values))?;
    Ok(values)
}

/// Applies `change` to each state.
pub fn mapped<G: Game>(
    py: Python<'_>,
    States { game, all }: &States<G>,
    change: impl Fn(&G::State) -> G::State + Sync,
) -> PyResult<States<G>> {
    let all = rows(py, all, 1, |states, out| out.extend(states.iter().map(&change)))?;
    Ok(States { game: *game, all: Arc::new(all) })
}

fn encoded<S: State>(
    py: Python<'_>,
    states: &[S],
    width: usize,
    encode: fn(Kernel, &[S], &mut [i8]),
) -> PyResult<Vec<i8>> {
    let kernel = chosen_kernel()?;
    rows(py, states, width, |states, values| {
        // Small chunks keep the zeroed rows in the cache until they are overwritten.
        for states in states.chunks(16) {
            let first = values.len();
            values.resize(first + states.len() * width, 0);
            encode(kernel, states, &mut values[first..]);
        }
    })
}

pub fn observations<G: Game>(py: Python<'_>, states: &States<G>) -> PyResult<Vec<i8>> {
    encoded(py, &states.all, states.game.planes() * states.game.num_cells(), encode::observations)
}

pub fn boards<G: Game>(py: Python<'_>, states: &States<G>) -> PyResult<Vec<i8>> {
    encoded(py, &states.all, states.game.num_cells(), encode::boards)
}

pub fn masks<G: Game>(py: Python<'_>, states: &States<G>) -> PyResult<Vec<i8>> {
    encoded(py, &states.all, states.game.num_actions(), encode::masks)
}

/// The state after every legal action, with the place of its parent and that action.
pub fn expand<G: Game>(
    py: Python<'_>,
    States { game, all }: &States<G>,
) -> PyResult<(States<G>, Vec<i64>, Vec<i64>)> {
    let mut count = 0;
    each_part(py, (all.len(), 16 * PART), &mut |part| {
        if count <= MAX_POSITIONS {
            count += all[part].iter().map(State::count_actions).sum::<usize>();
        }
    })?;
    if count > MAX_POSITIONS {
        let message = "these positions have over 50,000,000 children: expand a slice at a time";
        return Err(PyValueError::new_err(message));
    }
    let (mut children, mut parents, mut actions) =
        (reserved(count)?, reserved(count)?, reserved(count)?);
    each_part(py, (all.len(), PART / 4), &mut |part| {
        for place in part {
            all[place].actions().for_each(|action| {
                children.push(all[place].after(action));
                actions.push(action.into());
            });
            parents.resize(children.len(), place as i64);
        }
    })?;
    Ok((States { game: *game, all: Arc::new(children) }, parents, actions))
}

/// Reads the number of playouts and their seed.
pub fn read_playouts(games: Given, seed: Option<&Bound<'_, PyAny>>) -> PyResult<(u64, u64)> {
    let games =
        games.read("games", |name, games| args::integer_between(name, games, 1, MAX_PLAYOUTS))?;
    let seed = match seed {
        Some(seed) => args::seed_or_fresh(seed.py(), Some(seed))?,
        // Asking the system would take as long as a playout. The clock tells forked children apart.
        None => RandomState::new().hash_one(Instant::now()),
    };
    Ok((games.unwrap_or(1) as u64, seed))
}

/// Fills a row of zeros for each state with its mean returns.
pub fn playouts<G: Playable>(
    py: Python<'_>,
    states: &[G::State],
    shared: impl FnOnce() -> Arc<Vec<G::State>>,
    (games, seed): (u64, u64),
    means: &mut [f64],
) -> PyResult<()> {
    let (kernel, total) = (chosen_kernel()?, states.len() as u64 * games);
    if total < BLOCK_PLAYOUTS {
        few_playouts::<G>(kernel, states, games, seed, means);
    } else {
        let start = Start::<G>::From { states: shared(), repeats: games };
        each_part(py, (total as usize, GAMES_IN_PART), &mut |part| {
            block_playouts(
                kernel,
                (&start, games),
                seed,
                part.start as u64..part.end as u64,
                means,
            );
        })?;
    }
    means.iter_mut().for_each(|sum| *sum /= games as f64);
    Ok(())
}

/// The observation of each position in `places`, from the corresponding seat in `seats`.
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

/// The first `count` values as an array, without the memory of the rest.
pub fn first<T: Element>(
    py: Python<'_>,
    mut values: Vec<T>,
    count: usize,
) -> Bound<'_, PyArray1<T>> {
    values.truncate(count);
    values.shrink_to_fit();
    PyArray1::from_vec(py, values)
}

/// Filled a part at a time, so that a signal need not wait for a long list.
pub fn zeros<T: Clone + Default>(py: Python<'_>, count: usize) -> PyResult<Vec<T>>
where
    Vec<T>: Send,
{
    let mut zeros = reserved(count)?;
    each_part(py, (count, 1 << 22), &mut |part| zeros.resize(part.end, T::default()))?;
    Ok(zeros)
}
