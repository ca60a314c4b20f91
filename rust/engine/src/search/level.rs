//! Opponents from a small child's up to Expert.
//!
//! A weak level has Expert's feel for a move, but sees only a few of the moves, and no reply. So it
//! overlooks things, and among what it sees it never prefers a worse-looking move.

use rules::random::Rng;
use rules::{Action, State};

use super::Playable;
use super::expert::{Heuristics, SearchConfig, choose};
use crate::kernel::Kernel;
use crate::runtime::{Control, Limits};

pub const LEVELS: usize = 10;

/// Levels up to this one answer within milliseconds.
pub const QUICK_LEVELS: u8 = 7;

const MEMORY: usize = 256 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Strength {
    /// So many moves on average, drawn at random.
    Moves(f32),
    /// Expert's search, with so many simulations.
    Search(u64),
}

impl Strength {
    /// The game must not be over.
    pub fn choose<G: Playable>(
        self,
        state: &G::State,
        kernel: Kernel,
        control: &Control,
        rng: &mut Rng,
    ) -> Action {
        let knowledge = G::Heuristics::knowledge(state.game());
        let moves = match self {
            Self::Moves(moves) => (moves + rng.unit() as f32) as usize,
            Self::Search(simulations) => {
                let limits = Limits { simulations: Some(simulations), time: None, memory: MEMORY };
                return choose::<G>(
                    state,
                    SearchConfig { knowledge, threads: 1, kernel },
                    &limits,
                    control,
                    rng,
                )
                .0;
            }
        };
        // Giving a turn away takes more foresight than these levels have.
        let (mut unseen, mut seen): (Vec<_>, _) = (state.actions().collect(), Vec::new());
        let mut passes = unseen.extract_if(.., |action| state.game().is_pass(*action)).collect();
        for _ in 0..moves.min(unseen.len()) {
            seen.push(unseen.swap_remove(rng.below(unseen.len())));
        }
        unseen.append(&mut passes);
        let heuristics = G::Heuristics::new(state, knowledge, kernel, rng);
        let (mut policy_outputs, mut best) =
            (vec![0.0; G::Heuristics::policy_len(state.game())], None);
        let amaf = heuristics.root_amaf(state);
        heuristics.run_policy(state, None, &mut policy_outputs);
        heuristics.propose(state, (&amaf, &policy_outputs), unseen.into_iter(), |action, _| {
            best = best.or(seen.contains(&action).then_some(action));
        });
        best.unwrap_or(seen[0])
    }
}
