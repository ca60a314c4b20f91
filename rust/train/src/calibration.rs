//! Fitting what `analyze` makes of the search's values to the results that Expert then gets.

use engine::runtime::Control;
use engine::search::expert::{Knowledge, calibration_terms};
use engine::search::{Playable, analyze};
use rules::State;
use rules::random::{Purpose, Rng};

use crate::games::{on_all_cores, play, share, simulations, thinker};

pub const NAMES: [&str; 6] =
    ["slope", "slope_by_stage", "slope_by_cells", "slope_by_doubt", "offset", "offset_by_doubt"];

const PLAYING: u64 = 400;
/// The games take turns at these budgets.
const ANALYSING: [u64; 4] = [300, 1000, 2000, 6000];
/// One position in so many is analysed.
const SPACING: usize = 5;

pub fn fit<G: Playable>(
    mut knowledge: Knowledge,
    start: impl Fn(&mut Rng) -> G::State + Sync,
    (seed, games): (u64, u64),
) -> Knowledge {
    let of_game = |game| {
        let (mut rng, mut states) = (Rng::new(seed, game, Purpose::Search), Vec::new());
        let seated = |_| (&knowledge, simulations(PLAYING));
        let outcome = play::<G>(start(&mut rng), seated, &mut rng, |state, _| states.push(*state));
        let sample = |state: &G::State| {
            let (limits, control) =
                (simulations(ANALYSING[game as usize % ANALYSING.len()]), Control::default());
            let analysis = analyze::<G>(state, thinker(&knowledge), &limits, &control, &mut rng)?;
            let best = analysis.moves.first().filter(|best| !best.exact)?;
            let rivals = (state.game().players() - 1) as f64;
            let result = f64::from(share(&outcome, state.to_move()));
            Some((calibration_terms::<G>(state, best.utility, best.doubt), rivals, result))
        };
        states
            .iter()
            .skip(game as usize % SPACING)
            .step_by(SPACING)
            .filter_map(sample)
            .collect::<Vec<_>>()
    };
    let samples: Vec<_> = on_all_cores(games, of_game).into_iter().flatten().collect();
    // Logistic regression, by Newton's method on one constant at a time.
    let mut constants = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    for place in (0..NAMES.len()).cycle().take(6000) {
        let (mut slope, mut curve) = (0.0, 1e-6);
        for (terms, rivals, result) in &samples {
            let logit: f64 =
                terms.iter().zip(constants).map(|(term, constant)| term * constant).sum();
            let chance = 1.0 / (1.0 + rivals * (-logit).exp());
            slope += (result - chance) * terms[place];
            curve += chance * (1.0 - chance) * terms[place].powi(2);
        }
        constants[place] += slope / curve;
    }
    for (name, constant) in NAMES.into_iter().zip(constants) {
        *knowledge.constant(name) = constant as f32;
    }
    knowledge
}
