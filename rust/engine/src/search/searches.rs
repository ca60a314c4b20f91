//! The entry points through which other crates call the searches.
//!
//! Generic code is compiled again in each crate that calls it, and the searches take long to
//! compile. These methods are not generic, so each game's searches are compiled once, here.

use rules::random::Rng;
use rules::{Action, Game};

use super::expert::{Labels, Verdict};
use super::puzzle::{NoPuzzle, Puzzle};
use super::solver::{Aim, Solution, Solutions};
use super::{Analysis, Bot};
use crate::kernel::Kernel;
use crate::runtime::{Budget, Control, Limits};

/// Each method passes its arguments on to the function of the same name. `run` has the limits and
/// the seed, and `machine` the kernel and the number of threads.
pub trait Searches: Game {
    fn choose(
        self,
        bot: &Bot,
        state: &Self::State,
        rng: &mut Rng,
        kernel: Kernel,
        control: &Control,
    ) -> Action;

    fn analyze(
        self,
        state: &Self::State,
        run: (Limits, u64),
        kernel: Kernel,
        control: &Control,
    ) -> Option<Analysis>;

    fn review(
        self,
        played: &[(Self::State, Action)],
        run: (Limits, u64),
        machine: (Kernel, usize),
        control: &Control,
    ) -> Option<Vec<Verdict>>;

    fn label(
        self,
        states: &[Self::State],
        run: (Limits, u64),
        machine: (Kernel, usize),
        control: &Control,
        out: &mut Labels,
    ) -> usize;

    fn puzzle(
        self,
        which: (u64, u8),
        kernel: Kernel,
        control: &Control,
    ) -> Result<Puzzle<Self::State>, NoPuzzle>;

    /// With a line to the end of the game.
    fn solve(
        self,
        state: &Self::State,
        budget: Budget,
        aim: Aim,
        threads: usize,
    ) -> Option<Solution>;

    fn solve_all(
        self,
        states: &[Self::State],
        each: (Limits, Aim),
        threads: usize,
        control: &Control,
        out: &mut Solutions,
    ) -> usize;
}

macro_rules! compile_searches {
    ($game:ident) => {
        mod searches {
            use rules::Action;
            use rules::random::{Purpose, Rng};
            use $crate::kernel::Kernel;
            use $crate::runtime::{Budget, Control, Limits};
            use $crate::search::expert::{self, Labels, Verdict};
            use $crate::search::puzzle::{self, NoPuzzle, Puzzle};
            use $crate::search::solver::{self, Aim, Solution, Solutions, Solver};
            use $crate::search::{Analysis, Bot, SearchConfig, Searches};

            impl Searches for super::$game {
                #[inline(never)]
                fn choose(
                    self,
                    bot: &Bot,
                    state: &Self::State,
                    rng: &mut Rng,
                    kernel: Kernel,
                    control: &Control,
                ) -> Action {
                    bot.search::<Self>(state, rng, kernel, control)
                }

                #[inline(never)]
                fn analyze(
                    self,
                    state: &Self::State,
                    (limits, seed): (Limits, u64),
                    kernel: Kernel,
                    control: &Control,
                ) -> Option<Analysis> {
                    let rng = &mut Rng::new(seed, 0, Purpose::Search);
                    expert::analyze(state, SearchConfig::usual(self, kernel), &limits, control, rng)
                }

                #[inline(never)]
                fn review(
                    self,
                    played: &[(Self::State, Action)],
                    run: (Limits, u64),
                    machine: (Kernel, usize),
                    control: &Control,
                ) -> Option<Vec<Verdict>> {
                    expert::review(self, played, run, machine, control)
                }

                #[inline(never)]
                fn label(
                    self,
                    states: &[Self::State],
                    run: (Limits, u64),
                    machine: (Kernel, usize),
                    control: &Control,
                    out: &mut Labels,
                ) -> usize {
                    expert::label(self, states, run, machine, control, out)
                }

                #[inline(never)]
                fn puzzle(
                    self,
                    which: (u64, u8),
                    kernel: Kernel,
                    control: &Control,
                ) -> Result<Puzzle<Self::State>, NoPuzzle> {
                    puzzle::puzzle(self, which, kernel, control)
                }

                #[inline(never)]
                fn solve(
                    self,
                    state: &Self::State,
                    budget: Budget,
                    aim: Aim,
                    threads: usize,
                ) -> Option<Solution> {
                    Solver::<Self>::on_threads(budget, threads).solve(state, aim, usize::MAX)
                }

                #[inline(never)]
                fn solve_all(
                    self,
                    states: &[Self::State],
                    each: (Limits, Aim),
                    threads: usize,
                    control: &Control,
                    out: &mut Solutions,
                ) -> usize {
                    solver::solve_all::<Self>(states, each, threads, control, out)
                }
            }
        }
    };
}

pub(crate) use compile_searches;
