//! Random games of Balls.

mod deal;
mod pushes;
mod stragglers;
mod turns;

use std::ops::Range;

use rules::balls::board::{bit_of, cell_of};
use rules::balls::deal::{FRAME, framed, playable};
use rules::balls::{Balls, BallsState};
use rules::random::Coins;
use rules::{Action, Cells, Game, MAX_PLAYERS, State};

use super::{Block, Kernel, MAX_LANES, RandomGames, plain};
use crate::actions::Actions;
use crate::simd::InstructionSet;
use crate::simd::draw::{BlockCoins, Toss, lane_of_seed, tosses_of_seeds};
use crate::simd::kernel::on_circuits;
use crate::simd::lanes::Lanes;
use crate::simd::number::Number;
use crate::start::{Shares, Start};
use turns::{Turns, action_groups};

/// A cell: 0 if it is empty, or else its colour plus 1. It has `D` binary digits, which is
/// enough to leave the highest code unused.
type Ball<S, const D: usize> = Number<S, D>;

/// A block's boards, in the frame of empty cells that the deal uses.
type Boards<S, const D: usize> = [Ball<S, D>; FRAME * FRAME];

/// Runs `$body` with `$d` as the digits that a [`Ball`] needs.
macro_rules! with_digits {
    ($game:expr, $d:ident => $body:expr) => {
        if $game.colors() < 7 {
            const $d: usize = 3;
            $body
        } else {
            const $d: usize = 4;
            $body
        }
    };
}

impl RandomGames for Balls {
    fn draw(state: &BallsState, coins: &mut Coins) -> Action {
        plain::draw_balls(state, coins)
    }

    fn play_block(kernel: Kernel, start: &Start<Self>, seed: u64, first: u64, block: &mut Block) {
        on_circuits!(kernel, simd => play_block(simd, start, seed, first, block));
    }

    fn deal(&self, kernel: Kernel, seed: u64, games: Range<u64>, out: &mut Vec<BallsState>) {
        for (first, lanes) in kernel.blocks(games) {
            let bytes = on_circuits!(kernel, simd => with_digits!(self, D => {
                plane_bytes::<_, D>(*self, &mut BlockCoins::new(simd, seed, first))
            }));
            for lane in lanes {
                let again = || self.start(&mut Coins::new(seed, first + lane as u64));
                out.push(dealt(*self, &bytes, lane).unwrap_or_else(again));
            }
        }
    }

    fn deal_each(&self, kernel: Kernel, seeds: &[u64], out: &mut Vec<BallsState>) {
        let lanes = kernel.lanes();
        for seeds in seeds.chunks(lanes) {
            // A whole block takes longer than one plain deal.
            let bytes = (seeds.len() > 1).then(|| {
                on_circuits!(kernel, simd => with_digits!(self, D => {
                    let tosses = tosses_of_seeds(simd, seeds, deal::count_tosses(*self));
                    plane_bytes::<_, D>(*self, &mut &tosses[..])
                }))
            });
            for (place, &seed) in seeds.iter().enumerate() {
                let lane = lane_of_seed(place, lanes);
                let state = bytes.as_ref().and_then(|bytes| dealt(*self, bytes, lane));
                out.push(state.unwrap_or_else(|| self.start(&mut Coins::new(seed, 0))));
            }
        }
    }
}

/// The first state of one game of [`plane_bytes`], or `None` if its deal allows no move.
#[inline]
fn dealt(game: Balls, bytes: &[[[u8; MAX_LANES]; 4]], lane: usize) -> Option<BallsState> {
    let mut planes = [[0; 16]; 4];
    for (place, of_planes) in bytes.iter().enumerate() {
        for plane in 0..4 {
            planes[plane][place] = of_planes[plane][lane];
        }
    }
    playable(game, planes.map(u128::from_le_bytes))
}

