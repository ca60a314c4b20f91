//! Statistics of a leaf's 64 twin playouts.

use rules::tonga::TongaState;
use rules::{Game, State};

use crate::kernel::{Kernel, MAX_LANES, Playouts};
use crate::on_kernel;
use crate::search::expert::LEAVES;

// Each leaf's playouts are one word of a block.
const _: () = assert!(MAX_LANES / 64 == LEAVES);

/// For the leaf's mover.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// Its mean score, and the other's.
    pub means: [f32; 2],
    /// The standard deviation of its lead.
    pub spread: f32,
    /// Its mean result, from −1 to 1.
    pub result: f32,
    /// The part of its lead that the result leaves out.
    pub komi: f32,
    /// The chance that it also makes the game's last move.
    pub last_move: f32,
}

impl Summary {
    #[inline(always)]
    pub fn lead(&self) -> f32 {
        self.means[0] - self.means[1]
    }
}

/// `komi` is taken from White's lead.
pub fn summaries(
    kernel: Kernel,
    leaves: &[TongaState; LEAVES],
    playouts: &Playouts,
    komi: i32,
) -> [Summary; LEAVES] {
    let mut all = [Summary::default(); LEAVES];
    on_kernel!(kernel, _simd => {
        // Each move places one white stone, so their number tells who moved last.
        let mut white_last = [0; LEAVES];
        for games in &playouts.white[..leaves[0].game().num_cells()] {
            white_last.iter_mut().zip(games).for_each(|(odd, games)| *odd ^= games);
        }
        for (word, leaf) in leaves.iter().enumerate() {
            let (seat, games) = (leaf.to_move(), white_last[word]);
            let (komi, games) = if seat == 0 { (komi, games) } else { (-komi, !games) };
            all[word] = Summary { last_move: games.count_ones() as f32 / 64.0, ..summary(playouts, word, seat, komi) };
        }
    });
    all
}

/// +1, 0 or −1 for a seat that ended a playout with this `lead`. Under a komi, which is taken from
/// that lead, the points alone decide.
#[inline(always)]
pub(super) fn playout_result(winners: u8, seat: usize, lead: i32, komi: i32) -> i32 {
    match komi {
        0 => i32::from(winners >> seat & 1) - i32::from(winners >> (1 - seat) & 1),
        _ => (lead - komi).signum(),
    }
}

/// The sums are of integers, because the compiler does not vectorize those of floats.
#[inline(always)]
fn summary(playouts: &Playouts, word: usize, seat: usize, komi: i32) -> Summary {
    let own = &playouts.scores[seat].as_chunks::<64>().0[word];
    let other = &playouts.scores[1 - seat].as_chunks::<64>().0[word];
    let winners = &playouts.winners.as_chunks::<64>().0[word];
    let (mut sums, mut squares, mut results) = ([0; 2], 0, 0);
    for game in 0..64 {
        let (own, other) = (i32::from(own[game]), i32::from(other[game]));
        sums = [sums[0] + own, sums[1] + other];
        squares += i64::from((own - other) * (own - other));
        results += playout_result(winners[game], seat, own - other, komi);
    }
    let lead = i64::from(sums[0] - sums[1]);
    Summary {
        means: [sums[0] as f32 / 64.0, sums[1] as f32 / 64.0],
        spread: ((64 * squares - lead * lead) as f32).sqrt() / 64.0,
        result: results as f32 / 64.0,
        komi: komi as f32,
        last_move: 0.0,
    }
}
