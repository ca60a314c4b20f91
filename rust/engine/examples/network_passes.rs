//! `network_passes SIZE PASSES` rates the moves of a half-filled board of Tonga `PASSES` times, and
//! prints that number. With no Python around it, its instructions can be counted.

use std::hint::black_box;

use rules::State;
use rules::random::{Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga, TongaState};
use tonga_balls_engine::kernel::Kernel;
use tonga_balls_engine::search::expert::Expertise;

fn main() {
    let arguments: Vec<usize> = std::env::args().skip(1).flat_map(|text| text.parse()).collect();
    let [size, passes] = arguments[..] else { panic!("usage: network_passes SIZE PASSES") };
    let game = Tonga::new(size, true, 3, Scoring::Sum, Ties::NextIsland).expect("SIZE is allowed");
    let (mut state, mut rng) = (TongaState::start(game), Rng::new(1, 0, Purpose::Search));
    for _ in 0..size * size / 4 {
        state = state.after(state.random_action(&mut rng).expect("there is room"));
    }
    let (kernel, mut rated) = (Kernel::chosen().expect("the kernel exists"), Vec::new());
    for _ in 0..passes {
        rated.clear();
        Tonga::rate_moves(black_box(&state), game.knowledge(), kernel, black_box(&mut rated));
    }
    println!("{passes}");
}
