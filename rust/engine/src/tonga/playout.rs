//! One uniformly random game at a time in Tonga.

use std::hint::select_unpredictable;

use rules::random::{Rng, mix};
use rules::tonga::{MAX_SIZE, Tonga, TongaState};
use rules::{Cells, Direction, Game, State};

use crate::search::Playout;

/// Two cells that touch.
type Pair = [u8; 2];

/// A power of two above the number of pairs, so that an index needs no check.
const PAIRS: usize = (4 * MAX_SIZE * MAX_SIZE).next_power_of_two();

/// The low and the high word of each cell's bit: a load is quicker than a shift across both.
static BITS: [[u64; 256]; 2] = {
    let (mut bits, mut cell) = ([[0; 256]; 2], 0);
    while cell < 128 {
        bits[cell / 64][cell] = 1 << (cell % 64);
        cell += 1;
    }
    bits
};

/// By size, the pairs of the empty board, with the diagonal ones last.
static EMPTY_BOARDS: [[Pair; PAIRS]; MAX_SIZE + 1] = {
    let (mut boards, mut size) = ([[[0; 2]; PAIRS]; MAX_SIZE + 1], 1);
    while size <= MAX_SIZE {
        let (side, mut count, mut tried) = (size as isize, 0, 0);
        while tried < 4 * size * size {
            let (down, right) = Direction::FORWARD[tried / (size * size)].step();
            let cell = (tried % (size * size)) as isize;
            let (row, column) = (cell / side + down, cell % side + right);
            if row < side && 0 <= column && column < side {
                boards[size][count] = [cell as u8, (row * side + column) as u8];
                count += 1;
            }
            tried += 1;
        }
        size += 1;
    }
    boards
};

/// Draws from one random word. Each uses up 9 bits, which leaves 37 for the last.
const DRAWS_PER_WORD: usize = 4;

/// SplitMix64. Its one word stays in a register, where the four of [`Rng`] would halve the speed.
struct Words(u64);

impl Words {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }
}

/// A number below `bound`. What is left of the binary fraction serves for the next draw.
#[inline(always)]
fn draw(fraction: &mut u64, bound: usize) -> usize {
    let product = u128::from(*fraction) * bound as u128;
    *fraction = product as u64;
    (product >> 64) as usize
}

/// Rejection sampling, which never counts the legal moves. It draws from a list that includes every
/// free pair, and skips those that are taken. The stones get their colours at the end.
pub struct TongaPlayout {
    /// The `count` pairs of the empty board.
    all: &'static [Pair; PAIRS],
    count: usize,
    free: [Pair; PAIRS],
    played: [Pair; PAIRS],
}

impl TongaPlayout {
    /// Lists the pairs among the `empty` cells, and returns their number.
    #[inline(always)]
    fn list(game: Tonga, empty: Cells, pairs: &mut [Pair; PAIRS]) -> usize {
        let (geometry, mut count) = (game.geometry(), 0);
        for &direction in &Direction::FORWARD[..game.directions().len() / 2] {
            let (cells, offset) =
                (empty & geometry.facing(empty, direction), geometry.offset(direction) as u8);
            for cell in cells.iter() {
                pairs[count % PAIRS] = [cell as u8, cell as u8 + offset];
                count += 1;
            }
        }
        count
    }
}

impl Playout<Tonga> for TongaPlayout {
    fn new(game: Tonga) -> Self {
        let (size, blank) = (game.size(), [[0; 2]; PAIRS]);
        let count = 2 * (size - 1) * (size + if game.diagonal() { size - 1 } else { 0 });
        Self { all: &EMPTY_BOARDS[size], count, free: blank, played: blank }
    }

