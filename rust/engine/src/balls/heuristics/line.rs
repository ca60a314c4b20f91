//! One likely line of play from a leaf, and each seat's chances at its end.
//!
//! A seat prefers the turns that take the most, but not always. A double push is one turn, and nobody
//! passes.

use std::array::from_fn;

use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState};
use rules::bits::members;
use rules::random::Rng;
use rules::{Game, MAX_PLAYERS, State, with_board};

use super::odds::{Odds, Shares};
use crate::balls::counts::Counts;
use crate::search::expert::Proof;

/// The turns in a line.
const LENGTH: usize = 6;
/// What a ball and a point add to a turn's appeal. A random number up to 255 is added too, and the
/// turn with the most appeal is played. Tuned by matches.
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
fn choose<W: Bitboard, const N: usize>(
    board: Board<W, N>,
    leftovers: Counts,
    rng: &mut Rng,
) -> Option<Board<W, N>> {
    let mut choice = Choice { best: board, top: 0, offers: 0, leftovers, chance: rng.next_u64() };
    let (pushes, packed) = (board.pushes(), board.packed_each_way());
    for push in members(pushes.collecting) {
        choice.offer(after(board, &packed, push));
    }
    if pushes.collecting == 0 {
        let start = rng.below(4 * N);
        for first in members(pushes.moving.rotate_right(start as u32)) {
            let board = after(board, &packed, (first + start) % 64);
            let packed = board.packed_each_way();
            for push in members(board.pushes().collecting) {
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

impl<W: Bitboard, const N: usize> Choice<W, N> {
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
fn after<W: Bitboard, const N: usize>(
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

#[cfg(test)]
mod tests {
    use rules::balls::Phase;
    use rules::random::{Coins, Purpose};

    use super::*;

    /// Every state of some random games on each board.
    fn states(players: usize) -> impl Iterator<Item = BallsState> {
        (0..60).flat_map(move |seed| {
            let game = Balls::new(players, [5, 7, 9][seed as usize % 3], None, false).unwrap();
            let mut rng = Rng::new(seed, 0, Purpose::Search);
            std::iter::successors(Some(game.start(&mut Coins::new(seed, 0))), move |state| {
                Some(state.after(state.random_action(&mut rng)?))
            })
        })
    }

    fn after_turns(state: &BallsState) -> Vec<BallsState> {
        let onward = |next: BallsState| match next.phase() {
            Phase::SecondPush => after_turns(&next),
            _ => vec![next],
        };
        state.actions().map(|action| state.after(action)).flat_map(onward).collect()
    }

    #[test]
    fn a_line_takes_a_legal_turn_whenever_there_is_one() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for state in states(2) {
            let reached = with_board!(state.game().size(), state.planes(), |board| {
                let pushed = choose(board, Counts::default(), &mut rng);
                pushed.map(|pushed| pushed.without(pushed.touching()).widen())
            });
            let is_legal = after_turns(&state).iter().any(|next| Some(next.planes()) == reached);
            assert!(if state.is_over() { reached.is_none() } else { is_legal }, "{state:?}");
        }
    }

    #[test]
    fn a_line_that_ends_the_game_has_its_winners() {
        let (mut rng, mut checked) = (Rng::new(1, 0, Purpose::Search), 0);
        for state in (2..=4).flat_map(states).filter(|state| !state.is_over()) {
            let ends: Option<Vec<_>> = after_turns(&state).iter().map(State::outcome).collect();
            let Some(ends) = ends else { continue };
            let shares = play_on(&state, &Odds::new(state.game()), &mut rng);
            assert!(ends.iter().any(|end| Proof::of_winners(end.winners).shares == shares));
            checked += 1;
        }
        assert!(checked > 100);
    }
}
