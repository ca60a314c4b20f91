//! *AMAF* (all moves as first) values: how much better twin playouts went for the colour that got a
//! cell, whenever it was filled. A cell is worth as much to Black as to White.

use rules::State;
use rules::tonga::TongaState;

use super::rounded;
use crate::kernel::{MAX_LANES, Playouts};

/// A playout's utility is a fixed-point number, in which this stands for 1.
pub const PARTS: f32 = 4096.0;

/// A playout's lead in utility over its twin is rounded to a whole number from `-STEPS` to `STEPS`,
/// which fits in `BITS`.
const STEPS: i32 = 7;
const BITS: usize = 4;

/// From playouts that all began at `state`, and White's utility in each: the value of each cell, and
/// that of the best move.
#[inline(always)]
pub fn cell_values(
    state: &TongaState,
    playouts: &Playouts,
    utilities: &[[i32; 64]; MAX_LANES / 64],
) -> ([f32; 128], f32) {
    // By word, the binary digits of each game's lead over its twin, counted from `-STEPS`.
    let mut digits = [[0; BITS]; MAX_LANES / 64];
    for (digits, utilities) in digits.iter_mut().zip(utilities) {
        let mut leads = [0; 64];
        for game in 0..32 {
            let lead = (utilities[game] - utilities[game + 32]) as f32 * (STEPS as f32 / PARTS);
            leads[game] = (STEPS + rounded(lead)) as u8;
            leads[game + 32] = (STEPS - rounded(lead)) as u8;
        }
        *digits = std::array::from_fn(|bit| gather(&leads, bit));
    }
    let mut values = [0.0; 128];
    for cell in state.live_cells().iter() {
        // A cell ends black in exactly the twins of the games where it ends white.
        let (mut sum, mut games) = (0, 0);
        for (white, digits) in playouts.white[cell].iter().zip(&digits) {
            games += white.count_ones() as i32;
            for (bit, digit) in digits.iter().enumerate() {
                sum += ((white & digit).count_ones() as i32) << bit;
            }
        }
        values[cell] = (sum - STEPS * games) as f32 / (STEPS * (2 * games + 1)) as f32;
    }
    let mut best = 0.0f32;
    for (direction, cells) in rules::Direction::ALL.into_iter().zip(state.legal_cells()) {
        let offset = state.game().geometry().offset(direction);
        for cell in cells.iter() {
            best = best.max(values[cell] - values[cell.wrapping_add_signed(offset) % 128]);
        }
    }
    (values, best)
}

/// One bit of each byte.
#[inline(always)]
fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    let mut word = 0;
    for (at, eight) in bytes.as_chunks().0.iter().enumerate() {
        // The product gathers the low bits of eight bytes in its top byte.
        let low_bits = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
        word |= low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    word
}