#[inline(always)]
fn play_block<S: InstructionSet>(
    simd: S,
    start: &Start<Balls>,
    seed: u64,
    first: u64,
    block: &mut Block,
) {
    let game = start.game();
    let (coins, actions) = (BlockCoins::new(simd, seed, first), block.actions.as_mut());
    let turns = with_digits!(game, D => play::<S, D>(start, first, coins, actions));
    block.lengths = turns.length.bytes();
    let (mut triples, mut balls) =
        ([[0u8; MAX_LANES]; MAX_PLAYERS], [[0u8; MAX_LANES]; MAX_PLAYERS]);
    for seat in 0..game.players() {
        for held in &turns.trays[seat][..game.colors()] {
            for (lane, count) in held.bytes()[..Lanes::<S>::COUNT].iter().enumerate() {
                triples[seat][lane] += count / 3;
                balls[seat][lane] += count;
            }
        }
    }
    for lane in 0..Lanes::<S>::COUNT {
        let by_seat = |[a, b, c, d]: &[[u8; MAX_LANES]; MAX_PLAYERS]| {
            [a[lane].into(), b[lane].into(), c[lane].into(), d[lane].into()]
        };
        block.outcomes[lane] = game.decide(by_seat(&triples), by_seat(&balls));
    }
    for straggler in turns.stragglers {
        straggler.finish(game, block);
    }
    for lane in 0..Lanes::<S>::COUNT {
        // The rare deal that allows no move is dealt again, which only the plain rules do.
        if block.lengths[lane] == 0 && matches!(start, Start::Fresh(_)) {
            play_plainly(start, seed, first, lane, block);
        }
    }
}

#[cold]
fn play_plainly(start: &Start<Balls>, seed: u64, first: u64, lane: usize, block: &mut Block) {
    let (state, played) = plain::plain_game(start, seed, first + lane as u64);
    block.outcomes[lane] = played.iter().fold(state, |state, &action| state.after(action)).judge();
    block.lengths[lane] = played.len() as u8;
    if let Some(actions) = &mut block.actions {
        actions.row(lane)[..played.len()].copy_from_slice(&played);
    }
}

/// Freshly dealt boards as the bitboards of the rules: by byte, by plane and by game.
#[inline(always)]
fn plane_bytes<S: InstructionSet, const D: usize>(
    game: Balls,
    coins: &mut impl Toss<S>,
) -> Vec<[[u8; MAX_LANES]; 4]> {
    let (simd, size) = (coins.simd(), game.size());
    let mut boards = [Ball::<S, D>::zero(simd); FRAME * FRAME];
    deal::arrange(game, &mut boards, coins);
    let mut digits = vec![[Number::<S, 8>::zero(simd); 4]; (size * (size + 1)).div_ceil(8)];
    for cell in 0..game.num_cells() {
        let (mut color, bit) = (boards[framed(cell, size)], bit_of(cell, size));
        let is_ball = color.is_positive();
        color.decrement(is_ball);
        for (plane, lanes) in [is_ball, color.0[0], color.0[1], color.0[2]].into_iter().enumerate()
        {
            digits[bit / 8][plane].0[bit % 8] = lanes;
        }
    }
    let mut bytes = vec![[[0; MAX_LANES]; 4]; digits.len()];
    for (bytes, digits) in bytes.as_flattened_mut().iter_mut().zip(digits.as_flattened()) {
        *bytes = digits.bytes();
    }
    bytes
}

#[inline(always)]
fn play<S: InstructionSet, const D: usize>(
    start: &Start<Balls>,
    first: u64,
    mut coins: BlockCoins<S>,
    actions: Option<&mut Actions>,
) -> Turns<S> {
    let (simd, game) = (coins.simd(), start.game());
    let mut boards = [Ball::<S, D>::zero(simd); FRAME * FRAME];
    let mut turns = Turns::first(simd, game);
    match start {
        Start::Fresh(_) => deal::arrange(game, &mut boards, &mut coins),
        Start::From { states, repeats } => {
            let starts = Shares { states, repeats: *repeats, first };
            for (state, lanes) in starts.runs(Lanes::<S>::COUNT) {
                let games = Lanes::between(simd, lanes);
                turns.resume(state, games);
                for bit in Cells(state.planes()[0]).iter() {
                    let [_, low, middle, high] =
                        state.planes().map(|plane| (plane >> bit) as usize & 1);
                    let ball = Ball::all(simd, 1 + (low | middle << 1 | high << 2));
                    boards[framed(cell_of(bit, game.size()), game.size())].take(games, &ball);
                }
            }
        }
    }
    match game.size() {
        5 => turns.play_out::<5, { action_groups(5) }, D>(&mut boards, coins, actions),
        7 => turns.play_out::<7, { action_groups(7) }, D>(&mut boards, coins, actions),
        _ => turns.play_out::<9, { action_groups(9) }, D>(&mut boards, coins, actions),
    }
    turns
}
