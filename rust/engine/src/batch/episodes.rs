//! Episodes of an agent in one seat against an opponent in all the others.

use std::ops::Range;

use rules::random::{Coins, Purpose, Rng, mix};
use rules::{Action, State};

use super::Successor;
use crate::runtime::Control;
use crate::search::{Bot, Playable};

/// Each game has a stream of random numbers, each of which is made from the one before.
pub fn next_random(last: u64) -> u64 {
    mix(last.wrapping_add(0x9E37_79B9_7F4A_7C15))
}

/// The caller's arrays, with an entry for each game.
pub struct Episodes<'a> {
    /// A legal action, or a negative number for none.
    pub actions: &'a [i64],
    /// Whether the agent has yet to move. Such a game is dealt again if it ends.
    pub is_fresh: &'a [bool],
    pub seats: &'a mut [i64],
    /// The last number of each stream. Where the opponent is to move, that is its seed.
    pub streams: &'a mut [u64],
    /// The agent's return is added where a game ends.
    pub rewards: &'a mut [f64],
}

#[derive(Clone, Copy)]
pub struct Setup {
    /// The agent's seat, or `None` to draw it for each episode.
    pub seat: Option<i64>,
    /// With `None`, a game pauses when the opponent is to move, and the caller plays for it.
    pub opponent: Option<Bot>,
    /// Whether the fresh games begin anew.
    pub restarts: bool,
}

impl<G: Playable> Successor<G> {
    /// Plays each game's action, and goes on until the agent is to move or the game is over.
    pub fn play_episodes(
        &mut self,
        part: Range<usize>,
        before: &[G::State],
        setup: Setup,
        episodes: &mut Episodes,
    ) {
        let (players, control) = (self.game.players(), Control::default());
        let mut memory = G::Greedy::default();
        self.states.truncate(part.start);
        // A new episode draws its seat, and then the seed of its deal.
        let restarting = part.clone().filter(|&at| episodes.is_fresh[at] && setup.restarts);
        let seeds = restarting.map(|at| next_random(next_random(episodes.streams[at])));
        let mut deals = Vec::new();
        self.game.deal_each(self.kernel, &seeds.collect::<Vec<_>>(), &mut deals);
        let mut deals = deals.into_iter();
        for at in part {
            let (mut state, is_fresh) = (before[at], episodes.is_fresh[at]);
            let (seat, stream) = (&mut episodes.seats[at], &mut episodes.streams[at]);
            let mut draw = || {
                *stream = next_random(*stream);
                *stream
            };
            if is_fresh && setup.restarts {
                let [drawn, _] = [draw(), draw()];
                *seat = setup.seat.unwrap_or((drawn % players as u64) as i64);
                state = deals.next().expect("each new episode has a deal");
            } else if let Ok(action) = Action::try_from(episodes.actions[at]) {
                state = state.after(action);
            } else {
                self.states.push(state);
                continue;
            }
            loop {
                if is_fresh && state.is_over() {
                    state = self.game.start(&mut Coins::new(draw(), 0));
                }
                if state.is_over() || state.to_move() == *seat as usize {
                    break;
                }
                let rng = &mut Rng::new(draw(), 0, Purpose::Search);
                let choose = |bot: Bot| {
                    bot.choose_again::<G>(&mut memory, &state, rng, self.kernel, &control)
                };
                let Some(action) = setup.opponent.and_then(choose) else { break };
                state = state.after(action);
            }
            if let Some(outcome) = state.outcome() {
                episodes.rewards[at] += outcome.return_of(*seat as usize, players);
            }
            self.states.push(state);
        }
    }
}
