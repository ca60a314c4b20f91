//! Finding the positions that follow a node, and handing them out best first.

use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board};
use rules::balls::{Phase, Way};
use rules::bits::members;

use super::block::{Block, LANES, OUT, PLACE_BITS, Pushed, Rank, WON, place, width};
use super::node::Node;
use crate::runtime::Spent;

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

impl<W: Bitboard, const N: usize> Stack<W, N> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds the positions at the end of each turn that the mover can take, counting a double push
    /// as one, but stops at one that wins without a search.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<W, N>,
        children: &mut Children,
    ) -> Result<(), Spent> {
        let mut pushed = Pushed::EMPTY;
        for push in members(node.collecting) {
            pushed.add(node.board.pushed_in(simd, push), push as u8);
            if pushed.len == width::<S, W>() && self.collect(simd, node, &mut pushed, children)? {
                return Ok(());
            }
        }
        let [left, right, up, down] = Way::ALL;
        let is_won = (node.collecting == 0 || node.phase == Phase::Forced)
            && (self.add_doubles(simd, node, [left, right], &mut pushed, children)?
                || self.add_doubles(simd, node, [up, down], &mut pushed, children)?);
        if !is_won && pushed.len > 0 {
            self.collect(simd, node, &mut pushed, children)?;
        }
        Ok(())
    }

    /// Adds the double pushes that begin along `ways`, and says whether one wins without a search.
    #[inline(always)]
    fn add_doubles<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<W, N>,
        ways: [Way; 2],
        pushed: &mut Pushed<W>,
        children: &mut Children,
    ) -> Result<bool, Spent> {
        let (board, width) = (node.board, width::<S, W>());
        let packed = [board.packed(ways[0]), board.packed(ways[1])];
        let moving = board.moving(packed[0], ways[0]) | board.moving(packed[1], ways[1]);
        let mut idle = members(moving & !node.collecting).peekable();
        while idle.peek().is_some() {
            let mut firsts = Pushed::EMPTY;
            for push in idle.by_ref().take(width) {
                let line = W::narrow(Board::<W, N>::LINES[push]);
                firsts.add(board.with_cells_of(packed[push / N % 2], line), push as u8);
            }
            let mut seconds = [0; LANES];
            for (lane, pushes) in seconds.iter_mut().enumerate().take(width) {
                *pushes = firsts.boards.get::<N>(lane).second_pushes(ways, &packed);
            }
            let lanes = seconds.iter().rev().fold(0, |set, &any| set << 1 | u64::from(any != 0));
            for lane in members(lanes & ((1 << firsts.len) - 1)) {
                let lane = lane % LANES;
                let (board, action) = (firsts.boards.get::<N>(lane), firsts.actions[lane]);
                for push in members(seconds[lane]) {
                    pushed.add(board.pushed_in(simd, push), action);
                    if pushed.len == width && self.collect(simd, node, pushed, children)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Turns `pushed` into a block of children, and says whether one wins without a search.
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

    /// The best child that is left, still seen from the same seat, and its action.
    #[inline(always)]
    pub fn next<S: Simd>(&self, children: &mut Children) -> Option<(Node<W, N>, u8)> {
        let blocks = &self.0[children.start..children.end];
        let board = |(block, lane): (usize, usize)| blocks[block].boards.get::<N>(lane);
        loop {
            // The first child mostly decides, so the next is found only when it is asked for.
            let last = children.last;
            if last != OUT {
                children.best = OUT;
                for block in blocks {
                    for &other in &block.ranks[..width::<S, W>()] {
                        children.best = children.best.max(if other < last { other } else { OUT });
                    }
                }
            }
            let rank = children.best;
            children.last = rank;
            if rank == OUT {
                return None;
            }
            // Two pushes often reach the same board in either order.
            if (rank ^ last) >> PLACE_BITS != 0 || board(place(rank)) != board(place(last)) {
                let (block, lane) = place(rank);
                return Some((blocks[block].node(lane), blocks[block].actions[lane]));
            }
        }
    }
}
