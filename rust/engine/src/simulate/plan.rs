//! Who plays a simulation's games, and from where.

use std::ops::Range;

use arrayvec::ArrayVec;
use rules::random::{Coins, Purpose, Rng};
use rules::{MAX_PLAYERS, State};

use super::Start;
use super::in_play::InPlay;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::runtime::Control;
use crate::search::{Bot, Greedy, Playable, Turn};

/// The number of games whose moves are interleaved, so that the processor can overlap their work.
const INTERLEAVED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    BuiltIn(Bot),
    /// Asked through the caller, about one game at a time.
    Single,
    /// Asked through the caller, about at most this many games at once.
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

    /// Plays on in each game until it ends, another kind of player is to move, or `control` stops it.
    pub(super) fn play_built_in(&self, games: &mut [InPlay<G::State>], control: &Control) {
        let mut memories = ArrayVec::<_, INTERLEAVED>::new();
        memories.extend(games.iter().take(INTERLEAVED).map(|_| G::Greedy::default()));
        on_kernel!(self.kernel, _simd => for games in games.chunks_mut(INTERLEAVED) {
            while !control.is_stopped() && self.step(games, &mut memories, control) {}
        });
    }

    /// One move in each game where a built-in bot has one. Returns whether there was any.
    #[inline(always)]
    fn step(
        &self,
        games: &mut [InPlay<G::State>],
        memories: &mut [G::Greedy],
        control: &Control,
    ) -> bool {
        let (mut actions, mut places) = ([None; INTERLEAVED], [0; INTERLEAVED]);
        let mut turns = ArrayVec::<_, INTERLEAVED>::new();
        for (place, (game, memory)) in games.iter_mut().zip(memories).enumerate() {
            let Some(bot) = self.built_in_mover(game) else { continue };
            let (state, rng) = (&game.state, &mut game.rngs[game.state.to_move()]);
            if matches!(bot, Bot::Greedy) {
                places[turns.len()] = place;
                turns.push(Turn { memory, state, random: rng.next_u64(), action: 0 });
            } else {
                let action = bot.choose_again::<G>(memory, state, rng, self.kernel, control);
                actions[place] = action.filter(|_| !control.is_stopped());
            }
        }
        G::Greedy::choose(&mut turns, self.kernel);
        for (turn, place) in turns.iter().zip(places) {
            actions[place] = Some(turn.action);
        }
        drop(turns);
        for (game, action) in games.iter_mut().zip(actions) {
            if let Some(action) = action {
                game.play(action);
            }
        }
        actions.iter().any(Option::is_some)
    }
}
