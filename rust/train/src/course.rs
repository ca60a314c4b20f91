//! The steps by which each game is learned from nothing.

use engine::search::expert::{Calibration, Knowledge};
use rules::Game;
use rules::balls::Balls;
use rules::random::Rng;
use rules::tonga::Tonga;

use crate::games::{opening, simulations};
use crate::spsa::Constant;
use crate::spsa::Nudge::{Plus, Times};
use crate::{balls_network, calibration, spsa, tonga_network};

const TONGA: &[Constant] = &[
    ("exploration", 0.005, Times(2.0)),
    ("exploration_by_root_prior", 0.03, Times(2.0)),
    ("root_exploration", 1.0, Times(1.6)),
    ("virtual_loss", 0.12, Times(2.0)),
    ("widening", 2.0, Times(1.5)),
    ("root_widening", 2.5, Times(1.5)),
    ("prior_visits", 1.0, Times(1.6)),
    ("prior_weight", 0.8, Times(1.6)),
    ("fpu_offset", 0.02, Times(2.0)),
    ("fpu_offset_by_root_prior", 0.4, Times(1.8)),
    ("visit_weighting", 0.2, Times(3.0)),
    ("lcb_coefficient", 0.3, Times(2.0)),
    ("winner", 0.7, Plus(0.15)),
    ("max_margin", 3.0, Times(1.4)),
    ("inherited_visits", 9.0, Times(1.8)),
    ("tempo", 0.1, Plus(0.08)),
    ("threat", 0.08, Plus(0.1)),
    ("side_by_side", 0.0, Plus(0.05)),
];

const BALLS: &[Constant] = &[
    ("exploration", 0.07, Times(1.6)),
    ("root_exploration", 1.0, Times(1.6)),
    ("virtual_loss", 0.02, Times(2.5)),
    ("widening", 2.0, Times(1.5)),
    ("root_widening", 3.0, Times(1.5)),
    ("narrowing", 2.0, Times(2.5)),
    ("prior_visits", 2.0, Times(2.0)),
    ("prior_weight", 1.0, Times(1.8)),
    ("fpu_offset", 0.0, Plus(0.06)),
    ("visit_weighting", 0.1, Times(3.0)),
    ("lcb_coefficient", 0.5, Times(2.0)),
    ("line_length", 2.5, Plus(1.5)),
    ("point", 0.8, Times(1.7)),
    ("ball", 0.12, Times(1.8)),
    ("pair", 0.1, Plus(0.2)),
    ("doubles", 6.0, Times(1.7)),
    ("late_exploration", 5.0, Times(1.6)),
];

/// SPSA counts simulations, and with several players it drifts to short lines that lose on the clock.
/// Timed matches chose these instead.
const ON_THE_CLOCK: &[(&str, f32)] = &[
    ("exploration", 0.07),
    ("root_exploration", 1.5),
    ("widening", 2.0),
    ("narrowing", 2.0),
    ("prior_visits", 1.5),
    ("prior_weight", 0.8),
    ("fpu_offset", 0.0),
    ("visit_weighting", 0.1),
    ("lcb_coefficient", 0.5),
    ("line_length", 3.5),
    ("point", 0.9),
    ("ball", 0.13),
    ("pair", 0.1),
    ("doubles", 6.0),
    ("late_exploration", 4.0),
];

#[derive(Clone, Copy)]
enum Step {
    /// Trains the network on so many new games.
    Learn(u64),
    /// One step of SPSA, at this rate.
    Tune(f32),
    /// With three or four players, puts [`ON_THE_CLOCK`] in place.
    Overrule,
    Calibrate,
}

/// Each kind of step, and how often it is taken.
const TONGA_STEPS: &[(Step, usize)] = &[
    (Step::Learn(400), 1),
    (Step::Tune(0.04), 14),
    (Step::Learn(1200), 1),
    (Step::Tune(0.025), 26),
    (Step::Calibrate, 1),
];
const BALLS_STEPS: &[(Step, usize)] = &[
    (Step::Learn(6000), 1),
    (Step::Learn(30_000), 1),
    (Step::Tune(0.05), 25),
    (Step::Learn(100_000), 1),
    (Step::Tune(0.02), 40),
    (Step::Overrule, 1),
    (Step::Calibrate, 1),
];

const TONGA_SIMULATIONS: u64 = 900;
/// A move's budget in Balls, in turns of a line. A simulation costs its line and this much besides.
const BALLS_WORK: f32 = 8000.0;
const SIMULATION_COST: f32 = 5.0;

const CALIBRATION_GAMES: u64 = 2000;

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
        self.tuned().iter().map(|constant| constant.0).chain(Calibration::NAMES)
    }

    pub fn untrained(self) -> Knowledge {
        let mut knowledge = Knowledge::default();
        self.tuned().iter().for_each(|&(name, value, _)| *knowledge.constant(name) = value);
        // Until it is calibrated, `analyze` ranks moves by the search's own values.
        *knowledge.constant("value_logit") = 1.0;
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
    pub fn step(self, mut knowledge: Knowledge, seed: u64) -> Knowledge {
        match (self, self.all_steps().nth(seed as usize).expect("there is such a step")) {
            (_, Step::Learn(games)) => {
                let (network, loss) = match self {
                    Self::Tonga => tonga_network::generation(&knowledge, games, seed),
                    Self::Balls(players) => {
                        balls_network::generation(&knowledge, players, games, seed)
                    }
                };
                println!("{}: the network's log loss is {loss:.4} bits", self.name());
                Knowledge { network, ..knowledge }
            }
            (Self::Tonga, Step::Tune(rate)) => {
                let start = |rng: &mut Rng| opening(Tonga::default(), rng.next_u64(), 2);
                spsa::step::<Tonga>(
                    knowledge,
                    TONGA,
                    start,
                    |_| simulations(TONGA_SIMULATIONS),
                    (seed, rate),
                )
            }
            (Self::Balls(players), Step::Tune(rate)) => {
                let game = Balls::new(players, 7, None, false).expect("this board exists");
                let start = |rng: &mut Rng| opening(game, rng.next_u64(), 0);
                let limits = |knowledge: &Knowledge| {
                    let turn = 0.8 + knowledge.balls.doubles / 30.0;
                    let cost = SIMULATION_COST + knowledge.balls.line_length.max(0.0) * turn;
                    simulations((BALLS_WORK / cost) as u64)
                };
                spsa::step::<Balls>(knowledge, BALLS, start, limits, (seed, rate))
            }
            (Self::Tonga | Self::Balls(2), Step::Overrule) => knowledge,
            (_, Step::Overrule) => {
                ON_THE_CLOCK.iter().for_each(|&(name, value)| *knowledge.constant(name) = value);
                knowledge
            }
            (Self::Tonga, Step::Calibrate) => {
                let start = |rng: &mut Rng| {
                    opening(tonga_network::any_rules(rng), rng.next_u64(), rng.below(6))
                };
                calibration::fit::<Tonga>(knowledge, start, (seed, CALIBRATION_GAMES))
            }
            (Self::Balls(players), Step::Calibrate) => {
                let start = |rng: &mut Rng| {
                    let board = balls_network::any_board(players, rng);
                    let (size, colors) = (board.size(), Some(board.colors()));
                    let game = Balls::new(players, size, colors, rng.below(4) == 0);
                    opening(game.expect("this board exists"), rng.next_u64(), rng.below(4))
                };
                calibration::fit::<Balls>(knowledge, start, (seed, CALIBRATION_GAMES))
            }
        }
    }
}
