//! The positions that follow a node, worked out a vector's worth at a time.
//!
//! Each field is an array with a lane for each child, and the loops over lanes have no branches,
//! so that the compiler turns the scalar rules into vector code.

use fearless_simd::{Simd, SimdBase};
use rules::balls::Phase;
use rules::balls::board::{Board, Word};

use super::counts::Counts;
use super::node::Node;
use super::promise::promise;
use crate::solver::meter::Spent;

const LANES: usize = 8;

/// From the top: a child's promise, a fingerprint of its board, and its place among its siblings,
/// inverted. So the best child has the highest rank, and equal boards have neighbouring ranks.
type Rank = u64;
const PLACE_BITS: u32 = u16::BITS;
const WON: Rank = 1 << 63;
/// The rank of a child that is plainly lost, or does not exist.
const OUT: Rank = 0;

/// Of children that are plainly won the first ranks highest, so that the choice does not depend on
/// how many a vector holds.
#[inline(always)]
fn rank<W: Word, const N: usize>(child: &Node<W, N>, place: usize) -> Rank {
    let balls = child.board.balls().into() as u64;
    let fingerprint = (balls ^ balls >> 29) & u64::from(u32::MAX);
    let open = ((promise(child) + (1 << 14)) as u64) << 48 | fingerprint << PLACE_BITS;
    (if child.is_won() { WON } else { open }) | (u64::from(u16::MAX) - place as u64)
}

/// The block and the lane of the child with this rank.
#[inline(always)]
fn place(rank: Rank) -> (usize, usize) {
    let place = usize::from(!rank as u16);
    (place / LANES, place % LANES)
}

/// How many boards a vector holds.
#[inline(always)]
fn width<S: Simd, W>() -> usize {
    if size_of::<W>() == size_of::<u64>() { S::u64s::LEN } else { 1 }
}

#[derive(Clone, Copy)]
struct Boards<W>([[W; LANES]; 4]);

impl<W: Word> Boards<W> {
    const EMPTY: Self = Self([[W::EMPTY; LANES]; 4]);

    #[inline(always)]
    fn get<const N: usize>(&self, lane: usize) -> Board<W, N> {
        let [balls, low, middle, high] = &self.0;
        Board([balls[lane], low[lane], middle[lane], high[lane]])
    }

    #[inline(always)]
    fn set<const N: usize>(&mut self, lane: usize, board: Board<W, N>) {
        for (plane, cells) in self.0.iter_mut().zip(board.0) {
            plane[lane] = cells;
        }
    }
}

/// Boards after a push, each with the action that leads there.
struct Pushed<W> {
    boards: Boards<W>,
    actions: [u8; LANES],
    len: usize,
}

impl<W: Word> Pushed<W> {
    const EMPTY: Self = Self { boards: Boards::EMPTY, actions: [0; LANES], len: 0 };

