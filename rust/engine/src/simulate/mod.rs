//! Playing a range of a seed's games to their ends.
//!
//! Game `i` depends only on the start, the bots, the seed and `i`, so any split of a range, over
//! threads or machines, gives the same games.

mod columns;
mod totals;

use std::ops::Range;

use rules::random::{Coins, Purpose, Rng};
use rules::{Action, Game, MAX_PLAYERS, State};

pub use columns::Columns;
pub use kernels::Start;
pub use totals::Totals;

use crate::bots::{Bot, Playable};
use crate::control::{Control, share_out};
use crate::kernel::{Kernel, MAX_LANES, RandomGames};

/// Random games in one task: a millisecond or so, and whole blocks of every kernel.
const RANDOM_TASK: u64 = 16 * MAX_LANES as u64;

/// Which games to play, and where to keep their rows, if anywhere.
pub struct Run<'a, G: Game> {
    pub start: Start<G>,
    pub seed: u64,
    pub games: Range<u64>,
    pub columns: Option<Columns<'a>>,
}

impl<'a, G: Game> Run<'a, G> {
    /// Cuts the run at the multiples of `size`, until it is stopped.
    fn tasks(mut self, size: u64, control: &Control) -> impl Iterator<Item = Self> + Send {
        let numbers = self.games.start / size..self.games.end.div_ceil(size);
        numbers.take_while(|_| !control.is_stopped()).map(move |number| {
            let games = self.games.start..self.games.end.min((number + 1) * size);
            self.games.start = games.end;
            let rows = (games.end - games.start) as usize;
            let columns = self.columns.as_mut().map(|columns| columns.take(rows));
            Self { start: self.start, seed: self.seed, games, columns }
        })
    }

    fn share_out(
        self,
        task_size: u64,
        threads: usize,
        control: &Control,
        play: impl Fn(Self, &mut Totals) + Sync,
    ) -> Totals {
        let work = |totals: &mut Totals, task: Self| {
            let count = task.games.end - task.games.start;
            play(task, totals);
            control.advance(count);
        };
        share_out(threads, self.tasks(task_size, control), Totals::default, work).into_iter().sum()
    }

    /// Plays the games one by one. `players(i)` gives the function that chooses game `i`'s
    /// actions, which must be legal.
    pub fn play<E, P: FnMut(&G::State) -> Result<Action, E>>(
        mut self,
        totals: &mut Totals,
        mut players: impl FnMut(u64) -> Result<P, E>,
    ) -> Result<(), E> {
        let mut actions = Vec::with_capacity(self.start.game().max_length());
        for index in self.games {
            let mut state = self.start.state(&mut Coins::new(self.seed, index));
            let mut choose = players(index)?;
            actions.clear();
            while !state.is_over() {
                let action = choose(&state)?;
                actions.push(action);
                state = state.after(action);
            }
            let (outcomes, lengths) = ([state.judge()], [actions.len() as u8]);
            totals.add(&outcomes, &lengths, self.start.game().players());
            if let Some(columns) = &mut self.columns {
                columns.take(1).fill(&outcomes, &lengths, &actions);
            }
        }
        Ok(())
    }
}

impl<G: Playable> Run<'_, G> {
    /// Plays the games with a built-in bot in each seat, whose random numbers come from `bot_seed`.
    pub fn with_bots(
        self,
        bots: &[Bot],
        bot_seed: u64,
        kernel: Kernel,
        threads: usize,
        control: &Control,
    ) -> Totals {
        let task_size = ((self.games.end - self.games.start) / (64 * threads as u64)).clamp(1, 64);
        self.share_out(task_size, threads, control, |task, totals| {
            // The only failure is being stopped, and the caller knows of that.
            let _ = task.play(totals, |index| {
                let mut rngs: [Rng; MAX_PLAYERS] =
                    std::array::from_fn(|seat| Rng::new(bot_seed, index, Purpose::Seat(seat)));
                Ok(move |state: &G::State| {
                    let seat = state.to_move();
                    let action = bots[seat].choose::<G>(state, &mut rngs[seat], kernel, control);
                    action.filter(|_| !control.is_stopped()).ok_or(())
                })
            });
        })
    }
}

impl<G: RandomGames> Run<'_, G> {
    /// Plays uniformly random games on a kernel. [`crate::kernel::plain_game`] replays any of them.
    pub fn at_random(self, kernel: Kernel, threads: usize, control: &Control) -> Totals {
        let players = self.start.game().players();
        self.share_out(RANDOM_TASK, threads, control, |mut task, totals| {
            kernel.play(&task.start, task.seed, task.games, &mut |outcomes, lengths| {
                totals.add(outcomes, lengths, players);
                if let Some(columns) = &mut task.columns {
                    columns.take(outcomes.len()).fill(outcomes, lengths, &[]);
                }
            });
        })
    }
}
