//! From the islands' sizes to each game's scores and winners.
//!
//! Each field is an array with a lane for each game, so that the compiler turns the scalar rules into
//! vector code.

use rules::Outcome;
use rules::tonga::{Scoring, Tonga};

use super::islands::Ranking;
use crate::lanes::Lanes;
use crate::number::Number;
use crate::simd::Simd;
use crate::{Block, MAX_LANES};

/// A narrow kernel fills only the front.
pub struct Endings {
    pub scores: [[u16; MAX_LANES]; 2],
    pub winners: [u8; MAX_LANES],
    depths: [u8; MAX_LANES],
    lengths: [u8; MAX_LANES],
}

impl Endings {
    #[inline(always)]
    pub fn new<S: Simd>(game: Tonga, ranking: &Ranking<S>, lengths: &Number<S, 6>) -> Self {
        let scores = [
            scores(game.scoring(), &ranking.largest[0]),
            scores(game.scoring(), &ranking.largest[1]),
        ];
        let (mut depths, mut winners) =
            (ranking.depth.bytes(), Number([ranking.white_ahead]).bytes());
        for lane in 0..Lanes::<S>::COUNT {
            let next_islands = ((2 * winners[lane]).cmp(&depths[lane].min(1)), depths[lane]);
            let outcome = game.decide([scores[0][lane], scores[1][lane]], || next_islands);
            (winners[lane], depths[lane]) = (outcome.winners, outcome.tie_break_depth);
        }
        Self { scores, winners, depths, lengths: lengths.bytes() }
    }

    #[inline(always)]
    pub fn write(&self, games: usize, block: &mut Block) {
        block.lengths = self.lengths;
        for (lane, outcome) in block.outcomes[..games].iter_mut().enumerate() {
            *outcome = Outcome {
                scores: [self.scores[0][lane], self.scores[1][lane], 0, 0],
                winners: self.winners[lane],
                tie_break_depth: self.depths[lane],
            };
        }
    }
}

#[inline(always)]
fn scores<S: Simd>(scoring: Scoring, largest: &[Number<S, 6>; 3]) -> [u16; MAX_LANES] {
    let (a, b, c) = (largest[0].bytes(), largest[1].bytes(), largest[2].bytes());
    let mut scores = [0; MAX_LANES];
    // A loop for each kind of scoring, so that none has a branch.
    for kind in Scoring::ALL {
        if kind == scoring {
            for lane in 0..Lanes::<S>::COUNT {
                scores[lane] = kind.score([a[lane], b[lane], c[lane]]);
            }
        }
    }
    scores
}