    /// `packed` is `board` packed the way of `push`.
    #[inline(always)]
    fn add<const N: usize>(
        &mut self,
        board: Board<W, N>,
        packed: Board<W, N>,
        push: usize,
        action: u8,
    ) {
        let line = W::narrow(Board::<W, N>::LINES[push]);
        self.boards.set(self.len % LANES, board.with_cells_of(packed, line));
        self.actions[self.len % LANES] = action;
        self.len += 1;
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block<W> {
    boards: Boards<W>,
    collecting: [u64; LANES],
    live: [u64; LANES],
    leftovers: [[u64; LANES]; 2],
    need: [i64; LANES],
    ranks: [Rank; LANES],
    actions: [u8; LANES],
}

impl<W: Word> Block<W> {
    const EMPTY: Self = Self {
        boards: Boards::EMPTY,
        collecting: [0; LANES],
        live: [0; LANES],
        leftovers: [[0; LANES]; 2],
        need: [0; LANES],
        ranks: [OUT; LANES],
        actions: [0; LANES],
    };

    /// Built apart and returned, since the compiler vectorizes no loop whose output might overlap
    /// its input.
    #[inline(always)]
    fn after<S: Simd, const N: usize>(node: &Node<W, N>, pushed: &Pushed<W>, place: usize) -> Self {
        let mut block = Self { actions: pushed.actions, ..Self::EMPTY };
        for lane in 0..width::<S, W>() {
            let child = node.after_collecting(pushed.boards.get(lane));
            block.boards.set(lane, child.board);
            block.collecting[lane] = child.collecting;
            block.live[lane] = child.live.0;
            block.leftovers[0][lane] = child.leftovers[0].0;
            block.leftovers[1][lane] = child.leftovers[1].0;
            block.need[lane] = child.need;
            let is_out = (lane >= pushed.len) | child.is_lost(node.phase == Phase::Claim);
            block.ranks[lane] = rank(&child, place + lane) & if is_out { OUT } else { !OUT };
        }
        block
    }

    #[inline(always)]
    fn node<const N: usize>(&self, lane: usize) -> Node<W, N> {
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

/// The children of every node from the root down to the one being searched.
pub struct Stack<W, const N: usize>(Vec<Block<W>>);

/// One node's part of the stack.
pub struct Children {
    start: usize,
    pub end: usize,
    best: Rank,
    last: Rank,
}

impl Children {
    /// None yet, after the `start` blocks that the node's ancestors hold.
    #[inline(always)]
    pub fn after(start: usize) -> Self {
        Self { start, end: start, best: OUT, last: OUT }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    /// Whether the best child is known to win without a search.
    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.best >= WON
    }
}

impl<W: Word, const N: usize> Stack<W, N> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds the positions at the end of each turn that the mover can take, counting a double push
    /// as one, but stops at one that is plainly won.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<W, N>,
        children: &mut Children,
    ) -> Result<(), Spent> {
        let (board, width) = (node.board, width::<S, W>());
        let packed = board.packed_each_way();
        let mut pushed = Pushed::EMPTY;
        for push in members(node.collecting) {
            pushed.add(board, packed[push / N % 4], push, push as u8);
            if pushed.len == width && self.collect(simd, node, &mut pushed, children)? {
                return Ok(());
            }
        }
        if node.collecting == 0 || node.phase == Phase::Forced {
            let mut idle = members(board.pushes().moving & !node.collecting).peekable();
            while idle.peek().is_some() {
                let mut firsts = Pushed::EMPTY;
                for push in idle.by_ref().take(width) {
                    firsts.add(board, packed[push / N % 4], push, push as u8);
                }
                let (mut seconds, mut packed) = ([0; LANES], [Boards::EMPTY; 4]);
                for (lane, pushes) in seconds[..width].iter_mut().enumerate() {
                    let board = firsts.boards.get::<N>(lane);
                    *pushes = board.pushes().collecting;
                    let ways = board.packed_each_way();
                    for way in 0..4 {
                        packed[way].set(lane, ways[way]);
                    }
                }
                let lanes =
                    seconds.iter().rev().fold(0, |set, &any| set << 1 | u64::from(any != 0));
                for lane in members(lanes) {
                    let lane = lane % LANES;
                    let (board, action) = (firsts.boards.get::<N>(lane), firsts.actions[lane]);
                    for push in members(seconds[lane]) {
                        pushed.add(board, packed[push / N % 4].get(lane), push, action);
                        if pushed.len == width && self.collect(simd, node, &mut pushed, children)? {
                            return Ok(());
                        }
                    }
                }
            }
        }
        if pushed.len > 0 {
            self.collect(simd, node, &mut pushed, children)?;
        }
        Ok(())
    }

    /// Turns `pushed` into a block of children, and says whether one is plainly won.
    #[inline(always)]
    fn collect<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<W, N>,
        pushed: &mut Pushed<W>,
        children: &mut Children,
    ) -> Result<bool, Spent> {
        if children.end == self.0.len() {
            self.grow()?;
        }
        let (block, place) = (&mut self.0[children.end], (children.end - children.start) * LANES);
        let best = simd.vectorize(
            #[inline(always)]
            || {
                *block = Block::after::<S, N>(node, pushed, place);
                block.ranks.iter().fold(OUT, |best, &rank| best.max(rank))
            },
        );
        pushed.len = 0;
        children.end += 1;
        children.best = children.best.max(best);
        Ok(children.is_won())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Spent> {
        self.0.try_reserve(1).map_err(|_| Spent)?;
        self.0.push(Block::EMPTY);
        Ok(())
    }

    /// The most promising child that is left, still as the mover's question, and its action.
    #[inline(always)]
    pub fn next(&self, children: &mut Children) -> Option<(Node<W, N>, u8)> {
        let blocks = &self.0[children.start..children.end];
        let board = |(block, lane): (usize, usize)| blocks[block].boards.get::<N>(lane);
        while children.best != OUT {
            let (rank, last) = (children.best, children.last);
            (children.best, children.last) = (OUT, rank);
            for block in blocks {
                for other in block.ranks {
                    children.best = children.best.max(if other < rank { other } else { OUT });
                }
            }
            // Two pushes often reach the same board in either order.
            if (rank ^ last) >> PLACE_BITS != 0 || board(place(rank)) != board(place(last)) {
                let (block, lane) = place(rank);
                return Some((blocks[block].node(lane), blocks[block].actions[lane]));
            }
        }
        None
    }
}

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}
