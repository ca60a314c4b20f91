//! A few of a node's children, worked out together.
//!
//! Each field is an array with a lane for each child, and the loops over lanes have no branches,
//! so that the compiler turns the scalar rules into vector code.

use fearless_simd::{Simd, SimdBase};
use rules::balls::Phase;
use rules::balls::board::{Bitboard, Board};

use super::node::Node;
use super::ordering::priority;
use crate::balls::counts::Counts;

pub const LANES: usize = 8;

/// Sorts the children: the best has the highest rank, and equal boards have neighbouring ranks.
///
/// ```text
/// | 1 bit: won | 15 bits: priority | 32 bits: hash of the board | 16 bits: 65,535 − place |
/// ```
pub type Rank = u64;
pub const PLACE_BITS: u32 = u16::BITS;
pub const WON: Rank = 1 << 63;
/// The rank of a child that loses without a search, or does not exist.
pub const OUT: Rank = 0;

/// The priority and the hash, as they lie in a rank.
#[inline(always)]
fn promise<W: Bitboard, const N: usize>(child: &Node<W, N>) -> Rank {
    let balls = child.board.balls().into() as u64;
    let fingerprint = (balls ^ balls >> 29) & u64::from(u32::MAX);
    ((priority(child) + (1 << 14)) as u64) << 48 | fingerprint << PLACE_BITS
}

/// The block and the lane of the child with this rank.
#[inline(always)]
pub fn place(rank: Rank) -> (usize, usize) {
    let place = usize::from(!rank as u16);
    (place / LANES, place % LANES)
}

/// How many boards a vector holds.
#[inline(always)]
pub fn width<S: Simd, W>() -> usize {
    if size_of::<W>() == size_of::<u64>() { S::u64s::LEN } else { 1 }
}

#[derive(Clone, Copy)]
pub struct Boards<W>([[W; LANES]; 4]);

impl<W: Bitboard> Boards<W> {
    pub const EMPTY: Self = Self([[W::EMPTY; LANES]; 4]);

    #[inline(always)]
    pub fn get<const N: usize>(&self, lane: usize) -> Board<W, N> {
        let [balls, low, middle, high] = &self.0;
        Board([balls[lane], low[lane], middle[lane], high[lane]])
    }

    #[inline(always)]
    pub fn set<const N: usize>(&mut self, lane: usize, board: Board<W, N>) {
        for (plane, cells) in self.0.iter_mut().zip(board.0) {
            plane[lane] = cells;
        }
    }
}

/// Boards after a push, each with the action that leads there.
pub struct Pushed<W> {
    pub boards: Boards<W>,
    pub actions: [u8; LANES],
    pub len: usize,
}

impl<W: Bitboard> Pushed<W> {
    pub const EMPTY: Self = Self { boards: Boards::EMPTY, actions: [0; LANES], len: 0 };

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, board: Board<W, N>, action: u8) {
        self.boards.set(self.len % LANES, board);
        self.actions[self.len % LANES] = action;
        self.len += 1;
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block<W> {
    pub boards: Boards<W>,
    collecting: [u64; LANES],
    live: [u64; LANES],
    leftovers: [[u64; LANES]; 2],
    need: [i64; LANES],
    pub ranks: [Rank; LANES],
    pub actions: [u8; LANES],
}

impl<W: Bitboard> Block<W> {
    pub const EMPTY: Self = Self {
        boards: Boards::EMPTY,
        collecting: [0; LANES],
        live: [0; LANES],
        leftovers: [[0; LANES]; 2],
        need: [0; LANES],
        ranks: [OUT; LANES],
        actions: [0; LANES],
    };

    /// The children on the `pushed` boards. They are returned, not written in place, because the
    /// compiler does not vectorize a loop whose output might overlap its input.
    #[inline(always)]
    pub fn after<S: Simd, const N: usize>(
        node: &Node<W, N>,
        pushed: &Pushed<W>,
        place: usize,
    ) -> Self {
        let mut block = Self { actions: pushed.actions, ..Self::EMPTY };
        let (again, mut any) = (node.phase == Phase::Claim, OUT);
        for lane in 0..width::<S, W>() {
            let child = node.after_collecting(pushed.boards.get(lane));
            block.boards.set(lane, child.board);
            block.live[lane] = child.live.0;
            block.leftovers[0][lane] = child.leftovers[0].0;
            block.leftovers[1][lane] = child.leftovers[1].0;
            block.need[lane] = child.need;
            // Among children that win, the first ranks highest, however many a vector holds.
            let rank =
                (u64::from(child.is_won()) * WON) | (u64::from(u16::MAX) - (place + lane) as u64);
            let is_out = (lane >= pushed.len) | child.is_lost(again);
            block.ranks[lane] = rank & if is_out { OUT } else { !OUT };
            any |= block.ranks[lane];
        }
        // Finding the next pushes is most of the work, and only children that are searched need it.
        if any != OUT && any < WON {
            for lane in 0..width::<S, W>() {
                let mut child = block.node::<N>(lane);
                child.collecting = child.board.pushes().collecting;
                block.collecting[lane] = child.collecting;
                let is_out = (block.ranks[lane] == OUT) | child.is_lost(again);
                block.ranks[lane] =
                    (block.ranks[lane] | promise(&child)) & if is_out { OUT } else { !OUT };
            }
        }
        block
    }

    #[inline(always)]
    pub fn node<const N: usize>(&self, lane: usize) -> Node<W, N> {
        Node {
            board: self.boards.get(lane),
            collecting: self.collecting[lane],
            live: Counts(self.live[lane]),
            leftovers: [Counts(self.leftovers[0][lane]), Counts(self.leftovers[1][lane])],
            need: self.need[lane],
            phase: Phase::Turn,
        }
    }
}
