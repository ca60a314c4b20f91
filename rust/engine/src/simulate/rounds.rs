//! Games between bots, in *rounds* of some hundreds that are begun and counted together.
//!
//! A [`Simulation`] never calls a player that lives in Python. It returns when such a player is to
//! move, and its caller supplies the move.

use std::collections::TryReserveError;
use std::ops::Range;

use rules::{Action, State};

use super::in_play::InPlay;
use super::{Columns, Plan, Player, Totals};
use crate::kernel::MAX_LANES;
use crate::runtime::{Control, share_out};
use crate::search::{Bot, Playable};

/// Games of instant bots in one task, so that a short run starts no thread.
const INSTANT_TASK: usize = 256;

/// Games in one task when instant bots make only a move or two before another kind of player's turn.
const INSTANT_STEPS: usize = 4096;

/// The number of games that instant bots play in about a hundredth of a second.
const BRIEF_GAMES: usize = MAX_LANES;

/// How the games of a round are played.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// All players are built in, and each game runs to its end on some thread.
    Free,
    /// Each game is finished before the next begins, as a bot with a memory expects.
    OneByOne,
    /// The games move in step, so that a player can be asked about many.
    InStep,
}

pub struct Simulation<G: Playable> {
    plan: Plan<G>,
    order: Order,
    /// The most games in a round.
    width: usize,
    /// The games that have not been counted. The current round holds the first of them.
    games: Range<u64>,
    round: Vec<InPlay<G::State>>,
    /// An index into `round`. All games before it are over.
    cursor: usize,
    /// Indices into `round` of the games that `player` is asked about. The first `answered` are done.
    asked: Vec<usize>,
    answered: usize,
    /// The player who is being asked.
    player: usize,
    pub totals: Totals,
}

impl<G: Playable> Simulation<G> {
    pub fn new(plan: Plan<G>, games: Range<u64>) -> Result<Self, TryReserveError> {
        let batch =
            |player: &Player| if let Player::Batch(size) = player { Some(*size) } else { None };
        let (order, width) = match plan.players.iter().filter_map(batch).max() {
            _ if plan.players.contains(&Player::Single) => (Order::OneByOne, MAX_LANES),
            // A round is a whole number of batches, and wide enough to fill a vector block of deals.
            Some(size) => (Order::InStep, MAX_LANES.next_multiple_of(size)),
            None => (Order::Free, MAX_LANES * (8 * plan.threads).min(64)),
        };
        let width = (games.end - games.start).min(width as u64) as usize;
        let (mut round, mut asked, totals) = (Vec::new(), Vec::new(), Totals::default());
        round.try_reserve_exact(width)?;
        asked.try_reserve_exact(width)?;
        Ok(Self {
            plan,
            order,
            width,
            games,
            round,
            cursor: 0,
            asked,
            answered: 0,
            player: 0,
            totals,
        })
    }

    pub fn game(&self) -> G {
        self.plan.start.game()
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
        self.order == Order::OneByOne && self.plan.built_in().all(Bot::is_instant)
    }

    /// Whether [`Self::play_built_in`] returns within about a hundredth of a second.
    pub fn is_brief(&self) -> bool {
        let is_brief = |bot: &Bot| match self.order {
            Order::OneByOne => bot.is_brief(),
            Order::InStep => bot.is_instant() && self.width <= 4 * INSTANT_STEPS,
            Order::Free => bot.is_instant() && self.width <= BRIEF_GAMES,
        };
        self.plan.built_in().all(is_brief)
    }

    /// Whether the round is over, and must be counted and followed by the next.
    pub fn is_between_rounds(&mut self) -> bool {
        let is_over = |game: &&InPlay<G::State>| game.is_over;
        self.cursor += self.round[self.cursor..].iter().take_while(is_over).count();
        self.cursor == self.round.len()
    }

    /// Drops the first unfinished game and all later ones. The next round is then empty.
    pub fn cut_short(&mut self) {
        self.is_between_rounds();
        self.round.truncate(self.cursor);
        self.games.end = self.next_game();
    }

