//! The dynamic komi of Balls.
//!
//! The network gives chances of the win, and so cannot tell moves apart once the result is settled.
//! From then on, the mover plays the game in which no seat has a head start or a triple yet.

use std::array::from_fn;

use rules::balls::{Balls, BallsState};
use rules::{Game, MAX_PLAYERS, State};

use super::line::Trays;
use crate::balls::counts::Counts;
use crate::search::Expertise;

/// A lead in points settles the result if it is this large, plus some for each ball that a seat may
/// still expect to collect.
const SETTLED_LEAD: f32 = 1.5;
const LEAD_PER_BALL: f32 = 0.05;
/// With more than two seats it takes this much more, since it matters which rival gains.
const LEAD_AMONG_MORE: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Komi {
    /// The rules as the search sees them.
    pub game: Balls,
    /// The balls that it leaves out of each tray, if it levels the scores.
    triples: Option<Trays>,
}

impl Komi {
    pub fn none(game: Balls) -> Self {
        Self { game, triples: None }
    }

    #[inline]
    pub fn at(root: &BallsState) -> Self {
        let (game, trays) = (root.game(), Counts::of_trays(root));
        let balls = Balls::cells_in_play(root) as f32 / game.players() as f32;
        let among_more = if game.players() > 2 { LEAD_AMONG_MORE } else { 0.0 };
        let settled = SETTLED_LEAD + among_more + LEAD_PER_BALL * balls;
        if super::leads(game, &trays)[root.to_move()].abs() < settled {
            return Self::none(game);
        }
        let game = game.with_head_start(&[0; MAX_PLAYERS][..game.players()]);
        let triples = trays.map(|tray| tray.minus(tray.leftovers()));
        Self { game: game.expect("each seat has a number"), triples: Some(triples) }
    }

    #[inline(always)]
    pub fn is_set(&self) -> bool {
        self.triples.is_some()
    }

    /// The trays as the search sees them, in the root or a later state.
    #[inline(always)]
    pub fn trays(&self, state: &BallsState) -> Trays {
        let (trays, triples) = (Counts::of_trays(state), self.triples.unwrap_or_default());
        from_fn(|seat| trays[seat].minus(triples[seat]))
    }

    /// The inverse of [`Self::trays`].
    #[inline(always)]
    pub fn true_trays(&self, seen: Trays) -> Trays {
        let triples = self.triples.unwrap_or_default();
        from_fn(|seat| seen[seat].plus(triples[seat]))
    }
}
