//! Games between bots, in *rounds* of some hundreds that are begun and counted together.
//!
//! A [`Simulation`] never calls a player that lives in Python. It stops where such a player is to
//! move, and its caller brings the answer.

use std::ops::Range;

use rules::random::Coins;
use rules::{Action, State};

use super::in_play::InPlay;
use super::{Columns, Start, Totals};
use crate::kernel::{Kernel, MAX_LANES};
use crate::runtime::{Control, share_out};
use crate::search::{Bot, Playable};

/// Games of instant bots in one task, so that a short run starts no thread.
const INSTANT_TASK: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    BuiltIn(Bot),
    /// Asked through the caller, who knows it by this number.
    External(usize),
}

pub struct Plan<G: Playable> {
    pub start: Start<G>,
    /// Decides the deals.
    pub seed: u64,
    /// Decides the bots' random numbers.
    pub bot_seed: u64,
    pub seats: Vec<Player>,
    pub kernel: Kernel,
    pub threads: usize,
}

impl<G: Playable> Plan<G> {
    fn built_in(&self) -> impl Iterator<Item = &Bot> {
        self.seats.iter().filter_map(|player| match player {
            Player::BuiltIn(bot) => Some(bot),
            Player::External(_) => None,
        })
    }

    #[inline(always)]
    fn mover(&self, game: &InPlay<G::State>) -> Option<&Player> {
        game.outcome.is_none().then(|| &self.seats[game.state.to_move()])
    }

    /// Plays on until the game ends, an external player is to move, or `control` stops it.
    fn play_built_in(&self, game: &mut InPlay<G::State>, control: &Control) {
        while let Some(Player::BuiltIn(bot)) = self.mover(game) {
            let rng = &mut game.rngs[game.state.to_move()];
            match bot.choose::<G>(&game.state, rng, self.kernel, control) {
                Some(action) if !control.is_stopped() => game.play(action),
                _ => return,
            }
        }
    }
}

pub struct Simulation<G: Playable> {
    plan: Plan<G>,
    /// The games that have not been counted. The round is the front of them.
    games: Range<u64>,
    round: Vec<InPlay<G::State>>,
    /// The games of the round before this one are over.
    cursor: usize,
    /// Whether each game is finished before the next begins, as a bot with a memory expects.
    one_at_a_time: bool,
    pub totals: Totals,
}

impl<G: Playable> Simulation<G> {
    pub fn new(plan: Plan<G>, games: Range<u64>) -> Self {
        let one_at_a_time = plan.built_in().count() < plan.seats.len();
        let (round, totals) = Default::default();
        Self { plan, games, round, cursor: 0, one_at_a_time, totals }
    }

    /// The first game that is not over. All before it are.
    pub fn next_game(&self) -> u64 {
        self.games.start + self.cursor as u64
    }

    pub fn is_finished(&self) -> bool {
        self.games.is_empty()
    }

    /// Whether [`Self::play_built_in`] returns within microseconds.
    pub fn is_instant(&self) -> bool {
        self.one_at_a_time && self.plan.built_in().all(Bot::is_instant)
    }

    /// Whether [`Self::play_built_in`] returns within a few hundredths of a second.
    pub fn is_brief(&self) -> bool {
        self.plan.built_in().all(|bot| bot.is_instant() || (self.one_at_a_time && bot.is_brief()))
    }

    /// Whether the round is over, and must be counted and followed by the next.
    pub fn is_between_rounds(&mut self) -> bool {
        let is_over = |game: &&InPlay<G::State>| game.outcome.is_some();
        self.cursor += self.round[self.cursor..].iter().take_while(is_over).count();
        self.cursor == self.round.len()
    }

    /// Counts the round, whose rows are the first of `columns`, and begins the next.
    pub fn next_round(&mut self, mut columns: Option<Columns>) {
        for game in self.round.drain(..) {
            let (outcome, length) =
                ([game.outcome.expect("it is over")], [game.actions.len() as u8]);
            self.totals.add(&outcome, &length, self.plan.seats.len());
            if let Some(mut row) = columns.as_mut().map(|columns| columns.take(1)) {
                row.fill(&outcome, &length);
                game.keep(&mut row);
            }
        }
        self.games.start += std::mem::take(&mut self.cursor) as u64;
        let Plan { start, seed, bot_seed, kernel, threads, .. } = &self.plan;
        let width = MAX_LANES * if self.one_at_a_time { 1 } else { (2 * threads).min(64) };
        let games = self.games.start..self.games.end.min(self.games.start + width as u64);
        let mut states = Vec::new();
        match start {
            Start::Fresh(game) => kernel.starts(*game, *seed, games.clone(), &mut states),
            _ => {
                states.extend(games.clone().map(|index| start.state(&mut Coins::new(*seed, index))))
            }
        }
        let begun = states.into_iter().zip(games);
        self.round.extend(begun.map(|(state, index)| InPlay::new(state, *bot_seed, index)));
    }

    /// The games of the round that may move now.
    fn active(&self) -> Range<usize> {
        self.cursor..if self.one_at_a_time { self.cursor + 1 } else { self.round.len() }
    }

    pub fn waits_for_built_in(&self) -> bool {
        let mut movers = self.round[self.active()].iter().map(|game| self.plan.mover(game));
        movers.any(|mover| matches!(mover, Some(Player::BuiltIn(_))))
    }

    /// Lets the built-in bots move wherever it is their turn. `control` counts the games that end.
    pub fn play_built_in(&mut self, control: &Control) {
        let (plan, active) = (&self.plan, self.active());
        let task = if plan.built_in().all(Bot::is_instant) { INSTANT_TASK } else { 1 };
        let play = |(): &mut (), games: &mut [InPlay<G::State>]| {
            let mut ended = 0;
            for game in games.iter_mut().filter(|game| game.outcome.is_none()) {
                plan.play_built_in(game, control);
                ended += u64::from(game.outcome.is_some());
            }
            control.advance(ended);
        };
        let tasks = self.round[active].chunks_mut(task).take_while(|_| !control.is_stopped());
        share_out(plan.threads, tasks, || (), play);
    }

    /// The external player who is to move in [`Self::next_game`], and the state there.
    pub fn question(&self) -> Option<(usize, &G::State)> {
        let game = self.round.get(self.cursor)?;
        match self.plan.mover(game)? {
            Player::External(player) => Some((*player, &game.state)),
            Player::BuiltIn(_) => None,
        }
    }

    /// The action must be legal.
    pub fn answer(&mut self, action: Action) {
        self.round[self.cursor].play(action);
    }
}
