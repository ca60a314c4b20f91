//! AlphaZero-style search of many games at once, for an evaluator that lives elsewhere.
//!
//! The caller repeats three steps: [`SelfPlay::search`] until each game waits at its leaves,
//! [`SelfPlay::show`] those leaves to the evaluator, and [`SelfPlay::learn`] its answer. A game has
//! its own leaves and a generator of its own, so it does not depend on the games beside it.

mod samples;

use std::collections::TryReserveError;
use std::ops::Range;

use rules::random::{Coins, Purpose, Rng};
use rules::{Action, State};

pub use samples::{Log, Samples};

use crate::batch::{Deals, encode};
use crate::kernel::{Kernel, RandomGames, Start};
use crate::on_kernel;
use crate::search::puct::{BadPrior, Edge, Halving, Reached, Tree, Weight};
use samples::Augmentation;

/// Simulations that end games need no evaluator. After this many, the caller gets to see signals.
const SIMULATIONS_PER_CALL: usize = 5_000;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub games: usize,
    /// How many games are searched at once.
    pub at_once: usize,
    /// The number of rows that the evaluator gets for each game. Gumbel search needs it to be 1.
    pub leaves: usize,
    pub gumbel: bool,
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
struct Slot<S> {
    index: usize,
    tree: Tree<S>,
    halving: Halving,
    rng: Rng,
    /// Whether the search must wait for the evaluator before it can add a leaf.
    waiting: bool,
}

impl<S: State> Slot<S> {
    #[inline(always)]
    fn simulate(&mut self, settings: &Settings) {
        let first = settings.gumbel.then(|| self.halving.next(self.tree.choices()));
        match self.tree.descend(settings.exploration, first) {
            Reached::GamesEnd => {}
            Reached::NewLeaf if self.tree.leaves().len() < settings.leaves => {
                self.tree.add_virtual_loss();
            }
            _ => self.waiting = true,
        }
    }
}

pub struct SelfPlay<G: RandomGames> {
    start: Start<G>,
    settings: Settings,
    /// A bot's seed for each game, which makes its search independent of its index. Empty in self-play.
    seeds: Vec<u64>,
    kernel: Kernel,
    deals: Deals<G>,
    slots: Vec<Slot<G::State>>,
    /// One for each game that has begun.
    logs: Vec<Log<G::State>>,
    leaves: Vec<G::State>,
}

impl<G: RandomGames> SelfPlay<G> {
    /// A state to start from must not be over.
    pub fn new(
        start: Start<G>,
        settings: Settings,
        seeds: Vec<u64>,
        kernel: Kernel,
    ) -> Result<Self, TryReserveError> {
        let (slots, logs, leaves) = Default::default();
        let deals = Deals::new(kernel, start.game());
        let mut play = Self { start, settings, seeds, kernel, deals, slots, logs, leaves };
        play.slots.try_reserve_exact(settings.at_once)?;
        play.leaves.try_reserve_exact(settings.at_once * settings.leaves)?;
        play.logs.try_reserve_exact(settings.games)?;
        Ok(play)
    }

    pub fn finished_games(&self) -> usize {
        self.logs.len() - self.slots.len()
    }

    /// The games before the first that is under way.
    pub fn finished_logs(&self) -> &[Log<G::State>] {
        &self.logs[..self.slots.iter().map(|slot| slot.index).min().unwrap_or(self.logs.len())]
    }

    /// From now on, each search ends as soon as it has a move.
    pub fn hurry(&mut self) {
        self.settings.simulations = 1;
    }

    /// Searches on, and plays the moves whose searches are complete.
    pub fn search(&mut self) -> Result<Status, TryReserveError> {
        let mut budget = SIMULATIONS_PER_CALL;
        while self.slots.len() < self.settings.at_once && self.logs.len() < self.settings.games {
            let tree =
                Tree::new(self.start.game(), self.settings.simulations, self.settings.leaves)?;
            let slot = self.begin(tree);
            self.slots.push(slot);
            if self.slots.len().is_multiple_of(crate::kernel::MAX_LANES) {
                return Ok(Status::Paused);
            }
        }
        let (settings, mut at) = (self.settings, 0);
        while let Some(slot) = self.slots.get_mut(at) {
            on_kernel!(self.kernel, _simd => {
                while !slot.waiting && slot.tree.simulations() < settings.simulations && budget > 0 {
                    slot.simulate(&settings);
                    budget -= 1;
                }
            });
            if budget == 0 && !slot.waiting {
                return Ok(Status::Paused);
            } else if slot.tree.leaves().len() > 0 {
                slot.waiting = true;
                at += 1;
            } else {
                self.play(at)?;
                budget = budget.saturating_sub(10);
            }
        }
        Ok(if self.slots.is_empty() { Status::Finished } else { Status::Waiting })
    }

