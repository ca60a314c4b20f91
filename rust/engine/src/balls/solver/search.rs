//! The null-window search, with its transposition table.

use fearless_simd::Simd;
use rules::balls::Phase;
use rules::balls::board::Bitboard;

use super::children::{Children, Stack};
use super::node::Node;
use super::ordering::work;
use crate::runtime::{Meter, Spent};
use crate::search::solver::shared::Transpositions;
use crate::search::solver::table::{Key, mix};

/// Smaller searches are not stored: repeating one takes less time than fetching it from memory.
const MIN_BALLS_STORED: i64 = 12;
const MIN_NODES_STORED: u64 = 8;

/// With at least this many balls, all children are looked up before any is searched.
const MIN_BALLS_SORTED: i64 = 20;

/// With at least this many balls, it pays to order the likeliest children by lookahead.
const MIN_BALLS_LOOKED_AHEAD: i64 = 32;
const CHILDREN_LOOKED_AHEAD: usize = 3;

/// All that the rest of the game depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Position<W> {
    planes: [W; 4],
    /// Both seats' leftovers, at two bits a colour, and the phase.
    rest: u64,
}

impl<W: Bitboard> Position<W> {
    #[inline(always)]
    fn of<const N: usize>(node: &Node<W, N>) -> Self {
        let [own, other] = node.leftovers;
        Self { planes: node.board.0, rest: own.0 | other.0 << 2 | (node.phase as u64) << 4 }
    }
}

impl<W: Bitboard> Default for Position<W> {
    fn default() -> Self {
        Self { planes: [W::EMPTY; 4], rest: 0 }
    }
}

impl<W: Bitboard> Key for Position<W> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let word = |index: usize| {
            let plane: u128 = self.planes[index].into();
            plane as u64 ^ ((plane >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        mix(mix(word(0), word(1)) ^ self.rest, mix(word(2), word(3)))
    }
}

/// What is known of the margin that the mover gains from a position on. `action` secures `low`.
#[derive(Clone, Copy)]
struct Bounds {
    low: i16,
    high: i16,
    action: u8,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: i16::MIN, high: i16::MAX, action: 0 }
    }
}

pub struct Store<W, const N: usize> {
    table: Transpositions<Position<W>, Bounds>,
    stack: Stack<W, N>,
}

impl<W: Bitboard, const N: usize> Store<W, N> {
    pub fn for_threads(threads: usize, bytes: usize) -> impl Iterator<Item = Self> {
        let tables = Transpositions::for_threads(threads, bytes).into_iter();
        tables.map(|table| Self { table, stack: Stack::new() })
    }
}

pub struct Search<'a, 'b, S, W, const N: usize> {
    pub simd: S,
    pub claims: bool,
    pub store: &'a mut Store<W, N>,
    pub meter: &'a mut Meter<'b>,
}

impl<S: Simd, W: Bitboard, const N: usize> Search<'_, '_, S, W, N> {
    const PASS: u8 = 4 * N as u8;

