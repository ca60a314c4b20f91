//! Games that are stepped together.
//!
//! A step never changes the states that it starts from. It writes new ones, a part at a time, and the
//! caller takes them once all are there. So an illegal action or an interruption moves no game.

mod deals;
pub mod encode;
pub mod episodes;

use std::collections::TryReserveError;
use std::ops::Range;

use fearless_simd::Simd;
use rules::error::IllegalMove;
use rules::random::{Rng, mix};
use rules::{Action, Outcome, State};

pub use deals::Deals;

use crate::kernel::Kernel;
use crate::on_kernel;
use crate::runtime::share_out;
use crate::search::policy::{self, NotANumber, Rate};
use crate::search::{FOUR, Playable};

/// The action that leaves a game as it is.
pub const WAIT: i64 = -1;

/// Games in one task. Fewer would not repay the start of a thread.
pub const TASK: usize = 4096;

/// A row for each game of the batch.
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

/// The states that a batch will have after a reset or a step. Parts must be made in order.
pub struct Successor<G: Playable> {
    pub states: Vec<G::State>,
    pub seed: u64,
    /// Each new game takes the next of the seed's deals.
    pub next_deal: u64,
    game: G,
    kernel: Kernel,
    threads: usize,
    deals: Deals<G>,
}

impl<G: Playable> Successor<G> {
    pub fn new(game: G, kernel: Kernel, threads: usize) -> Self {
        let deals = Deals::new(kernel, game);
        Self { states: Vec::new(), seed: 0, next_deal: 0, game, kernel, threads, deals }
    }

    pub fn reserve(&mut self, games: usize) -> Result<(), TryReserveError> {
        self.states.try_reserve_exact(games.saturating_sub(self.states.len()))
    }

    /// Starts new games.
    pub fn reset(&mut self, part: Range<usize>, out: Option<&mut Arrays>) {
        self.states.truncate(part.start);
        for _ in part.clone() {
            let state = self.deal();
            self.states.push(state);
        }
        if let Some(out) = out {
            self.encode_rows(part, out);
        }
    }

    /// Plays one action in each game.
    pub fn step(
        &mut self,
        part: Range<usize>,
        before: &[G::State],
        actions: &[i64],
        autoreset: bool,
        out: &mut Arrays,
    ) -> Result<(), Refused> {
        let (kernel, players) = (self.kernel, self.game.players());
        self.states.resize(self.states.len().max(part.end), before[0]);
        let given = before[part.clone()].chunks(TASK).zip(actions[part.clone()].chunks(TASK));
        let rewards = out.rewards[part.start * players..].chunks_mut(TASK * players);
        let endings = out.done[part.clone()].chunks_mut(TASK).zip(rewards);
        let tasks = given.zip(self.states[part.clone()].chunks_mut(TASK)).zip(endings);
        let refusals = share_out(
            self.threads,
            part.clone().step_by(TASK).zip(tasks),
            || None,
            |earliest, (first, (((states, actions), next), (done, rewards)))| {
                let result = on_kernel!(kernel, simd => {
                    let ended = advance(simd, states, actions, next, done)?;
                    reward::<G, _>(simd, next, &ended, rewards);
                    Ok(())
                });
                *earliest =
                    earliest.or(result.err().map(|Refused(at, why)| Refused(first + at, why)));
            },
        );
        if let Some(refused) = refusals.into_iter().flatten().min_by_key(|refused| refused.0) {
            return Err(refused);
        }
        // Deals go out in the order of the games, so the number of threads cannot change them.
        for at in part.clone().filter(|&at| autoreset && out.done[at]) {
            self.states[at] = self.deal();
        }
        self.encode_rows(part, out);
        Ok(())
    }

    #[inline]
    fn deal(&mut self) -> G::State {
        self.next_deal += 1;
        self.deals.get(self.seed, self.next_deal - 1)
    }

