//! The levels: opponents for people, from one that a small child can beat up to Expert.
//!
//! A weak level notices only some of the moves, rates them with the network, and looks at no reply.
//! So it overlooks good moves, but never prefers a clearly worse move to one that it has noticed.
//! Bounded noise varies the choice among nearly equal moves, so that no line wins every time.

use rules::random::Rng;
use rules::{Action, State};

use super::Playable;
use super::expert::{self, SearchConfig};
use crate::kernel::Kernel;
use crate::runtime::{Control, Limits};

pub const LEVELS: usize = 10;

/// Levels up to this one answer within milliseconds.
pub const QUICK_LEVELS: f32 = 8.0;

const MEMORY: usize = 256 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Strength {
    /// The mean number of moves that it notices, where there are enough.
    Moves(f32),
    /// Expert, with this budget and [`SearchConfig::noise`].
    Search { simulations: u64, noise: f32 },
}

/// The most simulations that go into one move of this level.
pub fn max_simulations<G: Playable>(_: G, level: f32) -> u64 {
    match G::LEVELS[level.ceil() as usize - 1] {
        Strength::Moves(_) => 1,
        Strength::Search { simulations, .. } => simulations,
    }
}

/// Between two whole levels, each move is that of one of them. The game must not be over.
pub fn choose<G: Playable>(
    level: f32,
    state: &G::State,
    kernel: Kernel,
    control: &Control,
    rng: &mut Rng,
) -> Action {
    let is_higher = level.fract() > 0.0 && (rng.unit() as f32) < level.fract();
    let config = SearchConfig::usual(state.game(), kernel);
    match G::LEVELS[level as usize + usize::from(is_higher) - 1] {
        Strength::Moves(moves) => best_noticed(state, moves, config, rng),
        Strength::Search { simulations, noise } => {
            let limits = Limits { simulations: Some(simulations), time: None, memory: MEMORY };
            expert::choose::<G>(state, SearchConfig { noise, ..config }, &limits, control, rng)
        }
    }
}

/// The highest rated of the moves that the level notices. It always notices one, drawn by salience,
/// and each other move with a chance in proportion to its salience.
///
/// Where a pass is legal, it first overlooks each move with a chance of 1 / `moves`², and passes if
/// it overlooks them all. It never passes on purpose, which takes more foresight than it has.
fn best_noticed<G: Playable>(
    state: &G::State,
    moves: f32,
    config: SearchConfig<G>,
    rng: &mut Rng,
) -> Action {
    let mut rated = Vec::new();
    G::rate_moves(state, config.knowledge, config.kernel, &mut rated);
    if let Some(at) = rated.iter().position(|&(action, _)| state.game().is_pass(action)) {
        let (pass, _) = rated.remove(at);
        if rated.iter().all(|_| (rng.unit() as f32) < (moves * moves).recip()) {
            return pass;
        }
    }
    for (_, rating) in &mut rated {
        *rating += G::rating_noise(*rating) * rng.unit() as f32;
    }
    let salience = |&(action, _): &(Action, f32)| G::salience(state, action);
    let mut best = loop {
        let drawn = rated[rng.below(rated.len())];
        if (rng.unit() as f32) < salience(&drawn) {
            break drawn;
        }
    };
    let chance = (moves - 1.0) / rated.iter().map(salience).sum::<f32>();
    for other in &rated {
        if other.1 > best.1 && (rng.unit() as f32) < chance * salience(other) {
            best = *other;
        }
    }
    best.0
}

#[cfg(test)]
mod tests {
    use rules::balls::Balls;
    use rules::random::{Coins, Purpose};
    use rules::tonga::Tonga;

    use super::*;

    /// By how much level 7's moves are rated below the best at most, in units of the noise.
    fn largest_loss<G: Playable>(game: G) -> f32 {
        let (kernel, control) = (Kernel::available()[0], &Control::default());
        let (rng, mut largest) = (&mut Rng::new(1, 0, Purpose::Search), 0.0f32);
        for index in 0..20 {
            let mut state = game.start(&mut Coins::new(1, index));
            while !state.is_over() {
                let (action, mut rated) = (choose::<G>(7.0, &state, kernel, control, rng), vec![]);
                G::rate_moves(&state, game.knowledge(), kernel, &mut rated);
                let own = rated.iter().find(|rated| rated.0 == action).unwrap().1;
                let losses = rated.iter().map(|rated| (rated.1 - own) / G::rating_noise(own));
                largest = losses.fold(largest, f32::max);
                state = state.after(action);
            }
        }
        largest
    }

    #[test]
    fn level_7_varies_only_among_nearly_equal_moves() {
        for loss in [largest_loss(Tonga::default()), largest_loss(Balls::default())] {
            assert!((0.5..=1.0).contains(&loss), "{loss}");
        }
    }
}
