//! Games as arrays: a simulation's actions and positions, and playing on from many positions.

use std::sync::Arc;

use engine::batch::{Deals, WAIT};
use engine::kernel::{MAX_LANES, RandomGames, Start};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rules::error::IllegalMove;
use rules::random::Coins;
use rules::{Action, Game, State, per_game};

use super::chosen_kernel;
use super::positions::{PART, each_part};
use super::simulate::read_start;
use super::watch::in_parts;
use crate::classes::positions::{NativeGame, PyPositions, States, reserved};
use crate::errors::{illegal_action, shown};

/// The actions of these random games, in rows of `width` that are padded with −1.
#[pyfunction]
pub fn random_actions<'py>(
    start: &Bound<'py, PyAny>,
    seed: u64,
    games: PyReadonlyArray1<'py, i64>,
    width: usize,
) -> PyResult<Bound<'py, PyArray2<i16>>> {
    let (py, kernel, games) = (start.py(), chosen_kernel()?, games.as_slice()?);
    let mut rows = reserved(games.len() * width)?;
    per_game!(read_start(start)?, |start| each_part(py, (games.len(), 2 * PART), &mut |part| {
        kernel.actions(&start, seed, games[part].iter().map(|&game| game as u64), |actions| {
            let end = rows.len() + width;
            rows.extend(actions.iter().map(|action| action.cast_signed()));
            rows.resize(end, -1);
        });
    }))?;
    PyArray1::from_vec(py, rows).reshape([games.len(), width])
}

/// The position of each of these games after `ply` of its row's actions. With no `ply`, all their
/// positions, of which there are `count`.
#[pyfunction]
pub fn positions_of_games(
    start: &Bound<'_, PyAny>,
    seed: u64,
    games: PyReadonlyArray1<i64>,
    actions: PyReadonlyArray2<i16>,
    ply: Option<usize>,
    count: usize,
) -> PyResult<PyPositions> {
    fn of<G: RandomGames + NativeGame>(
        py: Python<'_>,
        (start, seed): (Start<G>, u64),
        (games, actions): (&[i64], &[i16]),
        (ply, count): (Option<usize>, usize),
    ) -> PyResult<PyPositions> {
        let (game, width) = (start.game(), actions.len() / games.len().max(1));
        let (mut deals, mut all) = (Deals::new(chosen_kernel()?, game), reserved(count)?);
        let played = in_parts(py, games.len(), PART / 2, |part| {
            for row in part {
                let index = games[row] as u64;
                // Dealing a whole block is worthwhile only if the next game has a nearby index.
                let is_near = |other: &i64| other.abs_diff(games[row]) < MAX_LANES as u64 / 16;
                let mut state = match start {
                    Start::Fresh(_) if games.get(row + 1).is_some_and(is_near) => {
                        deals.get(seed, index)
                    }
                    _ => start.state(index, &mut Coins::new(seed, index)),
                };
                let actions = &actions[row * width..][..ply.unwrap_or(width).min(width)];
                for &action in actions.iter().take_while(|&&action| action >= 0) {
                    if ply.is_none() {
                        all.push(state);
                    }
                    state = state.play(action.cast_unsigned()).map_err(|why| (index, why))?;
                }
                all.push(state);
            }
            Ok(())
        })?;
        played.map_err(|(index, why)| illegal_action(py, format!("of game {index}"), why))?;
        Ok(G::positions(States { game, all: Arc::new(all) }))
    }
    let (py, rows) = (start.py(), (games.as_slice()?, actions.as_slice()?));
    per_game!(read_start(start)?, |start| of(py, (start, seed), rows, (ply, count)))
}

/// Each state after its action. `given` holds the actions as the caller wrote them, for an error to quote.
pub fn play<G: Game>(
    States { game, all }: &States<G>,
    actions: &[i64],
    given: &Bound<'_, PyAny>,
) -> PyResult<States<G>> {
    let (py, mut next) = (given.py(), reserved(all.len())?);
    let played = in_parts(py, all.len(), 16 * PART, |part| {
        for at in part {
            let action = Action::try_from(actions[at]).unwrap_or(Action::MAX);
            let after = if actions[at] == WAIT { Ok(all[at]) } else { all[at].play(action) };
            next.push(after.map_err(|why: IllegalMove| (at, why))?);
        }
        Ok(())
    })?;
    if let Err((at, why)) = played {
        let action = shown(&given.call_method1("item", (at,))?);
        return Err(illegal_action(py, format!("{action} at index {at}"), why));
    }
    Ok(States { game: *game, all: Arc::new(next) })
}
