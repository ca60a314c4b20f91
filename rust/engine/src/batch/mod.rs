//! Games that are stepped together.

mod endings;

use std::collections::TryReserveError;

use fearless_simd::Simd;
use rules::error::IllegalMove;
use rules::random::{Purpose, Rng};
use rules::{Action, Outcome, State};

use crate::control::{Control, share_out};
use crate::deals::Deals;
use crate::encode;
use crate::kernel::{Kernel, RandomGames};
use crate::on_kernel;
use endings::{Endings, GROUP};

/// The action that leaves a game as it is.
pub const WAIT: i64 = -1;

/// Games in one task. Fewer would not repay the start of a thread.
const TASK: usize = 4096;

/// Where a batch stands in its seed's streams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streams {
    pub seed: u64,
    /// Each new game takes the next of the seed's deals.
    pub deals: u64,
    /// Each call for random actions takes the next of the seed's generators.
    pub draws: u64,
}

/// A row for each game. `done` and `rewards` must begin as zeros.
pub struct Arrays<'a> {
    pub observations: &'a mut [i8],
    pub masks: &'a mut [i8],
    pub to_move: &'a mut [i32],
    pub done: &'a mut [bool],
    pub rewards: &'a mut [f32],
}

/// The first game whose action is illegal, and the rule that the action breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused(pub usize, pub IllegalMove);

/// New states that are ready, and count only once they are committed. So an illegal action or an
/// interruption moves no game.
#[must_use]
pub struct Prepared(Streams);

pub struct Batch<G: RandomGames> {
    game: G,
    kernel: Kernel,
    threads: usize,
    autoreset: bool,
    streams: Streams,
    deals: Deals<G>,
    states: Vec<G::State>,
    prepared: Vec<G::State>,
}

impl<G: RandomGames + Endings> Batch<G> {
    /// A batch whose games are all `filler` until they are dealt or assigned.
    pub fn new(
        filler: G::State,
        games: usize,
        kernel: Kernel,
        threads: usize,
        autoreset: bool,
        streams: Streams,
    ) -> Result<Self, TryReserveError> {
        let filled = || {
            let mut states = Vec::new();
            states.try_reserve_exact(games).map(|()| states.resize(games, filler)).map(|()| states)
        };
        let (game, states, prepared) = (filler.game(), filled()?, filled()?);
        let deals = Deals::new(kernel, game);
        Ok(Self { game, kernel, threads, autoreset, streams, deals, states, prepared })
    }

    pub fn game(&self) -> G {
        self.game
    }

    pub fn streams(&self) -> Streams {
        self.streams
    }

    /// Every state must stay one of the batch's game.
    pub fn states(&mut self) -> &mut [G::State] {
        &mut self.states
    }

    pub fn commit(&mut self, Prepared(streams): Prepared) {
        std::mem::swap(&mut self.states, &mut self.prepared);
        self.streams = streams;
    }

    /// Prepares new games: the first of `seed`, or else the next of the batch's own seed.
    pub fn reset(&mut self, seed: Option<u64>, out: Option<Arrays>, control: &Control) -> Prepared {
        let streams = seed.map_or(self.streams, |seed| Streams { seed, deals: 0, draws: 0 });
        let streams = self.deal(streams, std::iter::repeat(true), control);
        if let Some(out) = out {
            self.show(out, control);
        }
        Prepared(streams)
    }

    /// Prepares the states after one action for each game.
    pub fn step(
        &mut self,
        actions: &[i64],
        out: Arrays,
        control: &Control,
    ) -> Result<Prepared, Refused> {
        let (kernel, players) = (self.kernel, self.game.players());
        let given = self.states.chunks(TASK).zip(actions.chunks(TASK));
        let endings = out.done.chunks_mut(TASK).zip(out.rewards.chunks_mut(TASK * players));
        let tasks = given.zip(self.prepared.chunks_mut(TASK)).zip(endings).enumerate();
        let refusals = share_out(
            self.threads,
            tasks.take_while(|_| !control.is_stopped()),
            || None,
            |first, (task, (((states, actions), next), (done, rewards)))| {
                let result = on_kernel!(kernel, simd => {
                    let ended = advance(states, actions, next, done)?;
                    reward::<G, _>(simd, next, &ended, rewards);
                    Ok(())
                });
                *first =
                    first.or(result.err().map(|Refused(at, why)| Refused(task * TASK + at, why)));
            },
        );
        if let Some(refused) = refusals.into_iter().flatten().min_by_key(|refused| refused.0) {
            return Err(refused);
        }
        let mut streams = self.streams;
        if self.autoreset {
            streams = self.deal(streams, out.done.iter().copied(), control);
        }
        self.show(out, control);
        Ok(Prepared(streams))
    }

