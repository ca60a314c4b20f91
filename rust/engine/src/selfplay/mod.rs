//! AlphaZero-style search of many games at once, for an evaluator that lives elsewhere.
//!
//! The caller turns the crank: [`SelfPlay::search`] until each game waits at a leaf,
//! [`SelfPlay::show`] those leaves to the evaluator, and [`SelfPlay::learn`] its answer. A game has
//! one leaf out at a time and a generator of its own, so it does not depend on the games beside it.

mod noise;
mod priors;
mod samples;
mod tree;

use std::collections::TryReserveError;

use rules::random::{Purpose, Rng};
use rules::{Action, State};

pub use priors::{BadPrior, Weight};
pub use samples::{Log, Samples};
pub use tree::Tree;

use crate::deals::Deals;
use crate::kernel::{Kernel, RandomGames, Start};
use crate::{encode, on_kernel};
use samples::Turns;
use tree::Edge;

/// Simulations that end games need no evaluator. After this many, the caller gets to see signals.
const SIMULATIONS_PER_CALL: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub games: usize,
    /// How many games are searched at once, and how many rows the evaluator gets.
    pub rows: usize,
    pub simulations: usize,
    pub exploration: f32,
    pub noise: f32,
    pub temperature: f64,
    pub augment: bool,
    pub seed: u64,
    /// Whether each game stops after its first action, as for a bot.
    pub one_action: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Search again.
    Paused,
    /// Each game under way waits for the evaluator.
    Waiting,
    Finished,
}

/// A game under way.
struct Table<S> {
    index: usize,
    tree: Tree<S>,
    rng: Rng,
    waiting: bool,
}

pub struct SelfPlay<G: RandomGames> {
    start: Start<G>,
    settings: Settings,
    kernel: Kernel,
    deals: Deals<G>,
    tables: Vec<Table<G::State>>,
    /// One for each game that has begun.
    logs: Vec<Log<G::State>>,
    leaves: Vec<G::State>,
    turns: Option<Turns>,
}

impl<G: RandomGames> SelfPlay<G> {
    /// A state to start from must not be over.
    pub fn new(
        start: Start<G>,
        settings: Settings,
        kernel: Kernel,
    ) -> Result<Self, TryReserveError> {
        let (tables, logs, leaves) = Default::default();
        let deals = Deals::new(kernel, start.game());
        let mut play = Self { start, settings, kernel, deals, tables, logs, leaves, turns: None };
        play.tables.try_reserve_exact(settings.rows)?;
        play.leaves.try_reserve_exact(settings.rows)?;
        play.logs.try_reserve_exact(settings.games)?;
        Ok(play)
    }

    pub fn logs(&self) -> &[Log<G::State>] {
        &self.logs
    }

    pub fn finished_games(&self) -> usize {
        self.logs.len() - self.tables.len()
    }

    /// Searches on, and plays the moves whose searches are complete.
    pub fn search(&mut self) -> Result<Status, TryReserveError> {
        let mut budget = SIMULATIONS_PER_CALL;
        while self.tables.len() < self.settings.rows && self.logs.len() < self.settings.games {
            let tree = Tree::new(self.start.game(), self.settings.simulations)?;
            let table = self.begin(tree);
            self.tables.push(table);
            if self.tables.len().is_multiple_of(crate::kernel::MAX_LANES) {
                return Ok(Status::Paused);
            }
        }
        let (settings, mut at) = (self.settings, 0);
        while let Some(table) = self.tables.get_mut(at) {
            on_kernel!(self.kernel, _simd => {
                while !table.waiting && table.tree.simulations() < settings.simulations && budget > 0 {
                    table.waiting = table.tree.descend(settings.exploration);
                    budget -= 1;
                }
            });
            if table.waiting {
                at += 1;
            } else if budget == 0 {
                return Ok(Status::Paused);
            } else {
                self.play(at)?;
                budget = budget.saturating_sub(10);
            }
        }
        Ok(if self.tables.is_empty() { Status::Finished } else { Status::Waiting })
    }

