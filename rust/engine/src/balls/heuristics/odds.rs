//! Each seat's chance of the win: a multinomial logistic model of the trays and the balls left.

use std::array::from_fn;

use rules::balls::Balls;
use rules::{Game, MAX_PLAYERS};

use crate::balls::counts::Counts;

pub type Shares = [f32; MAX_PLAYERS];

const TERMS: usize = 8;

/// What `scripts/fit_balls.py` prints: for two, three and four players, three rows `a`, `b` and `c`.
/// A term's weight is `a·x + b·x² + c·x³`, where `x` is 1 / √(live balls + 4).
#[rustfmt::skip]
const FITTED: [[[f32; TERMS]; 3]; 3] = [
    [[4.229, 0.821, 14.436, -4.552, -3.357, 1.958, -1.377, -6.083],
     [3.596, 6.417, -89.182, 30.422, 25.201, -13.701, 12.767, 1.519],
     [-1.632, -10.351, 133.442, -55.888, -35.646, 25.308, -21.376, 16.714]],
    [[4.054, 2.238, 9.787, -3.68, -2.744, 2.007, -2.42, -5.198],
     [14.265, -3.162, -61.53, 23.092, 21.547, -13.66, 20.047, 4.871],
     [-10.69, 4.947, 81.539, -31.834, -26.759, 20.772, -27.411, 7.312]],
    [[9.695, 2.429, 11.681, -5.179, -3.747, 3.039, -2.403, -5.116],
     [-15.35, -4.201, -78.9, 39.041, 31.507, -23.348, 17.716, 9.169],
     [33.712, 7.661, 114.76, -70.479, -49.495, 43.338, -17.964, -0.516]],
];

#[derive(Clone)]
pub struct Odds {
    players: usize,
    /// For each number of live balls.
    weights: Vec<[f32; TERMS]>,
}

impl Odds {
    pub fn new(game: Balls) -> Self {
        let [first, second, third] = FITTED[game.players() - 2];
        let weights = (0..game.num_cells()).map(|live| {
            let x = 1.0 / (live as f32 + 4.0).sqrt();
            from_fn(|at| x * (first[at] + x * (second[at] + x * third[at])))
        });
        Self { players: game.players(), weights: weights.collect() }
    }

    /// `live` is what the board has of the colours that can still be collected.
    #[inline(always)]
    pub fn shares(&self, trays: &[Counts; MAX_PLAYERS], live: Counts, turn: usize) -> Shares {
        let weights = &self.weights[live.total() as usize];
        let mut logits = [f32::MIN; MAX_PLAYERS];
        for (seat, tray) in trays[..self.players].iter().enumerate() {
            let leftovers = tray.leftovers().alive(live);
            let place = if seat < turn { seat + self.players - turn } else { seat - turn };
            let terms: [i64; TERMS] = [
                tray.triples().total(),
                tray.total(),
                Counts::ONES.with(leftovers, 1).total(),
                Counts::ONES.with(leftovers, 2).total(),
                live.with(leftovers, 1).total(),
                live.with(leftovers, 2).total(),
                leftovers.plus(live).triples().total(),
                place as i64,
            ];
            logits[seat] =
                weights.iter().zip(terms).map(|(weight, term)| weight * term as f32).sum();
        }
        let top = logits.into_iter().fold(f32::MIN, f32::max);
        let odds = logits.map(|logit| libm::expf(logit - top));
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_or_the_move_raises_the_odds_at_every_stage() {
        for (players, left) in (2..=4).flat_map(|players| [2, 4, 7].map(|left| (players, left))) {
            let odds = Odds::new(Balls::new(players, 7, None, false).unwrap());
            let (mut trays, live) = ([Counts::default(); MAX_PLAYERS], Counts::new(&[left; 5]));
            let exploitation = odds.shares(&trays, live, 0);
            assert!((exploitation[..players].iter().sum::<f32>() - 1.0).abs() < 1e-5);
            assert!(exploitation[0] > exploitation[1]);
            trays[1] = Counts::new(&[0, 0, 0, 0, 0, 3]);
            assert!(odds.shares(&trays, live, 0)[1] > exploitation[1]);
        }
    }
}