    /// Writes a uniformly random legal action for each game, or [`WAIT`] for a finished one.
    pub fn random_actions(&self, out: &mut [i64], control: &Control) -> Streams {
        let mut rng = Rng::new(self.streams.seed, self.streams.draws, Purpose::Search);
        let tasks = self.states.chunks(TASK).zip(out.chunks_mut(TASK));
        for (states, out) in tasks.take_while(|_| !control.is_stopped()) {
            on_kernel!(self.kernel, _simd => for (state, out) in states.iter().zip(out) {
                *out = state.random_action(&mut rng).map_or(WAIT, i64::from);
            });
        }
        Streams { draws: self.streams.draws + 1, ..self.streams }
    }

    pub fn set_streams(&mut self, streams: Streams) {
        self.streams = streams;
    }

    /// Deals go out in the order of the games, so threads have no say in who gets which.
    fn deal(
        &mut self,
        mut streams: Streams,
        wanted: impl Iterator<Item = bool>,
        control: &Control,
    ) -> Streams {
        let places = self.prepared.iter_mut().zip(wanted).filter(|(_, wanted)| *wanted);
        for (state, _) in places.take_while(|_| !control.is_stopped()) {
            *state = self.deals.get(streams.seed, streams.deals);
            streams.deals += 1;
        }
        streams
    }

    fn show(&self, out: Arrays, control: &Control) {
        let (game, kernel) = (self.game, self.kernel);
        let observations = out.observations.chunks_mut(TASK * game.planes() * game.num_cells());
        let rows = observations.zip(out.masks.chunks_mut(TASK * game.num_actions()));
        let tasks = self.prepared.chunks(TASK).zip(rows).zip(out.to_move.chunks_mut(TASK));
        share_out(
            self.threads,
            tasks.take_while(|_| !control.is_stopped()),
            || (),
            |(), ((states, (observations, masks)), to_move)| {
                encode::rows(kernel, states, observations, masks);
                for (seat, state) in to_move.iter_mut().zip(states) {
                    *seat = state.to_move() as i32;
                }
            },
        );
    }
}

/// Returns the games that their actions have ended.
#[inline(always)]
fn advance<S: State>(
    states: &[S],
    actions: &[i64],
    next: &mut [S],
    done: &mut [bool],
) -> Result<Vec<usize>, Refused> {
    // Any game may be the one that ends, so a branch on that would often be mispredicted.
    let (mut ended, mut count) = (vec![0; states.len() + 1], 0);
    for (at, ((state, &action), (next, done))) in
        states.iter().zip(actions).zip(next.iter_mut().zip(done)).enumerate()
    {
        let number = Action::try_from(action).unwrap_or(Action::MAX);
        if state.is_legal(number) {
            // Reading the state back from `next` would stall on the stores that wrote it.
            let after = state.after(number);
            (*done, *next) = (after.is_over(), after);
            ended[count] = at;
            count += usize::from(*done);
        } else if action == WAIT || state.is_over() {
            (*done, *next) = (state.is_over(), *state);
        } else {
            return Err(Refused(at, state.refusal(number)));
        }
    }
    ended.truncate(count);
    Ok(ended)
}

#[inline(always)]
fn reward<G: Endings, S: Simd>(simd: S, states: &[G::State], ended: &[usize], out: &mut [f32]) {
    let players = states[0].game().players();
    for group in ended.chunks(GROUP) {
        let filled = std::array::from_fn(|place| &states[group[place.min(group.len() - 1)]]);
        for (&at, winners) in group.iter().zip(G::winners(simd, filled)) {
            let outcome = Outcome { winners, ..Outcome::default() };
            for (seat, reward) in out[at * players..][..players].iter_mut().enumerate() {
                *reward = outcome.return_of(seat, players) as f32;
            }
        }
    }
}