    /// Writes the waiting leaves, and repeats them to fill the rows.
    pub fn show(&mut self, observations: &mut [i8], masks: &mut [i8]) {
        self.leaves.clear();
        for slot in &self.slots {
            self.leaves.extend(slot.tree.leaves());
        }
        for at in 0..self.settings.at_once * self.settings.leaves - self.leaves.len() {
            self.leaves.push(self.leaves[at]);
        }
        encode::rows(self.kernel, &self.leaves, observations, masks);
    }

    /// Takes the evaluator's answer for the rows that were shown. After an error, the games are lost.
    pub fn learn<W: Weight>(&mut self, priors: &[W], values: &[f32]) -> Result<(), BadPrior> {
        let (game, Settings { simulations, noise, temperature, gumbel, .. }) =
            (self.start.game(), self.settings);
        let (actions, players) = (game.num_actions(), game.players());
        let (mut mask, mut scratch) =
            (vec![0; actions + encode::MAX_RUN_LENGTH], vec![0.0; actions]);
        on_kernel!(self.kernel, simd => {
            let mut rows = priors.chunks_exact(actions).zip(values.chunks_exact(players));
            for slot in &mut self.slots {
                let (is_root, count) = (slot.tree.simulations() == 0, slot.tree.leaves().len());
                for (weights, values) in rows.by_ref().take(count) {
                    // The evaluator may have written on the masks that it was given.
                    encode::mask(simd, slot.tree.leaves().next().expect("it waits"), &mut mask);
                    slot.tree.expand(weights, &mask[..actions], values, slot.rng.next_u64() as u32)?;
                }
                if is_root && gumbel {
                    slot.halving.begin(&slot.tree, simulations, temperature, &mut slot.rng);
                } else if is_root && noise > 0.0 {
                    slot.tree.add_noise(noise, &mask[..actions], &mut slot.rng, &mut scratch);
                }
                slot.waiting = false;
            }
            for (padding, _) in rows {
                W::largest(padding, &mask)?;
            }
            Ok(())
        })
    }

    /// Fills a row for each action of these finished games, and takes those rows out of `out`.
    pub fn write_samples(&self, games: Range<usize>, out: &mut Samples) {
        let augmentation = Augmentation::new(self.start.game(), self.settings.augment);
        for index in games {
            self.logs[index].write(out, augmentation.of_game(self.settings.seed, index as u64));
        }
    }

    fn begin(&mut self, mut tree: Tree<G::State>) -> Slot<G::State> {
        let (index, seed) = (self.logs.len(), self.settings.seed);
        let first = match self.start {
            Start::Fresh(_) => self.deals.get(seed, index as u64),
            _ => self.start.state(index as u64, &mut Coins::new(seed, index as u64)),
        };
        let (seed, stream) = self.seeds.get(index).map_or((seed, index as u64), |&own| (own, 0));
        self.logs.push(Log::new(first));
        tree.restart(first);
        let rng = Rng::new(seed, stream, Purpose::Search);
        Slot { index, tree, halving: Halving::default(), rng, waiting: true }
    }

    /// Plays the move that a slot's search found. A game that ends gives its place to the next.
    fn play(&mut self, at: usize) -> Result<(), TryReserveError> {
        let slot = &mut self.slots[at];
        let (edges, log) = (slot.tree.choices(), &mut self.logs[slot.index]);
        let action;
        if self.settings.gumbel {
            action = slot.halving.best(edges);
            log.push(action, slot.halving.policy(edges))?;
        } else {
            action = choose(edges, self.settings.temperature, &mut slot.rng);
            log.push(action, edges.iter().map(|edge| (edge.action, edge.visits as f32)))?;
        }
        let next = slot.tree.root().after(action);
        if !next.is_over() && !self.settings.one_action {
            slot.tree.restart(next);
            slot.waiting = true;
            return Ok(());
        }
        let tree = self.slots.swap_remove(at).tree;
        if self.logs.len() < self.settings.games {
            let slot = self.begin(tree);
            self.slots.push(slot);
        }
        Ok(())
    }
}

/// An action with a chance in proportion to its visits to the power of `1 / temperature`. At 0 it
/// is the most visited, with ties broken by mean value.
fn choose(edges: &[Edge], temperature: f64, rng: &mut Rng) -> Action {
    let order = |a: &&Edge, b: &&Edge| a.visits.cmp(&b.visits).then(a.mean.total_cmp(&b.mean));
    // Edges lie in the order of their priors, and the last maximum wins.
    let best = edges.iter().rev().max_by(order).expect("a search has at least one simulation");
    if temperature == 0.0 {
        return best.action;
    }
    let weight = |edge: &Edge| {
        libm::pow(f64::from(edge.visits) / f64::from(best.visits), temperature.recip())
    };
    let mut rest = rng.unit() * edges.iter().map(weight).sum::<f64>();
    let passes = |edge: &&Edge| {
        rest -= weight(edge);
        rest < 0.0
    };
    edges.iter().find(passes).unwrap_or(best).action
}