    /// Writes the waiting leaves, and repeats them to fill the rows.
    pub fn show(&mut self, observations: &mut [i8], masks: &mut [i8]) {
        let leaves = self.tables.iter().map(|table| *table.tree.leaf());
        self.leaves.clear();
        self.leaves.extend(leaves.cycle().take(self.settings.rows));
        encode::rows(self.kernel, &self.leaves, observations, masks);
    }

    /// Takes the evaluator's answer for the rows that were shown. After an error, the games are lost.
    pub fn learn<W: Weight>(&mut self, priors: &[W], values: &[f32]) -> Result<(), BadPrior> {
        let (game, noise) = (self.start.game(), self.settings.noise);
        let (actions, players) = (game.num_actions(), game.players());
        let (mut mask, mut scratch) = (vec![0; actions + encode::LONGEST_RUN], vec![0.0; actions]);
        on_kernel!(self.kernel, simd => {
            let mut rows = priors.chunks_exact(actions).zip(values.chunks_exact(players));
            for (table, (weights, values)) in self.tables.iter_mut().zip(&mut rows) {
                // The evaluator may have written on the masks that it was given.
                encode::mask(simd, table.tree.leaf(), &mut mask);
                let mask = &mask[..actions];
                table.tree.expand(weights, mask, values, table.rng.next_u64() as u32)?;
                if noise > 0.0 && table.tree.simulations() == 0 {
                    table.tree.add_noise(noise, mask, &mut table.rng, &mut scratch);
                }
                table.waiting = false;
            }
            for (padding, _) in rows {
                W::largest(padding, &mask)?;
            }
            Ok(())
        })
    }

    /// Fills a row for each action of game `index`, which is finished.
    pub fn write_samples(&mut self, index: usize, out: Samples) {
        let Settings { augment, seed, .. } = self.settings;
        let turns = self.turns.get_or_insert_with(|| Turns::new(self.start.game(), augment));
        self.logs[index].write(out, turns.of_game(seed, index as u64));
    }

    fn begin(&mut self, mut tree: Tree<G::State>) -> Table<G::State> {
        let (index, seed) = (self.logs.len(), self.settings.seed);
        let first = match self.start {
            Start::Fresh(_) => self.deals.get(seed, index as u64),
            Start::From(state) => state,
        };
        self.logs.push(Log::new(first));
        tree.restart(first);
        Table { index, tree, rng: Rng::new(seed, index as u64, Purpose::Search), waiting: true }
    }

    /// Plays the move that a table's search found. A game that ends gives its place to the next.
    fn play(&mut self, at: usize) -> Result<(), TryReserveError> {
        let table = &mut self.tables[at];
        let action = choose(table.tree.choices(), self.settings.temperature, &mut table.rng);
        self.logs[table.index].push(action, table.tree.choices())?;
        let next = table.tree.root().after(action);
        if !next.is_over() && !self.settings.one_action {
            table.tree.restart(next);
            table.waiting = true;
            return Ok(());
        }
        let tree = self.tables.swap_remove(at).tree;
        if self.logs.len() < self.settings.games {
            let table = self.begin(tree);
            self.tables.push(table);
        }
        Ok(())
    }
}

/// An action with a chance in proportion to its visits to the power of `1 / temperature`. At 0 it
/// is the most visited, and of those the best.
fn choose(edges: &[Edge], temperature: f64, rng: &mut Rng) -> Action {
    let order = |a: &&Edge, b: &&Edge| a.visits.cmp(&b.visits).then(a.mean.total_cmp(&b.mean));
    // Edges lie in the order of their priors, and the last maximum wins.
    let best = edges.iter().rev().max_by(order).expect("a search has at least one simulation");
    if temperature == 0.0 {
        return best.action;
    }
    let weight =
        |edge: &Edge| (f64::from(edge.visits) / f64::from(best.visits)).powf(temperature.recip());
    let mut rest = rng.unit() * edges.iter().map(weight).sum::<f64>();
    let passes = |edge: &&Edge| {
        rest -= weight(edge);
        rest < 0.0
    };
    edges.iter().find(passes).unwrap_or(best).action
}