    /// Counts the round, whose rows are the first of `columns`, and begins the next.
    pub fn next_round(&mut self, mut columns: Option<Columns>) {
        let players = self.game().players();
        let states: Vec<_> = self.round.iter().map(|game| game.state).collect();
        for (game, judged) in self.round.iter().zip(G::judge_all(self.plan.kernel, &states)) {
            let (outcome, length) = ([game.outcome(judged)], [game.actions.len() as u8]);
            self.totals.add(&outcome, &length, players);
            if let Some(mut row) = columns.as_mut().map(|columns| columns.take(1)) {
                row.fill(&outcome, &length);
                game.keep(&outcome[0], &mut row);
            }
        }
        self.round.clear();
        self.games.start += std::mem::take(&mut self.cursor) as u64;
        let end = self.games.end.min(self.games.start + self.width as u64);
        self.plan.begin(self.games.start..end, &mut self.round);
    }

    /// The games of the round that may move now.
    fn active(&self) -> Range<usize> {
        self.cursor..if self.order == Order::OneByOne { self.cursor + 1 } else { self.round.len() }
    }

    pub fn waits_for_built_in(&self) -> bool {
        let is_waiting = |game| self.plan.built_in_mover(game).is_some();
        let may_wait = self.answered == self.asked.len() && self.plan.built_in().next().is_some();
        may_wait && self.round[self.active()].iter().any(is_waiting)
    }

    /// Lets the built-in bots move wherever it is their turn. `control` counts the games that end.
    pub fn play_built_in(&mut self, control: &Control) {
        let (plan, active) = (&self.plan, self.active());
        let task = match self.order {
            _ if !plan.built_in().all(Bot::is_instant) => 1,
            Order::InStep => INSTANT_STEPS,
            _ => INSTANT_TASK,
        };
        let play = |games: &mut [InPlay<G::State>]| {
            let open =
                |games: &[InPlay<G::State>]| games.iter().filter(|game| !game.is_over).count();
            let before = open(games);
            plan.play_built_in(games, control);
            control.advance((before - open(games)) as u64);
        };
        if active.len() <= task {
            return play(&mut self.round[active]);
        }
        let tasks = self.round[active].chunks_mut(task).take_while(|_| !control.is_stopped());
        share_out(plan.threads, tasks, || (), |(), games| play(games));
    }

    /// Finds the player who is to answer next, where no built-in bot is waiting. Players take turns
    /// at being asked about all their games, which keeps the batches full.
    pub fn ask(&mut self) -> (usize, Player) {
        while self.answered == self.asked.len() {
            self.player = (self.player + 1) % self.plan.players.len();
            self.asked.clear();
            self.answered = 0;
            if !matches!(self.plan.players[self.player], Player::BuiltIn(_)) {
                let is_due = |&place: &usize| self.round[place].mover() == Some(self.player);
                self.asked.extend(self.active().filter(is_due));
            }
        }
        (self.player, self.plan.players[self.player])
    }

    fn question_places(&self) -> &[usize] {
        let size = if let Player::Batch(size) = self.plan.players[self.player] { size } else { 1 };
        &self.asked[self.answered..self.asked.len().min(self.answered + size)]
    }

    /// The index and the state of each game that the player is asked about now.
    pub fn question(&self) -> impl ExactSizeIterator<Item = (u64, &G::State)> {
        let game = |&place: &usize| (self.games.start + place as u64, &self.round[place].state);
        self.question_places().iter().map(game)
    }

    #[inline]
    pub fn first_asked(&self) -> &G::State {
        &self.round[self.asked[self.answered]].state
    }

    /// Appends the mover's next random number in each game of [`Self::question`].
    pub fn draw_seeds(&mut self, seeds: &mut Vec<u64>) {
        for place in self.answered..self.answered + self.question_places().len() {
            let game = &mut self.round[self.asked[place]];
            seeds.push(game.rngs[game.state.to_move()].next_u64());
        }
    }

    /// Answers for the first game of [`Self::question`]: with a legal action, or with `None` to forfeit it.
    #[inline]
    pub fn answer(&mut self, action: Option<Action>) {
        let game = &mut self.round[self.asked[self.answered]];
        match action {
            Some(action) => game.play(action),
            None => game.forfeit(),
        }
        self.answered += 1;
    }
}
