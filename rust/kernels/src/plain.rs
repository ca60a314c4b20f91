//! How coin tosses become the moves of a random game, one game at a time and by the rules alone.

use rules::Direction::{East, South, SouthEast, SouthWest};
use rules::balls::BallsState;
use rules::bits::nth_member;
use rules::random::Coins;
use rules::tonga::TongaState;
use rules::{Action, Direction, Game, State};

use super::RandomGames;
use crate::Start;

/// The first state and the actions of random game `index`.
pub fn plain_game<G: RandomGames>(
    start: &Start<G>,
    seed: u64,
    index: u64,
) -> (G::State, Vec<Action>) {
    let mut coins = Coins::new(seed, index);
    let first = start.state(index, &mut coins);
    let (mut state, mut actions) = (first, Vec::new());
    while !state.is_over() {
        let action = G::draw(&state, &mut coins);
        state = state.after(action);
        actions.push(action);
    }
    (first, actions)
}

/// One draw picks a pair of empty cells, and one coin says whether its first cell gets the white
/// stone. Pairs are listed cell by cell: eastwards, southwards, south-eastwards, and then from the
/// cell to the east south-westwards, which is the other diagonal of the same square.
pub(super) fn draw_tonga(state: &TongaState, coins: &mut Coins) -> Action {
    // A pair's direction, and how far east of the listed cell it starts.
    const PAIRS: [(Direction, usize); 4] = [(East, 0), (South, 0), (SouthEast, 0), (SouthWest, 1)];
    let (game, legal) = (state.game(), state.legal_cells());
    let geometry = game.geometry();
    let (direction, first) = (0..game.num_cells())
        .flat_map(|cell| PAIRS.map(|(direction, east)| (direction, cell + east)))
        .filter(|&(direction, first)| legal[direction as usize].contains(first))
        .nth(coins.below(state.count_actions() / 2))
        .expect("each pair is two actions");
    if coins.toss() == (state.to_move() == 0) {
        geometry.action(direction, first)
    } else {
        geometry.action(direction.opposite(), first.wrapping_add_signed(geometry.offset(direction)))
    }
}

/// A draw picks among the legal actions, in order. Where a double push may begin, it picks among
/// all pushes that move instead, and an illegal one is struck off before the next draw. That is
/// just as uniform, and spares a kernel from looking two pushes ahead on every line.
pub(super) fn draw_balls(state: &BallsState, coins: &mut Coins) -> Action {
    let pushes = state.pushes();
    let may_double = state.phase() == rules::balls::Phase::Forced || pushes.collecting == 0;
    draw_among(state, if may_double { pushes.moving } else { state.legal() }, coins)
}

/// Goes on with a draw in Balls that has these `candidates` left.
pub(super) fn draw_among(state: &BallsState, mut candidates: u64, coins: &mut Coins) -> Action {
    loop {
        let index = coins.below(candidates.count_ones() as usize);
        let action = nth_member(candidates, index) as Action;
        if state.is_legal(action) {
            return action;
        }
        candidates ^= 1 << action;
    }
}
