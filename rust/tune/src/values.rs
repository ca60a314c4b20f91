//! What the network of a Tonga leaf's value sees, beside how Expert's games then ended.
//! `train/tonga_value.py` fits that network to these samples.

use engine::kernel::Playouts;
use engine::runtime::Control;
use engine::search::expert::{Knowledge, LEAVES, lead_of};
use engine::search::level;
use engine::tonga::expert::summary::summaries;
use engine::tonga::expert::value::describe;
use rules::random::{Purpose, Rng};
use rules::tonga::{Tonga, TongaState};
use rules::{Game, State};

use crate::games::{config, on_all_cores, play, share, simulations};

/// The budget of the play that a value assumes. Many games are worth more than better ones.
const PLAYING: u64 = 32;

/// The games played from each start.
const GAMES: u64 = 8;

/// A row for each sample: the network's inputs; the playouts' lead and result, and the unit; and the
/// mover's final lead and share of the win.
pub fn rows(knowledge: &Knowledge<Tonga>, starts: &[TongaState], seed: u64) -> Vec<f32> {
    let kernel = config(knowledge).kernel;
    let of_game = |index: u64| {
        let (rng, control) = (&mut Rng::new(seed, index, Purpose::Search), &Control::default());
        // A tree is full of second-rate moves, so the games begin with some.
        let mut state = starts[(index / GAMES) as usize];
        let level = 6.0 + rng.unit() as f32;
        for _ in 0..rng.below(state.game().max_length() * 3 / 4) {
            let next = state.after(level::choose::<Tonga>(level, &state, kernel, control, rng));
            state = if next.is_over() { state } else { next };
        }
        let states = play::<Tonga>(state, |_| knowledge, simulations(PLAYING), rng);
        let (end, open) = states.split_last().expect("a game has a start");
        let leaves: [_; LEAVES] = std::array::from_fn(|at| {
            // Each part of the game gives one.
            open[if at == 0 { 0 } else { (at * open.len() + rng.below(open.len())) / LEAVES }]
        });
        let (mut playouts, mut rows) = (Box::<Playouts>::default(), Vec::new());
        kernel.twin_playouts(&leaves, rng, &mut playouts);
        let summaries = summaries(kernel, &leaves, &playouts, 0);
        let described = describe(kernel, &leaves, &summaries, &Default::default());
        for (leaf, state) in described.iter().zip(leaves) {
            let seat = state.to_move();
            rows.extend(leaf.inputs);
            rows.extend([
                leaf.lead,
                leaf.result,
                leaf.unit,
                lead_of(end, seat) as f32,
                share(&end.judge(), seat),
            ]);
        }
        rows
    };
    on_all_cores(GAMES * starts.len() as u64, of_game).concat()
}
