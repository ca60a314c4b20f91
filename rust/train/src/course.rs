//! The steps by which each game is learned from nothing.

use engine::search::expert::Knowledge;
use rules::balls::Balls;
use rules::random::Rng;
use rules::tonga::Tonga;

use crate::games::{opening, simulations};
use crate::spsa::Constant;
use crate::spsa::Nudge::{Plus, Times};
use crate::{balls_network, calibration, spsa, tonga_network};

const TONGA: &[Constant] = &[
    ("exploration", 0.003, Times(2.5)),
    ("heat_exploration", 0.02, Times(2.5)),
    ("root_exploration", 1.0, Times(2.0)),
    ("virtual_loss", 0.25, Times(2.0)),
    ("widening", 1.6, Times(1.5)),
    ("root_widening", 1.6, Times(1.5)),
    ("prior_visits", 0.5, Times(1.6)),
    ("prior_weight", 1.6, Times(1.6)),
    ("urgency", 0.04, Times(1.8)),
    ("heat_urgency", 0.3, Times(1.8)),
    ("focus", 0.05, Times(3.0)),
    ("caution", 0.4, Times(2.0)),
    ("winner", 0.4, Plus(0.15)),
    ("widest_margin", 3.5, Times(1.4)),
    ("inherited_visits", 4.0, Times(1.8)),
    ("tempo", 0.1, Plus(0.08)),
    ("threat", 0.15, Plus(0.1)),
    ("side_by_side", 0.1, Plus(0.06)),
    ("late_winner", 0.0, Plus(0.5)),
    ("late_threat", 0.0, Plus(0.3)),
    ("late_widening", 1.0, Times(2.5)),
];

const BALLS: &[Constant] = &[
    ("exploration", 0.07, Times(1.7)),
    ("root_exploration", 1.5, Times(1.7)),
    ("virtual_loss", 0.02, Times(2.5)),
    ("widening", 2.0, Times(1.6)),
    ("root_widening", 3.0, Times(1.6)),
    ("narrowing", 2.0, Times(2.5)),
    ("prior_visits", 1.5, Times(2.0)),
    ("prior_weight", 0.8, Times(1.8)),
    ("urgency", 0.0, Plus(0.06)),
    ("focus", 0.1, Times(3.0)),
    ("caution", 0.5, Times(2.0)),
    ("point", 0.9, Times(1.8)),
    ("ball", 0.13, Times(2.0)),
    ("pair", 0.1, Plus(0.2)),
    ("late_exploration", 4.0, Times(1.7)),
    ("line_length", 3.5, Plus(1.5)),
    ("doubles", 6.0, Times(1.7)),
];

#[derive(Clone, Copy)]
enum Step {
    /// Trains the network on so many new games, with so many simulations a move.
    Learn(u64, u64),
    /// One step of SPSA, at this rate and with so many simulations a move.
    Tune(f32, u64),
    /// Fits the values of `analyze` to so many games.
    Calibrate(u64),
}

/// Each kind of step, and how often it is taken.
const TONGA_STEPS: &[(Step, usize)] = &[
    (Step::Learn(600, 1500), 1),
    (Step::Learn(5000, 2500), 1),
    (Step::Tune(0.02, 1000), 16),
    (Step::Tune(0.012, 3000), 16),
    (Step::Calibrate(3000), 1),
];
const BALLS_STEPS: &[(Step, usize)] = &[
    (Step::Learn(6000, 48), 1),
    (Step::Learn(60_000, 48), 1),
    (Step::Learn(120_000, 128), 1),
    (Step::Tune(0.015, 1500), 32),
    (Step::Tune(0.007, 2000), 32),
    (Step::Calibrate(8000), 1),
];

/// A simulation of Balls takes as long as so many turns of its line, besides the line itself.
const SIMULATION_COST: f32 = 7.5;

/// The time of a simulation of Balls, in turns of a line. Trials get equal time by this.
fn cost(knowledge: &Knowledge) -> f32 {
    let turn = 0.8 + knowledge.balls.doubles / 30.0;
    SIMULATION_COST + knowledge.balls.line_length.max(0.0) * turn
}

#[derive(Clone, Copy)]
pub enum Course {
    Tonga,
    /// For so many players.
    Balls(usize),
}

impl Course {
    pub const ALL: [Self; 4] = [Self::Tonga, Self::Balls(2), Self::Balls(3), Self::Balls(4)];

    pub fn name(self) -> String {
        match self {
            Self::Tonga => "tonga".to_owned(),
            Self::Balls(players) => format!("balls{players}"),
        }
    }

    fn tuned(self) -> &'static [Constant] {
        if let Self::Tonga = self { TONGA } else { BALLS }
    }

    pub fn constants(self) -> impl Iterator<Item = &'static str> {
        self.tuned().iter().map(|constant| constant.0).chain(calibration::NAMES)
    }

    pub fn untrained(self) -> Knowledge {
        let mut knowledge = Knowledge::default();
        self.tuned().iter().for_each(|&(name, value, _)| *knowledge.constant(name) = value);
        knowledge.network = match self {
            Self::Tonga => tonga_network::untrained(),
            Self::Balls(players) => balls_network::untrained(players),
        };
        knowledge
    }

    fn all_steps(self) -> impl Iterator<Item = Step> {
        let steps = if let Self::Tonga = self { TONGA_STEPS } else { BALLS_STEPS };
        steps.iter().flat_map(|&(step, times)| std::iter::repeat_n(step, times))
    }

    pub fn steps(self) -> u64 {
        self.all_steps().count() as u64
    }

    /// A step's number is its seed, so the result does not depend on the cores or on any pause.
    pub fn step(self, knowledge: Knowledge, seed: u64) -> Knowledge {
        match (self, self.all_steps().nth(seed as usize).expect("there is such a step")) {
            (_, Step::Learn(games, each)) => {
                let (network, loss) = match self {
                    Self::Tonga => tonga_network::generation(&knowledge, (games, each), seed),
                    Self::Balls(players) => {
                        balls_network::generation(&knowledge, players, (games, each), seed)
                    }
                };
                println!("{}: the network's log loss is {loss:.4} bits", self.name());
                Knowledge { network, ..knowledge }
            }
            (Self::Tonga, Step::Tune(rate, each)) => {
                let start = |rng: &mut Rng| opening(Tonga::default(), rng.next_u64(), 2);
                spsa::step::<Tonga>(knowledge, TONGA, start, |_| simulations(each), (seed, rate))
            }
            (Self::Balls(players), Step::Tune(rate, each)) => {
                let game = Balls::new(players, 7, None, false).expect("this board exists");
                let start = |rng: &mut Rng| opening(game, rng.next_u64(), 0);
                let time = each as f32 * cost(&self.untrained());
                let limits = |knowledge: &Knowledge| simulations((time / cost(knowledge)) as u64);
                spsa::step::<Balls>(knowledge, BALLS, start, limits, (seed, rate))
            }
            (Self::Tonga, Step::Calibrate(games)) => {
                let start = |rng: &mut Rng| {
                    opening(tonga_network::any_rules(rng), rng.next_u64(), rng.below(6))
                };
                calibration::fit::<Tonga>(knowledge, start, (seed, games))
            }
            (Self::Balls(players), Step::Calibrate(games)) => {
                let start = |rng: &mut Rng| {
                    opening(balls_network::any_board(players, rng), rng.next_u64(), rng.below(4))
                };
                calibration::fit::<Balls>(knowledge, start, (seed, games))
            }
        }
    }
}
