//! One likely line of play from a leaf, and each seat's chances at its end.
//!
//! A seat prefers the turns that take the most, but not always. A double push is one turn, and nobody
//! passes.

use std::array::from_fn;

use rules::balls::board::{Board, Word};
use rules::balls::{Balls, BallsState};
use rules::bits::Members;
use rules::random::Rng;
use rules::{Game, MAX_PLAYERS, State, with_board};

use super::odds::{Odds, Shares};
use crate::bots::expert::proof::Proof;
use crate::counts::Counts;

/// The turns in a line.
const LENGTH: usize = 6;
/// What a ball and a point add to a turn's appeal. Chance adds up to 255.
const BALL: i64 = 30;
const POINT: i64 = 200;
/// Double pushes are slow to find, so a seat chooses among the first few.
const DOUBLE_PUSHES: u32 = 6;

#[inline(always)]
pub fn play_on(state: &BallsState, odds: &Odds, rng: &mut Rng) -> Shares {
    let game = state.game();
    let mut trays: [_; MAX_PLAYERS] = from_fn(|seat| Counts::new(state.tray(seat)));
    if state.is_over() {
        return ending(game, &trays);
    }
    let (mut turn, mut mover) = (state.turn(), state.to_move());
    with_board!(game.size(), state.planes(), |board| {
        let mut board = board;
        for _ in 0..LENGTH {
            let Some(pushed) = choose(board, trays[mover].leftovers(), rng) else {
                return ending(game, &trays);
            };
            trays[mover] = trays[mover].plus(Counts::on(&pushed, pushed.touching()));
            board = pushed.without(pushed.touching());
            turn = game.seat_after(turn);
            mover = turn;
        }
        let left = Counts::on(&board, board.balls());
        odds.shares(&trays, left.alive(left), turn)
    })
}

/// The board after the mover's turn, before it collects.
#[inline(always)]
fn choose<W: Word, const N: usize>(
    board: Board<W, N>,
    leftovers: Counts,
    rng: &mut Rng,
) -> Option<Board<W, N>> {
    let mut choice = Choice { best: board, top: 0, offers: 0, leftovers, chance: rng.next_u64() };
    let (pushes, packed) = (board.pushes(), board.packed_each_way());
    for push in Members(pushes.collecting.into()) {
        choice.offer(after(board, &packed, push));
    }
    if pushes.collecting == 0 {
        let start = rng.below(4 * N);
        for first in Members(pushes.moving.rotate_right(start as u32).into()) {
            let board = after(board, &packed, (first + start) % 64);
            let packed = board.packed_each_way();
            for push in Members(board.pushes().collecting.into()) {
                choice.offer(after(board, &packed, push));
            }
            if choice.offers >= DOUBLE_PUSHES {
                break;
            }
        }
    }
    (choice.offers > 0).then_some(choice.best)
}

/// The most appealing of the turns offered so far.
struct Choice<W, const N: usize> {
    best: Board<W, N>,
    top: i64,
    offers: u32,
    leftovers: Counts,
    chance: u64,
}

impl<W: Word, const N: usize> Choice<W, N> {
    #[inline(always)]
    fn offer(&mut self, pushed: Board<W, N>) {
        let taken = Counts::on(&pushed, pushed.touching());
        let points = self.leftovers.plus(taken).triples().total();
        let chance = self.chance.rotate_right(7 * self.offers) as u8;
        let appeal = BALL * taken.total() + POINT * points + i64::from(chance) + 1;
        if appeal > self.top {
            (self.best, self.top) = (pushed, appeal);
        }
        self.offers += 1;
    }
}

/// `packed` is `board` packed each way.
#[inline(always)]
fn after<W: Word, const N: usize>(
    board: Board<W, N>,
    packed: &[Board<W, N>; 4],
    push: usize,
) -> Board<W, N> {
    board.with_cells_of(packed[push / N % 4], W::narrow(Board::<W, N>::LINES[push]))
}

#[inline(always)]
fn ending(game: Balls, trays: &[Counts; MAX_PLAYERS]) -> Shares {
    let points = trays.map(|tray| tray.triples().total() as u16);
    let balls = trays.map(|tray| tray.total() as u16);
    Proof::of_winners(game.decide(points, balls).winners).shares
}
