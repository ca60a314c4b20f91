//! A position as the search sees it: only what bears on the rest of the game.
//!
//! A *margin* is the mover's lead in points, times [`POINT`], plus its lead in balls. Its sign
//! says who wins, tie-break included.

use rules::balls::board::{Bitboard, Board};
use rules::balls::{BallsState, Phase};
use rules::{Game, State};

use crate::balls::counts::Counts;
use crate::search::solver::lead;

/// More than any lead in balls.
pub const POINT: i64 = 128;

/// More than any margin that play can gain.
const BEYOND: i64 = 64 * POINT;

#[derive(Clone, Copy)]
pub struct Node<W, const N: usize> {
    pub board: Board<W, N>,
    /// A bit for each push that collects.
    pub collecting: u64,
    /// The balls on the board, without any that is the last of its colour.
    pub live: Counts,
    /// The mover's and the other's balls that are in no triple yet, of the live colours.
    pub leftovers: [Counts; 2],
    /// The margin that the mover has to gain from here on.
    pub need: i64,
    pub phase: Phase,
}

impl<W: Bitboard, const N: usize> Node<W, N> {
    /// The node in which the mover needs a payoff of `target`.
    pub fn root(state: &BallsState, board: Board<W, N>, target: i32) -> Self {
        let seats = [state.to_move(), 1 - state.to_move()];
        let trays = seats.map(|seat| Counts::new(state.tray(seat)));
        let [own, other] = seats.map(|seat| {
            POINT * i64::from(state.scores()[seat]) + i64::from(state.balls_held(seat))
        });
        let left = Counts::on(&board, board.balls());
        Self {
            board,
            collecting: state.collecting(),
            live: left.alive(left),
            leftovers: trays.map(|tray| tray.leftovers().alive(left)),
            need: (least_margin(state, target) - own + other).clamp(-BEYOND, BEYOND),
            phase: state.phase(),
        }
    }

    /// The same position for the other seat, which meets its need exactly if this one does not.
    #[inline(always)]
    pub fn handed_over(self, phase: Phase) -> Self {
        let [own, other] = self.leftovers;
        Self { leftovers: [other, own], need: 1 - self.need, phase, ..self }
    }

    /// The position once the mover has collected from `pushed`, still seen from the same seat.
    /// Its `collecting` is left at 0, since most such positions are decided without it.
    #[inline(always)]
    pub fn after_collecting(&self, pushed: Board<W, N>) -> Self {
        let touching = pushed.touching();
        let (board, taken) = (pushed.without(touching), Counts::on(&pushed, touching));
        let ([own, other], left) = (self.leftovers, self.live.minus(taken));
        Self {
            board,
            collecting: 0,
            live: left.alive(left),
            leftovers: [own.plus(taken).leftovers().alive(left), other.alive(left)],
            need: self.need - margin_of(own, taken),
            phase: Phase::Turn,
        }
    }

    /// Whether the need is met even if the other seat gets every ball.
    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.need <= -margin_of(self.leftovers[1], self.live)
    }

    /// Whether the need is missed even with every ball that the mover can hope for. Unless it
    /// moves `again`, the game ends here or the other seat takes two.
    #[inline(always)]
    pub fn is_lost(&self, again: bool) -> bool {
        let [own, other] = self.leftovers;
        // The colours of which two can go, and neither cost the mover a point nor give one.
        let spare = own.plus(self.live).leftovers().0 & !(other.0 | other.0 << 1) & Counts::PAIRS.0;
        let loss = 2 * 2 + if spare == 0 { POINT } else { 0 };
        let most = margin_of(own, self.live) - if again { 0 } else { loss };
        self.need > if self.collecting != 0 { most } else { most.max(0) }
    }
}

/// The final margin from which on the mover has a payoff of at least `target`.
fn least_margin(state: &BallsState, target: i32) -> i64 {
    if matches!(target, 0 | 1) {
        return target.into();
    }
    // Only points count. Two leads in balls can differ by more than a point is worth, so the lead in
    // balls is taken from that in triples: three for each, less what the other seat has left over.
    let (game, seat, points) = (state.game(), state.to_move(), i64::from(lead(target)));
    let [own, other] = [seat, 1 - seat].map(|seat| i64::from(game.head_start().of(seat)));
    let triples = points - own + other;
    POINT * points + 3 * triples - 2 * game.colors() as i64
}

/// The margin that `balls` add to a tray with these leftovers.
#[inline(always)]
fn margin_of(leftovers: Counts, balls: Counts) -> i64 {
    POINT * leftovers.plus(balls).triples().total() + balls.total()
}
