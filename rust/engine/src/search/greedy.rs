//! The bot that looks no further than its own turn.

use rules::{Action, Game};

use crate::kernel::Kernel;

/// A move to choose, in a game that is not over.
pub struct Turn<'a, G: Game, M> {
    pub memory: &'a mut M,
    pub state: &'a G::State,
    pub random: u64,
    pub action: Action,
}

/// Finds the actions that leave the mover with the greatest lead over the best other seat, and of
/// those the ones that collect most. It counts both pushes of a double, and never passes.
///
/// It may remember earlier states of the same rules to save work, but they never change a choice.
pub trait Greedy<G: Game>: Default {
    /// Gives each turn the one of those actions, in ascending order, that its random word picks.
    /// Several games at once are quicker than one after another.
    fn choose(turns: &mut [Turn<G, Self>], kernel: Kernel);

    #[inline]
    fn choose_one(&mut self, state: &G::State, random: u64, kernel: Kernel) -> Action {
        let mut turn = [Turn { memory: self, state, random, action: 0 }];
        Self::choose(&mut turn, kernel);
        turn[0].action
    }

    /// Whether it is one of those actions.
    fn might_choose(&mut self, state: &G::State, action: Action, kernel: Kernel) -> bool;
}

#[cfg(test)]
mod tests {
    use rules::State;
    use rules::balls::{Balls, BallsState, Phase};
    use rules::random::{Coins, Purpose, Rng};
    use rules::tonga::{Scoring, Ties, Tonga};

    use super::*;
    use crate::search::Playable;

    fn lead(state: &impl State, seat: usize) -> i32 {
        let scores = state.scores().map(i32::from);
        let others = (0..state.game().players()).filter(|&other| other != seat);
        scores[seat] - others.map(|other| scores[other]).max().unwrap()
    }

    fn balls_merit(state: &BallsState, action: Action) -> Option<(i32, u16)> {
        let (next, seat) = (state.after(action), state.to_move());
        match next.phase() {
            _ if action == state.game().pass() => None,
            Phase::SecondPush => next.actions().filter_map(|push| balls_merit(&next, push)).max(),
            _ => Some((lead(&next, seat), next.balls_held(seat))),
        }
    }

    /// Goes through a game of greedy and random moves, with one memory for each kernel.
    fn check<G: Playable, M: Ord>(game: G, seed: u64, merit: impl Fn(&G::State, Action) -> M) {
        let kernels = Kernel::available().into_iter();
        let mut bots: Vec<_> = kernels.map(|kernel| (kernel, G::Greedy::default())).collect();
        let mut rng = Rng::new(seed, 0, Purpose::Search);
        for index in 0..2 {
            let mut state = game.start(&mut Coins::new(seed, index));
            while let Some(top) = state.actions().map(|action| merit(&state, action)).max() {
                let best: Vec<_> = state.actions().filter(|&a| merit(&state, a) == top).collect();
                let expected = best[rng.clone().below(best.len())];
                for (kernel, bot) in &mut bots {
                    let any = state.random_action(&mut rng.clone()).unwrap();
                    assert_eq!(bot.might_choose(&state, any, *kernel), best.contains(&any));
                    assert_eq!(
                        bot.choose_one(&state, rng.clone().next_u64(), *kernel),
                        expected,
                        "{state:?}"
                    );
                }
                let is_greedy = rng.below(4) as u64 <= seed % 4;
                let action = if is_greedy { Some(expected) } else { state.random_action(&mut rng) };
                state = state.after(action.unwrap());
            }
        }
    }

    #[test]
    fn tonga_s_choice_is_that_of_trying_every_move() {
        for case in 0..324 {
            let (size, islands) = (3 + case % 9, 1 + case / 9 % 3);
            let scoring = Scoring::ALL[case / 27 % 3];
            let game = Tonga::new(size, case / 81 % 2 == 0, islands, scoring, Ties::Draw).unwrap();
            check(game, case as u64, |state, action| lead(&state.after(action), state.to_move()));
        }
    }

    #[test]
    fn the_choice_in_balls_is_that_of_trying_every_turn() {
        let boards = [(5, 4), (5, 6), (7, 4), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)];
        for case in 0..960 {
            let (size, colors) = boards[case / 12 % boards.len()];
            let game = Balls::new(2 + case % 3, size, Some(colors), case / 96 % 2 == 0).unwrap();
            check(game, case as u64, balls_merit);
        }
    }
}