    fn encode_rows(&self, part: Range<usize>, out: &mut Arrays) {
        let (seen, actions) = (self.game.planes() * self.game.num_cells(), self.game.num_actions());
        let observations = out.observations[part.start * seen..].chunks_mut(TASK * seen);
        let rows = observations.zip(out.masks[part.start * actions..].chunks_mut(TASK * actions));
        let seats = out.to_move[part.clone()].chunks_mut(TASK);
        share_out(
            self.threads,
            self.states[part].chunks(TASK).zip(rows).zip(seats),
            || (),
            |(), ((states, (observations, masks)), to_move)| {
                encode::rows(self.kernel, states, observations, masks);
                for (seat, state) in to_move.iter_mut().zip(states) {
                    *seat = state.to_move() as i32;
                }
            },
        );
    }
}

/// Writes a uniformly random legal action for each game, or [`WAIT`] for a finished one.
pub fn random_actions<S: State>(kernel: Kernel, states: &[S], rng: &mut Rng, out: &mut [i64]) {
    on_kernel!(kernel, _simd => for (state, out) in states.iter().zip(out) {
        *out = state.random_action(rng).map_or(WAIT, i64::from);
    });
}

/// Draws an action for each game of `part` from its row of logits, and writes it with its log
/// probability. A finished game gets [`WAIT`] and 0. Each game's random numbers come from `seed` and its index.
pub fn sample<S: State, R: Rate>(
    (states, part): (&[S], Range<usize>),
    (logits, temperature): (&[R], f64),
    seed: u64,
    (kernel, threads): (Kernel, usize),
    (actions, log_probabilities): (&mut [i64], &mut [f32]),
) -> Result<(), NotANumber> {
    let width = logits.len() / states.len();
    let out = actions[part.clone()].chunks_mut(TASK);
    let out = out.zip(log_probabilities[part.clone()].chunks_mut(TASK));
    let refusals = share_out(
        threads,
        part.step_by(TASK).zip(out),
        || None,
        |earliest, (first, (actions, log_probabilities))| {
            let (states, logits) = (&states[first..][..actions.len()], &logits[first * width..]);
            let seeds = (first as u64..).map(|index| seed ^ mix(index));
            let mut row = 0;
            let result = policy::pick(kernel, states, (logits, temperature), seeds, |draw| {
                (actions[row], log_probabilities[row]) =
                    draw.map_or((WAIT, 0.0), |draw| (draw.action.into(), draw.log_probability()));
                row += 1;
            });
            *earliest = earliest.or(result.err().map(|nan| nan.counted_from(first)));
        },
    );
    refusals.into_iter().flatten().min().map_or(Ok(()), Err)
}

/// Returns the games that their actions have ended.
#[inline(always)]
fn advance<S: State>(
    simd: impl Simd,
    states: &[S],
    actions: &[i64],
    next: &mut [S],
    done: &mut [bool],
) -> Result<Vec<usize>, Refused> {
    // The list is kept without a branch, because the processor cannot predict which games end.
    let (mut ended, mut count) = (vec![0; states.len() + 1], 0);
    for (at, ((state, &action), (next, done))) in
        states.iter().zip(actions).zip(next.iter_mut().zip(done)).enumerate()
    {
        let number = Action::try_from(action).unwrap_or(Action::MAX);
        if state.is_legal(number) {
            state.write_after(simd, number, next);
            *done = next.is_over();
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
fn reward<G: Playable, S: Simd>(simd: S, states: &[G::State], ended: &[usize], out: &mut [f32]) {
    let players = states[0].game().players();
    out.fill(0.0);
    for group in ended.chunks(FOUR) {
        let filled = std::array::from_fn(|place| &states[group[place.min(group.len() - 1)]]);
        for (&at, winners) in group.iter().zip(G::winners_of_four(simd, filled)) {
            let outcome = Outcome { winners, ..Outcome::default() };
            for (seat, reward) in out[at * players..][..players].iter_mut().enumerate() {
                *reward = outcome.return_of(seat, players) as f32;
            }
        }
    }
}
