//! One uniformly random game at a time, for a search that cannot use a whole vector of them.

use std::hint::select_unpredictable;

use rules::bits::Members;
use rules::random::{Rng, mix};
use rules::tonga::{MAX_SIZE, Tonga, TongaState};
use rules::{Game, State};

pub trait Playout<G: Game> {
    fn new(game: G) -> Self;

    /// The last state of a random game from `state`.
    fn finish(&mut self, state: &G::State, rng: &mut Rng) -> G::State;

    /// The same as `state.judge().winners`.
    #[inline(always)]
    fn winners(state: &G::State) -> u8 {
        state.judge().winners
    }
}

pub struct ByTheRules;

impl<G: Game> Playout<G> for ByTheRules {
    fn new(_: G) -> Self {
        Self
    }

    #[inline(always)]
    fn finish(&mut self, state: &G::State, rng: &mut Rng) -> G::State {
        let mut state = *state;
        while let Some(action) = state.random_action(rng) {
            state = state.after(action);
        }
        state
    }
}

/// Two cells that touch.
type Pair = [u8; 2];

/// East, south, south-east and south-west: each pair lies in exactly one of these directions.
const FORWARDS: [usize; 4] = [1, 2, 5, 6];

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

/// The last of them still has 37 bits to pick from.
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

/// Never counts the legal moves. It draws from a list that holds them all, and skips a pair that
/// is no longer free, which leaves each free pair equally likely. The colours are tossed last.
pub struct TongaPlayout {
    /// The `count` pairs of the empty board.
    all: [Pair; PAIRS],
    count: usize,
    free: [Pair; PAIRS],
    played: [Pair; PAIRS],
}

impl TongaPlayout {
    /// Lists the pairs among the `empty` cells, and returns their number.
    #[inline(always)]
    fn list(game: Tonga, empty: u128, pairs: &mut [Pair; PAIRS]) -> usize {
        let (geometry, mut count) = (game.geometry(), 0);
        for &direction in &FORWARDS[..game.directions() / 2] {
            let (cells, offset) =
                (empty & geometry.facing(empty, direction), geometry.offsets[direction] as u8);
            for cell in Members(cells) {
                pairs[count % PAIRS] = [cell as u8, cell as u8 + offset];
                count += 1;
            }
        }
        count
    }
}

impl Playout<Tonga> for TongaPlayout {
    fn new(game: Tonga) -> Self {
        let mut all = [[0; 2]; PAIRS];
        let count = Self::list(game, game.geometry().all, &mut all);
        Self { all, count, free: all, played: all }
    }

    #[inline(always)]
    fn finish(&mut self, state: &TongaState, rng: &mut Rng) -> TongaState {
        let game = state.game();
        let stones = state.stones(0) | state.stones(1);
        let (mut taken, mut moves) = ([stones as u64, (stones >> 64) as u64], 0);
        let whole = |[low, high]: [u64; 2]| u128::from(high) << 64 | u128::from(low);
        // A branch here would be a coin toss for the processor, and a `u128` would get one.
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
        let draws = (2 * state.empty().count_ones() as usize).saturating_sub(game.num_cells());
        for _ in 0..draws / DRAWS_PER_WORD {
            let mut fraction = words.next();
            for _ in 0..DRAWS_PER_WORD {
                offer(self.all[draw(&mut fraction, self.count) % PAIRS], &mut taken);
            }
        }
        let count = Self::list(game, game.geometry().all & !whole(taken), &mut self.free);
        for last in (0..count).rev() {
            let drawn = draw(&mut words.next(), last + 1) % PAIRS;
            offer(self.free[drawn], &mut taken);
            self.free[drawn] = self.free[last % PAIRS];
        }

        let (mut white, mut coins) = (state.stones(0), words.next());
        for pair in &self.played[..moves] {
            let cell = usize::from(pair[coins as usize & 1]);
            white |= whole([BITS[0][cell], BITS[1][cell]]);
            coins >>= 1;
        }
        TongaState::new(game, [white, whole(taken) ^ white])
    }

    #[inline(always)]
    fn winners(state: &TongaState) -> u8 {
        match [quick_score(state, 0), quick_score(state, 1)] {
            [Some(white), Some(black)] if white != black => 1 + u8::from(black > white),
            _ => state.judge().winners,
        }
    }
}

/// The seat's score, unless an island of one or two stones counts. Every larger one has a stone
/// with two neighbours, and skipping the others saves half of the work.
#[inline(always)]
fn quick_score(state: &TongaState, seat: usize) -> Option<u16> {
    let (game, stones) = (state.game(), state.stones(seat));
    let geometry = game.geometry();
    let facing = |direction| geometry.facing(stones, direction);
    let (north, east, south, west) = (facing(0), facing(1), facing(2), facing(3));
    let mut seeds = stones & (north & south | east & west | (north | south) & (east | west));
    let grow = |island: u128| island | (geometry.beside(island) & stones);
    let [mut first, mut second, mut third] = [0; 3];
    while seeds != 0 {
        let mut island = grow(seeds & seeds.wrapping_neg());
        loop {
            let before = grow(grow(island));
            island = grow(before);
            if island == before {
                break;
            }
        }
        seeds &= !island;
        let size = island.count_ones() as u8;
        third = third.max(second.min(size));
        second = second.max(first.min(size));
        first = first.max(size);
    }
    let sizes = [first, second, third];
    (sizes[game.islands() - 1] > 0).then(|| game.score(&sizes))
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
            let (start, mut expected) = (TongaState::new(game, stones), HashMap::new());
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
    fn games_end_and_are_judged_as_the_rules_say() {
        let mut rng = Rng::new(2, 0, Purpose::Search);
        for _ in 0..30_000 {
            let (scoring, ties) = (Scoring::ALL[rng.below(3)], Ties::ALL[rng.below(3)]);
            let (size, diagonal, islands) = (3 + rng.below(9), rng.below(2) == 0, 1 + rng.below(3));
            let game = Tonga::new(size, diagonal, islands, scoring, ties).unwrap();
            let mut start = TongaState::new(game, [0, 0]);
            for _ in 0..rng.below(game.max_length()) {
                start = start.random_action(&mut rng).map_or(start, |action| start.after(action));
            }
            let end = TongaPlayout::new(game).finish(&start, &mut rng);
            assert!(end.is_over() && (0..2).all(|s| start.stones(s) & !end.stones(s) == 0));
            assert_eq!(TongaPlayout::winners(&end), end.judge().winners, "{end:?}");
        }
    }
}
