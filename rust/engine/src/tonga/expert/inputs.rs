//! What the network of Tonga sees, as numbers from 0 to 127 in which 32 stands for 1.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u16x32};
use rules::tonga::{Scoring, Tonga, TongaState};
use rules::{Game, State};

use crate::kernel::Kernel;
use crate::on_kernel;
use crate::tonga::islands::{ByCell, CHUNK, Islands, Scores, chunks, sideways};

/// Each plane holds two channels, in the low and the high byte of each cell.
pub const PLANES: usize = 8;
pub const GLOBALS: usize = 10;

const ONE: i8 = 32;

pub type Planes = [ByCell<i16>; PLANES];

/// In the first seven planes the mover's colour has the low byte, and the other colour the high.
#[inline(always)]
fn write<S: Simd>(
    simd: S,
    state: &TongaState,
    islands: &mut [Islands; 2],
    planes: &mut Planes,
) -> [i32; GLOBALS] {
    let (game, size, live) = (state.game(), state.game().size(), state.live_cells());
    for (color, islands) in islands.iter_mut().enumerate() {
        islands.catch_up(simd, size, state.stones(color));
    }
    let sides = [&islands[state.to_move()], &islands[1 - state.to_move()]];
    let scores = [sides[0].score(game), sides[1].score(game)];
    let thresholds = [sides[0].largest(game.islands() - 1), sides[1].largest(game.islands() - 1)];
    let per_point = 2.0 / (stone_worth(game, sides[0]) + stone_worth(game, sides[1]));
    for chunk in chunks(size) {
        let is_live =
            <i8x32<S> as SimdBase<S>>::Mask::from_bitmask(simd, (live.0 >> (chunk * CHUNK)) as u64);
        let (is_live, [east, west]) = (is_live.to_vector(), sideways(simd, size, chunk));
        let mut bytes = [[is_live & ONE; PLANES], [(east | west) & ONE; PLANES]];
        for side in 0..2 {
            let sizes: i8x32<S> = sides[side].sizes.load(simd, chunk, 0);
            let beside @ [a, b, c, d] = sides[side].beside(simd, size, chunk);
            let after: u16x32<S> =
                Islands::scores_after(game, sides[side].leaders(simd, game), beside);
            let mut gains = [0; CHUNK];
            for (gain, &after) in gains.iter_mut().zip(after.as_slice()) {
                let points = (i32::from(after) - i32::from(scores[side])) as f32;
                *gain = super::rounded(points * (12.0 * per_point)).clamp(-24, 103) as i8 + 24;
            }
            let (stone, joined) = (sizes.simd_gt(0).to_vector() & ONE, a + b + c + d);
            bytes[side][..PLANES - 1].copy_from_slice(&[
                stone,
                sizes.min(31) << 2,
                stone & sizes.simd_ge(thresholds[side]).to_vector(),
                stone & sizes.simd_ge(sides[side].largest(0)).to_vector(),
                is_live & (joined + 1).min(31) << 2,
                is_live & (joined - a.max(b).max(c).max(d)).min(15) << 3,
                is_live & i8x32::load_array(simd, gains),
            ]);
        }
        for (plane, (low, high)) in planes.iter_mut().zip(bytes[0].iter().zip(&bytes[1])) {
            let both = u16x32::from_signed(*low) | u16x32::from_signed(*high) << 8;
            plane.store(chunk, both.cast_signed());
        }
    }
    let lead = i32::from(scores[0]) - i32::from(scores[1]);
    let flag = |is_set: bool| i32::from(ONE) * i32::from(is_set);
    let globals = [
        flag(game.diagonal()),
        flag(game.islands() == 1),
        flag(game.islands() == 2),
        flag(game.scoring() == Scoring::Squares),
        flag(game.scoring() == Scoring::Product),
        game.num_cells() as i32 / 2,
        live.len() as i32,
        48 + (4.0 * lead as f32 * per_point) as i32,
        6 * i32::from(thresholds[0]),
        6 * i32::from(thresholds[1]),
    ];
    globals.map(|number| number.clamp(0, 127))
}

/// What one more stone on an island that scores is worth, on average.
#[inline(always)]
pub fn stone_worth(game: Tonga, islands: &Islands) -> f32 {
    let grown = [0, 1, 2].map(|place| islands.largest(place) as u8 + 1);
    (f32::from(game.score(&grown) - islands.score(game)) / game.islands() as f32).max(1.0)
}

pub fn row_length(cells: usize) -> usize {
    PLANES * cells + GLOBALS
}

/// For training: appends each state's planes, and then its other numbers.
pub fn rows(kernel: Kernel, states: &[TongaState], out: &mut Vec<i16>) {
    let (mut islands, mut planes) = (Default::default(), Planes::default());
    for state in states {
        let globals = write_on(kernel, state, &mut islands, &mut planes);
        planes.iter().for_each(|plane| out.extend(&plane.cells()[..state.game().num_cells()]));
        out.extend(globals.map(|number| number as i16));
    }
}

/// Writes the planes, and returns the numbers that hold for the whole board.
pub fn write_on(
    kernel: Kernel,
    state: &TongaState,
    islands: &mut [Islands; 2],
    planes: &mut Planes,
) -> [i32; GLOBALS] {
    on_kernel!(kernel, simd => write(simd, state, islands, planes))
}
