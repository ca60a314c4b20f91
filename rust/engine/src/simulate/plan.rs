//! Who plays a simulation's games, and from where.

use std::ops::Range;

use rules::random::{Coins, Purpose, Rng};
use rules::{MAX_PLAYERS, State};

use super::Start;
use super::in_play::InPlay;
use crate::kernel::Kernel;
use crate::runtime::Control;
use crate::search::{Bot, Playable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    BuiltIn(Bot),
    /// Asked through the caller, about one game at a time.
    Single,
    /// Asked through the caller, about up to so many games at once.
    Batch(usize),
}

/// One way to seat the players.
pub struct Seating {
    /// The number of the player in each seat.
    pub seats: [u8; MAX_PLAYERS],
    /// Decides the bots' random numbers.
    pub bot_seed: u64,
}

/// Each deal is played in every seating in turn: with two seatings, games 0 and 1 have deal 0.
pub struct Plan<G: Playable> {
    pub start: Start<G>,
    /// Decides the deals and the openings.
    pub seed: u64,
    /// How many random actions begin each game.
    pub opening: usize,
    pub players: Vec<Player>,
    pub seatings: Vec<Seating>,
    /// Whether a study's measures are taken.
    pub is_measured: bool,
    pub kernel: Kernel,
    pub threads: usize,
}

impl<G: Playable> Plan<G> {
    pub(super) fn built_in(&self) -> impl Iterator<Item = &Bot> {
        self.players.iter().filter_map(|player| match player {
            Player::BuiltIn(bot) => Some(bot),
            _ => None,
        })
    }

    /// Appends these games, with their openings played.
    pub(super) fn begin(&self, games: Range<u64>, round: &mut Vec<InPlay<G::State>>) {
        let seatings = self.seatings.len() as u64;
        let deals = games.start / seatings..games.end.div_ceil(seatings);
        let mut states = Vec::new();
        match &self.start {
            _ if games.is_empty() => return,
            Start::Fresh(game) => self.kernel.starts(*game, self.seed, deals.clone(), &mut states),
            given => {
                let unused = &mut Coins::new(0, 0);
                states.extend(deals.clone().map(|deal| given.state(deal, unused)));
            }
        }
        for (state, deal) in states.into_iter().zip(deals) {
            let seated = self.seatings.iter().zip(deal * seatings..);
            for (seating, _) in seated.filter(|(_, index)| games.contains(index)) {
                round.push(InPlay::new(state, seating, deal, self.is_measured));
                if self.opening > 0 {
                    self.open(round.last_mut().expect("it was just begun"), deal);
                }
            }
        }
    }

    fn open(&self, game: &mut InPlay<G::State>, deal: u64) {
        let mut rng = Rng::new(self.seed, deal, Purpose::Opening);
        for _ in 0..self.opening {
            let Some(action) = game.state.random_action(&mut rng) else { return };
            game.play(action);
        }
    }

    #[inline(always)]
    pub(super) fn built_in_mover(&self, game: &InPlay<G::State>) -> Option<&Bot> {
        match &self.players[game.mover()?] {
            Player::BuiltIn(bot) => Some(bot),
            _ => None,
        }
    }

    /// Plays on until the game ends, another kind of player is to move, or `control` stops it.
    pub(super) fn play_built_in(
        &self,
        game: &mut InPlay<G::State>,
        memory: &mut G::Greedy,
        control: &Control,
    ) {
        while let Some(bot) = self.built_in_mover(game) {
            let rng = &mut game.rngs[game.state.to_move()];
            match bot.choose_again::<G>(memory, &game.state, rng, self.kernel, control) {
                Some(action) if !control.is_stopped() => game.play(action),
                _ => return,
            }
        }
    }
}