    /// An action with which the mover gains what it needs. `used` is the ancestors' part of the
    /// stack.
    pub fn winning_action(&mut self, node: &Node<W, N>, used: usize) -> Result<Option<u8>, Spent> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let key = Position::of(node);
                let stored = node.live.total() >= MIN_BALLS_STORED;
                if stored {
                    self.store.table.prefetch(self.simd, &key);
                }
                let before = self.meter.nodes();
                let mut children = self.children_of(node, used)?;
                if children.is_empty() {
                    return Ok((node.need <= 0).then_some(Self::PASS));
                } else if children.is_won() {
                    return Ok(self.store.stack.next::<S>(&mut children).map(|(_, action)| action));
                }
                let mut bounds =
                    stored.then(|| self.store.table.get(&key)).flatten().unwrap_or_default();
                if i64::from(bounds.low) >= node.need {
                    return Ok(Some(bounds.action));
                } else if i64::from(bounds.high) < node.need {
                    return Ok(None);
                }
                let found = self.try_each(node, children)?;
                if stored && self.meter.nodes() - before >= MIN_NODES_STORED {
                    match found {
                        Some(action) => (bounds.low, bounds.action) = (node.need as i16, action),
                        None => bounds.high = node.need as i16 - 1,
                    }
                    self.store.table.put(key, bounds, self.meter.nodes() - before, self.meter);
                }
                Ok(found)
            },
        )
    }

    /// Moves the children to `sorted`, the first to try last. It returns at once the action of one
    /// that the table knows to win (an enhanced transposition cut-off).
    #[inline(never)]
    fn sort(&mut self, children: &mut Children, sorted: &mut Vec<(Node<W, N>, u8)>) -> Option<u8> {
        let Store { table, stack } = &*self.store;
        sorted.extend(std::iter::from_fn(|| stack.next::<S>(children)));
        sorted.reverse();
        let key = |child: &Node<W, N>| Position::of(&child.handed_over(Phase::Turn));
        sorted.iter().for_each(|(child, _)| table.prefetch(self.simd, &key(child)));
        let wins = |child: &Node<W, N>| {
            table.get(&key(child)).is_some_and(|known| i64::from(known.high) < 1 - child.need)
        };
        if let Some(later) = sorted.len().checked_sub(1).filter(|&later| later > 1) {
            sorted[..later].rotate_right(self.meter.thread() % later);
        }
        sorted.iter().find(|(child, _)| wins(child)).map(|&(_, action)| action)
    }

    /// Never inlined, since each copy of `fill` takes about a second to compile.
    #[inline(never)]
    fn children_of(&mut self, node: &Node<W, N>, used: usize) -> Result<Children, Spent> {
        self.meter.count(1)?;
        let mut children = Children::after(used);
        self.simd.vectorize(
            #[inline(always)]
            || self.store.stack.fill(self.simd, node, &mut children),
        )?;
        Ok(children)
    }

    /// A guess at the work of proving that `child` wins: the sum over the replies to it, each met
    /// by the answer that looks best.
    fn proof_size(&mut self, child: &Node<W, N>, used: usize) -> Result<u64, Spent> {
        let mut replies = self.children_of(&child.handed_over(Phase::Turn), used)?;
        let mut total = 0u64;
        while let Some((reply, _)) = self.store.stack.next::<S>(&mut replies) {
            let mut answers = self.children_of(&reply.handed_over(Phase::Turn), replies.end)?;
            let answer = self.store.stack.next::<S>(&mut answers);
            total = total.saturating_add(answer.map_or(u64::MAX, |(node, _)| work(&node)));
        }
        Ok(total)
    }

    #[inline(never)]
    fn look_ahead(&mut self, sorted: &mut [(Node<W, N>, u8)], used: usize) -> Result<(), Spent> {
        let first = sorted.len().saturating_sub(CHILDREN_LOOKED_AHEAD);
        let (best, mut sizes) = (&mut sorted[first..], [0; CHILDREN_LOOKED_AHEAD]);
        for next in 0..best.len() {
            sizes[next] = self.proof_size(&best[next].0, used)?;
            // An insertion sort, with the smallest last.
            for at in (0..next).rev() {
                if sizes[at] < sizes[at + 1] {
                    sizes.swap(at, at + 1);
                    best.swap(at, at + 1);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn try_each(&mut self, node: &Node<W, N>, mut children: Children) -> Result<Option<u8>, Spent> {
        let mut sorted = Vec::new();
        if node.live.total() >= MIN_BALLS_SORTED
            && node.phase != Phase::Claim
            && let Some(action) = self.sort(&mut children, &mut sorted)
        {
            return Ok(Some(action));
        }
        // The other threads keep orders of their own.
        if node.live.total() >= MIN_BALLS_LOOKED_AHEAD
            && sorted.len() > 1
            && self.meter.thread() == 0
        {
            self.look_ahead(&mut sorted, children.end)?;
        }
        while let Some((child, action)) = sorted.pop().or_else(
            #[inline(always)]
            || self.store.stack.next::<S>(&mut children),
        ) {
            // After a claim, the turn goes to the seat that claimed.
            let wins = if node.phase == Phase::Claim {
                self.winning_action(&child, children.end)?.is_some()
            } else {
                self.winning_action(&child.handed_over(Phase::Turn), children.end)?.is_none()
            };
            if wins {
                return Ok(Some(action));
            }
        }
        let passed = match node.phase {
            Phase::Turn if self.claims && node.collecting != 0 => node.handed_over(Phase::Claim),
            Phase::Claim => node.handed_over(Phase::Forced),
            _ => return Ok(None),
        };
        Ok(self.winning_action(&passed, children.end)?.is_none().then_some(Self::PASS))
    }
}
