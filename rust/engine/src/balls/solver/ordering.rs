//! Move ordering. This changes how long a search takes, but never its value.

use rules::balls::board::Bitboard;

use super::node::{Node, POINT};
use crate::balls::counts::Counts;

/// A guess at how quickly the mover's win is proven once it has moved here: the more it leads and
/// the fewer replies there are, the sooner. It lies between −2¹⁴ and 2¹⁴.
///
/// The weights were tuned for the fewest nodes on 7×7 deals.
#[inline(always)]
pub fn priority<W: Bitboard, const N: usize>(node: &Node<W, N>) -> i64 {
    let [own, other] = node.leftovers;
    let points_short = (node.need + POINT / 2) >> POINT.ilog2();
    let balls_short = node.need - points_short * POINT;
    let points_with = |leftovers: Counts, balls| leftovers.plus(balls).triples().total();
    let replies = match i64::from(node.collecting.count_ones()).min(12) {
        // A double push has many more choices than a single one.
        0 => 165,
        replies => replies * (32 - replies) / 2,
    };
    let moving = i64::from(node.board.pushes().moving.count_ones());
    15 * (points_with(own, node.live) - points_with(other, node.live))
        + 15 * points_with(own, Counts::PAIRS)
        - 20 * points_with(other, Counts::PAIRS)
        + 8 * own.total()
        - 2 * other.total()
        - 47 * points_short
        - 13 * balls_short
        - 2 * node.live.total()
        - 3 * moving
        - replies
}

/// A guess at the size of that proof, in no particular unit. It doubles for each 42 of priority less.
pub fn work<W: Bitboard, const N: usize>(node: &Node<W, N>) -> u64 {
    // Four steps to a doubling, in integers so that every machine searches alike.
    let steps = (100 - priority(node) * 2 / 21).clamp(0, 200);
    (4 + steps as u64 % 4) << (steps / 4)
}