    #[inline(always)]
    fn finish(&mut self, state: &TongaState, rng: &mut Rng) -> TongaState {
        let game = state.game();
        let stones = state.stones(0) | state.stones(1);
        let (mut taken, mut moves) = (stones.halves(), 0);
        // Whether a pair is free cannot be predicted, so this must not branch. With a `u128` in place
        // of two words, the compiler would.
        let mut offer = |pair: Pair, [low, high]: &mut [u64; 2]| {
            let half = |bits: &[u64; 256]| bits[usize::from(pair[0])] | bits[usize::from(pair[1])];
            let cells = (half(&BITS[0]), half(&BITS[1]));
            let is_free = *low & cells.0 | *high & cells.1 == 0;
            *low = select_unpredictable(is_free, *low | cells.0, *low);
            *high = select_unpredictable(is_free, *high | cells.1, *high);
            self.played[moves % PAIRS] = pair;
            moves += usize::from(is_free);
        };

        let mut words = Words(rng.next_u64());
        // While most cells are empty, a miss costs less than a list of the free pairs.
        let draws = (2 * state.empty().len()).saturating_sub(game.num_cells());
        for _ in 0..draws / DRAWS_PER_WORD {
            let mut fraction = words.next();
            for _ in 0..DRAWS_PER_WORD {
                offer(self.all[draw(&mut fraction, self.count) % PAIRS], &mut taken);
            }
        }
        let count =
            Self::list(game, game.geometry().all & !Cells::from_halves(taken), &mut self.free);
        for last in (0..count).rev() {
            let drawn = draw(&mut words.next(), last + 1) % PAIRS;
            offer(self.free[drawn], &mut taken);
            self.free[drawn] = self.free[last % PAIRS];
        }

        let (mut white, mut coins) = (state.stones(0), words.next());
        for pair in &self.played[..moves] {
            let cell = usize::from(pair[coins as usize & 1]);
            white |= Cells::from_halves([BITS[0][cell], BITS[1][cell]]);
            coins >>= 1;
        }
        TongaState::new(game, [white, Cells::from_halves(taken) ^ white])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rules::random::Purpose;
    use rules::tonga::{Scoring, Ties};

    use super::*;

    fn add_endings(state: TongaState, chance: f64, endings: &mut HashMap<TongaState, f64>) {
        if state.is_over() {
            *endings.entry(state).or_default() += chance;
        }
        for action in state.actions() {
            add_endings(state.after(action), chance / state.count_actions() as f64, endings);
        }
    }

    #[test]
    fn each_ending_is_as_likely_as_the_rules_make_it() {
        const GAMES: f64 = 400_000.0;
        for (diagonal, stones) in [(true, [0, 0]), (false, [0, 0]), (true, [1, 2])] {
            let game = Tonga::new(3, diagonal, 3, Scoring::Sum, Ties::Draw).unwrap();
            let (start, mut expected) = (TongaState::new(game, stones.map(Cells)), HashMap::new());
            add_endings(start, GAMES, &mut expected);
            let mut seen: HashMap<_, _> = expected.keys().map(|&end| (end, 0.0)).collect();
            let (mut playout, mut rng) = (TongaPlayout::new(game), Rng::new(1, 0, Purpose::Search));
            for _ in 0..GAMES as usize {
                *seen.get_mut(&playout.finish(&start, &mut rng)).expect("a real ending") += 1.0;
            }
            let chi: f64 = expected.iter().map(|(end, e)| (seen[end] - e).powi(2) / e).sum();
            let freedom = expected.len() as f64;
            assert!(chi < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi} for {freedom}");
        }
    }

    #[test]
    fn games_keep_their_stones_and_reach_the_end() {
        let mut rng = Rng::new(2, 0, Purpose::Search);
        for _ in 0..30_000 {
            let (scoring, ties) = (Scoring::ALL[rng.below(3)], Ties::ALL[rng.below(3)]);
            let (size, diagonal, islands) = (3 + rng.below(9), rng.below(2) == 0, 1 + rng.below(3));
            let game = Tonga::new(size, diagonal, islands, scoring, ties).unwrap();
            let mut start = TongaState::start(game);
            for _ in 0..rng.below(game.max_length()) {
                start = start.random_action(&mut rng).map_or(start, |action| start.after(action));
            }
            let end = TongaPlayout::new(game).finish(&start, &mut rng);
            assert!(end.is_over() && (0..2).all(|s| (start.stones(s) & !end.stones(s)).is_empty()));
        }
    }
}
