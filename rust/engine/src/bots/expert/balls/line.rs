//! One likely line of play from a leaf, and each seat's chances at its end.
//!
//! A seat draws its turn at random, with more weight on those that raise its own odds. A double push
//! is one turn, and nobody passes. What each draw gained over the mean of its choices is luck, and is
//! taken off the result: that keeps its expected value, and removes much of its noise.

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
const LENGTH: f32 = 6.0;
/// A turn's weight is its odds, squared this many times.
const SHARPNESS: f32 = 2.0;
/// Keeps the odds of a sure win or loss finite.
const DOUBT: f32 = 0.03;
/// Double pushes are slow to find, so a seat chooses among the first few.
const DOUBLE_PUSHES: f32 = 12.0;
const LUCK: f32 = 1.0;

#[inline(always)]
pub fn play_on(state: &BallsState, odds: &Odds, rng: &mut Rng) -> Shares {
    let (game, trays) = (state.game(), from_fn(|seat| Counts::new(state.tray(seat))));
    with_board!(game.size(), state.planes(), |board| {
        let left = Counts::on(&board, board.balls());
        let (live, turn, mover) = (left.alive(left), state.turn(), state.to_move());
        Position { board, trays, live, turn, mover }.play_on(game, odds, rng)
    })
}

#[derive(Clone, Copy)]
struct Position<W, const N: usize> {
    board: Board<W, N>,
    trays: [Counts; MAX_PLAYERS],
    /// The balls on the board, without any that is the last of its colour.
    live: Counts,
    turn: usize,
    mover: usize,
}

/// A weighted draw among the turns that are offered, made as they come.
struct Draw<W, const N: usize> {
    drawn: (Position<W, N>, Shares),
    /// Of the weights, and of the shares times their weights.
    total: f32,
    sums: Shares,
    offers: usize,
}

impl<W: Word, const N: usize> Position<W, N> {
    #[inline(always)]
    fn play_on(mut self, game: Balls, odds: &Odds, rng: &mut Rng) -> Shares {
        let (mut shares, mut luck) = ([0.0; MAX_PLAYERS], [0.0; MAX_PLAYERS]);
        for _ in 0..LENGTH as usize {
            let draw = self.draw_turn(game, odds, rng);
            if draw.offers == 0 {
                shares = self.ending(game);
                break;
            }
            (self, shares) = draw.drawn;
            luck = from_fn(|seat| luck[seat] + shares[seat] - draw.sums[seat] / draw.total);
        }
        from_fn(|seat| shares[seat] - LUCK * luck[seat])
    }

    #[inline(always)]
    fn draw_turn(&self, game: Balls, odds: &Odds, rng: &mut Rng) -> Draw<W, N> {
        let none = [0.0; MAX_PLAYERS];
        let mut draw = Draw { drawn: (*self, none), total: 0.0, sums: none, offers: 0 };
        let (pushes, packed) = (self.board.pushes(), self.board.packed_each_way());
        for push in Members(pushes.collecting.into()) {
            self.offer(after(self.board, &packed, push), &mut draw, game, odds, rng);
        }
        if pushes.collecting == 0 && self.live != Counts::default() {
            let start = rng.below(4 * N);
            for first in Members(pushes.moving.rotate_right(start as u32).into()) {
                let board = after(self.board, &packed, (first + start) % 64);
                let packed = board.packed_each_way();
                for push in Members(board.pushes().collecting.into()) {
                    self.offer(after(board, &packed, push), &mut draw, game, odds, rng);
                }
                if draw.offers >= DOUBLE_PUSHES as usize {
                    break;
                }
            }
        }
        draw
    }

    /// Offers the turn that collects from `pushed`.
    #[inline(always)]
    fn offer(
        &self,
        pushed: Board<W, N>,
        draw: &mut Draw<W, N>,
        game: Balls,
        odds: &Odds,
        rng: &mut Rng,
    ) {
        let touching = pushed.touching();
        let (taken, mut trays) = (Counts::on(&pushed, touching), self.trays);
        trays[self.mover] = trays[self.mover].plus(taken);
        let (left, turn) = (self.live.minus(taken), game.seat_after(self.turn));
        let (board, live) = (pushed.without(touching), left.alive(left));
        let shares = odds.shares(&trays, live, turn);

        let own = (shares[self.mover] + DOUBT) / (1.0 - shares[self.mover] + DOUBT);
        let weight = (0..SHARPNESS as usize).fold(own, |power, _| power * power);
        draw.sums = from_fn(|seat| draw.sums[seat] + weight * shares[seat]);
        (draw.total, draw.offers) = (draw.total + weight, draw.offers + 1);
        if draw.total * (rng.next_u64() >> 40) as f32 <= weight * (1 << 24) as f32 {
            draw.drawn = (Self { board, trays, live, turn, mover: turn }, shares);
        }
    }

    #[inline(always)]
    fn ending(&self, game: Balls) -> Shares {
        let points = self.trays.map(|tray| tray.triples().total() as u16);
        let balls = self.trays.map(|tray| tray.total() as u16);
        Proof::of_winners(game.decide(points, balls).winners).shares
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
