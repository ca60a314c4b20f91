//! One likely line of play from a leaf, and each seat's chances at its end.
//!
//! A seat prefers the turns that take the most, but not always. A double push is one turn, and nobody
//! passes.

use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board, Pushes};
use rules::balls::{Balls, BallsState, Phase};
use rules::bits::members;
use rules::random::Rng;
use rules::{Game, MAX_PLAYERS, State};

use super::BallsConstants;
use super::komi::Komi;
use super::network::{Inputs, Network};
use crate::balls::counts::Counts;
use crate::search::expert::{Knowledge, Proof};

pub type Trays = [Counts; MAX_PLAYERS];

/// Each seat's share of the win, and the trays, at the end of a line. Both are under the komi.
#[inline(always)]
pub fn play_on<S: Simd, W: Bitboard, const N: usize>(
    simd: S,
    (state, mut board): (&BallsState, Board<W, N>),
    komi: &Komi,
    knowledge: &Knowledge<Balls>,
    rng: &mut Rng,
) -> ([f32; MAX_PLAYERS], Trays) {
    let (game, mut trays) = (komi.game, komi.trays(state));
    if state.is_over() {
        return (ending(game, &trays), trays);
    }
    let (mut turn, mut mover, mut pushes) = (state.turn(), state.to_move(), board.pushes_in(simd));
    // A fractional length is rounded up or down at random.
    let length = (knowledge.constants.line_length + rng.unit() as f32) as usize;
    for _ in 0..length.max(usize::from(state.phase() != Phase::Turn)) {
        let mut choice =
            Choice::new(trays[mover].leftovers(), &knowledge.constants, rng.next_u64());
        let Some(pushed) = choice.of_turns(simd, board, pushes) else {
            return (ending(game, &trays), trays);
        };
        trays[mover] = trays[mover].plus(Counts::on(&pushed, pushed.touching()));
        board = pushed.without(pushed.touching());
        (turn, pushes) = (game.seat_after(turn), board.pushes_in(simd));
        mover = turn;
    }
    let left = Counts::on(&board, board.balls());
    (chances(game, (&trays, left), turn, pushes.collecting, knowledge.network), trays)
}

/// Each seat's chance by the network, at the start of a `turn` with these `collecting` pushes.
#[inline(always)]
pub fn chances(
    game: Balls,
    (trays, left): (&Trays, Counts),
    mut turn: usize,
    collecting: u64,
    network: &Network,
) -> [f32; MAX_PLAYERS] {
    if left.alive(left).0 == 0 {
        return ending(game, trays);
    }
    let players = game.players();
    let features = Inputs::new(game, trays, turn, left, collecting.count_ones()).features();
    let (from_mover, mut shares) = (network.shares(&features, players), [0.0; _]);
    for share in &from_mover[..players] {
        (shares[turn], turn) = (*share, game.seat_after(turn));
    }
    shares
}

/// How much a seat with these leftovers wants these balls.
#[inline(always)]
pub fn appeal(leftovers: Counts, taken: Counts, constants: &BallsConstants) -> f32 {
    let held = leftovers.plus(taken);
    constants.point * held.triples().total() as f32
        + constants.ball * taken.total() as f32
        + constants.pair * ((held.leftovers().0 & Counts::PAIRS.0).count_ones() as f32)
}

/// The most appealing of the turns offered so far.
struct Choice<'a> {
    /// Its appeal as a whole number, above a byte for its first push and one for its last.
    best: i64,
    offers: u32,
    leftovers: Counts,
    constants: &'a BallsConstants,
    chance: u64,
}

impl<'a> Choice<'a> {
    #[inline(always)]
    fn new(leftovers: Counts, constants: &'a BallsConstants, chance: u64) -> Self {
        Self { best: i64::MIN, offers: 0, leftovers, constants, chance }
    }

    /// The board after the chosen turn, before it collects.
    #[inline(always)]
    fn of_turns<S: Simd, W: Bitboard, const N: usize>(
        &mut self,
        simd: S,
        mut board: Board<W, N>,
        pushes: Pushes,
    ) -> Option<Board<W, N>> {
        for push in members(pushes.collecting) {
            self.offer(board.pushed_in(simd, push), push);
        }
        if pushes.collecting == 0 {
            let start = ((self.chance >> 48) as usize * 4 * N) >> 16;
            for first in
                members(pushes.moving.rotate_right(start as u32)).map(|at| (at + start) % 64)
            {
                let board = board.pushed_in(simd, first);
                for push in members(board.pushes_in(simd).collecting) {
                    self.offer(board.pushed_in(simd, push), first << 8 | push);
                }
                if self.offers as f32 >= self.constants.doubles.max(1.0) {
                    break;
                }
            }
            board = board.pushed_in(simd, usize::from((self.best >> 8) as u8));
        }
        let pushed = board.pushed_in(simd, usize::from(self.best as u8));
        (self.offers > 0).then_some(pushed)
    }

    #[inline(always)]
    fn offer<W: Bitboard, const N: usize>(&mut self, pushed: Board<W, N>, pushes: usize) {
        let appeal = appeal(self.leftovers, Counts::on(&pushed, pushed.touching()), self.constants);
        let chance = i64::from(self.chance.rotate_right(7 * self.offers) as u8);
        self.best =
            self.best.max((i64::from((256.0 * appeal) as i32) + chance) << 16 | pushes as i64);
        self.offers += 1;
    }
}

#[inline(always)]
fn ending(game: Balls, trays: &Trays) -> [f32; MAX_PLAYERS] {
    let points = trays.map(|tray| tray.triples().total() as u16);
    let balls = trays.map(|tray| tray.total() as u16);
    Proof::of_winners(game.decide(points, balls).winners).shares
}

#[cfg(test)]
mod tests {
    use rules::random::{Coins, Purpose};

    use rules::with_board;

    use super::*;
    use crate::on_kernel;
    use crate::search::Expertise;
    use crate::search::solver::kernel;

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
                let constants = &state.game().knowledge().constants;
                let mut choice = Choice::new(Counts::default(), constants, rng.next_u64());
                let pushed =
                    on_kernel!(kernel(), simd => choice.of_turns(simd, board, board.pushes()));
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
            let mut knowledge = *state.game().knowledge();
            knowledge.constants.line_length = 2.0;
            let (shares, _) = with_board!(state.game().size(), state.planes(), |board| {
                on_kernel!(kernel(), simd => play_on(simd, (&state, board), &Komi::none(state.game()), &knowledge, &mut rng))
            });
            assert!(ends.iter().any(|end| Proof::of_winners(end.winners).shares == shares));
            checked += 1;
        }
        assert!(checked > 100);
    }
}
