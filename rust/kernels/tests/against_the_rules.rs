//! Every kernel that this processor has, against the plain rules, game for game.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use rules::balls::{Balls, Phase};
use rules::random::{Coins, Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga, TongaState};
use rules::{Cells, Game, Outcome, State, board_text};
use tonga_balls_kernels::{Kernel, MAX_LANES, Playouts, RandomGames, Start, plain_game};

fn last_state<G: RandomGames>(start: &Start<G>, seed: u64, index: u64) -> (G::State, u8) {
    let (first, actions) = plain_game(start, seed, index);
    let last = actions.iter().fold(first, |state, &action| state.play(action).unwrap());
    assert!(last.is_over() && actions.len() <= start.game().max_length());
    (last, actions.len() as u8)
}

fn compare<G: RandomGames>(start: Start<G>, seed: u64, games: Range<u64>) -> Vec<Outcome> {
    let plain: Vec<_> = games.clone().map(|index| last_state(&start, seed, index)).collect();
    for kernel in Kernel::available() {
        let mut ends = Vec::new();
        kernel.play(&start, seed, games.clone(), &mut |outcomes, lengths| {
            ends.extend(outcomes.iter().copied().zip(lengths.iter().copied()));
        });
        assert_eq!(ends.len(), plain.len());
        let mut expected = games.clone().map(|index| plain_game(&start, seed, index).1);
        kernel.actions(&start, seed, games.clone().take(600), |actions| {
            assert_eq!(actions, expected.next().unwrap(), "{} {start:?}", kernel.name());
        });
        for (index, (end, (last, length))) in ends.iter().zip(&plain).enumerate() {
            assert_eq!(*end, (last.judge(), *length), "{} {start:?} game {index}", kernel.name());
        }
    }
    plain.iter().map(|(last, _)| last.judge()).collect()
}

/// Every state of one random game, the last included.
fn states<G: RandomGames>(game: G, seed: u64) -> Vec<G::State> {
    let (first, actions) = plain_game(&Start::Fresh(game), seed, 0);
    actions.iter().fold(vec![first], |mut states, &action| {
        states.push(states[states.len() - 1].after(action));
        states
    })
}

/// Nearly half have head starts, of which some decide ties and some are the largest.
fn sometimes_ahead<G: Game>(game: G, n: usize) -> G {
    let points = [[0; 4], [1, 0, 2, 1], [0; 4], [0, 1, 1, 0], [0; 4], [100, 99, 0, 100], [0; 4]];
    game.with_head_start(&points[n % 7][..game.players()]).unwrap()
}

fn every_tonga() -> impl Iterator<Item = Tonga> {
    (0..9 * 2 * 27).map(|n| {
        let (scoring, ties) = (Scoring::ALL[n / 54 % 3], Ties::ALL[n / 162]);
        let game = Tonga::new(3 + n % 9, n / 9 % 2 == 0, 1 + n / 18 % 3, scoring, ties);
        sometimes_ahead(game.unwrap(), n)
    })
}

fn every_balls() -> impl Iterator<Item = Balls> {
    (0..3 * 3 * 5 * 2).filter_map(|n| {
        let game = Balls::new(2 + n % 3, 5 + n / 3 % 3 * 2, Some(4 + n / 9 % 5), n / 45 == 1);
        Some(sometimes_ahead(game.ok()?, n))
    })
}

#[test]
fn tonga_under_all_options() {
    for (seed, game) in (0..).zip(every_tonga()) {
        compare(Start::Fresh(game), seed, 7 * seed..7 * seed + 40);
    }
}

#[test]
fn tonga_down_to_deep_tie_breaks_and_draws() {
    let outcomes = compare(Start::Fresh(Tonga::default()), u64::MAX, 1 << 50..(1 << 50) + 20_000);
    assert!(outcomes.iter().any(|outcome| outcome.tie_break_depth >= 6));
    assert!(outcomes.iter().any(|outcome| outcome.winners == 0b11));
}

#[test]
fn tonga_from_every_point_of_a_game() {
    for (seed, game) in (0..).zip(every_tonga().step_by(29)) {
        for state in states(game, seed) {
            compare(Start::<Tonga>::at(state), seed, 60..70);
        }
    }
}

#[test]
fn island_sizes_of_any_states() {
    for (seed, game) in (0..).zip(every_tonga().take(18)) {
        let all: Vec<_> = (seed..seed + 15).flat_map(|seed| states(game, seed)).collect();
        for (kernel, count) in Kernel::available().into_iter().zip([3, 61, 7]) {
            let mut rows = vec![u8::MAX; all.len() * 2 * count];
            kernel.island_sizes(&all, count, &mut rows);
            assert!(all.iter().map(State::judge).eq(kernel.judge(&all)));
            for (at, row) in rows.chunks(count).enumerate() {
                let mut expected = all[at / 2].island_sizes(at % 2).to_vec();
                expected.resize(count, 0);
                assert_eq!(row, expected, "{} {:?}", kernel.name(), all[at / 2]);
            }
        }
    }
}

#[test]
fn tonga_with_the_most_islands_the_longest_and_the_highest_scores() {
    let mut highest = 0;
    let patterns: [fn(usize, usize) -> bool; 5] = [
        |_, column| column / 2 % 2 == 0,
        |row, column| (row + column) % 2 == 0,
        |row, column| (row + column / 3) % 2 == 0,
        |row, column| column % 2 == 0 || row == column / 2 % 2 * 10,
        |row, column| row * 11 + column < 60,
    ];
    for is_white in patterns {
        let mut stones = [0u128; 2];
        (0..121).for_each(|cell| stones[usize::from(!is_white(cell / 11, cell % 11))] |= 1 << cell);
        while stones[0].count_ones() != stones[1].count_ones() {
            let more = usize::from(stones[1].count_ones() > stones[0].count_ones());
            stones[more] &= stones[more] - 1;
        }
        for scoring in Scoring::ALL {
            let game = Tonga::new(11, true, 3, scoring, Ties::NextIsland).unwrap();
            let outcomes =
                compare(Start::<Tonga>::at(TongaState::new(game, stones.map(Cells))), 1, 0..64);
            highest = highest.max(outcomes[0].scores[0]);
        }
    }
    assert!(highest >= 1 << 12, "{highest}");
}

/// The end of one game, whose scores and winner must be those of the rules.
fn last_of(out: &Playouts, game: Tonga, index: usize) -> TongaState {
    let has = |games: &[u64; 8]| games[index / 64] >> (index % 64) & 1 == 1;
    let stones = [&out.white, &out.black]
        .map(|cells| (0..game.num_cells()).filter(|&cell| has(&cells[cell])).collect());
    let last = TongaState::new(game, stones);
    let outcome = last.judge();
    assert!(last.is_over());
    assert_eq!(out.scores.map(|scores| scores[index]), outcome.scores[..2]);
    assert_eq!(out.winners[index], outcome.winners);
    last
}

#[test]
fn playouts_report_the_boards_of_the_plain_games() {
    for (size, count) in [(4, 1), (9, 2), (9, 16), (11, 64)] {
        let game = Tonga::new(size, true, 3, Scoring::Sum, Ties::NextIsland).unwrap();
        let starts: Vec<_> = states(game, 3).into_iter().cycle().take(count).collect();
        let rng = Rng::new(5, 0, Purpose::Search);
        for kernel in Kernel::available() {
            let mut out = Playouts::default();
            kernel.playouts(&starts, &mut rng.clone(), &mut out);
            for index in 0..MAX_LANES {
                let start = Start::<Tonga>::at(starts[index * count / MAX_LANES]);
                let (last, _) = last_state(&start, rng.clone().next_u64(), index as u64);
                assert_eq!(last_of(&out, game, index), last);
            }
        }
    }
}

#[test]
fn twin_playouts_finish_their_starts_with_opposite_colours_on_every_kernel() {
    for (seed, game) in (0..).zip(every_tonga().step_by(5)) {
        let (all, rng) = (states(game, seed), Rng::new(seed, 0, Purpose::Search));
        let starts = std::array::from_fn(|at| all[(seed as usize + 7 * at) % all.len()]);
        let ends = |kernel: Kernel| -> Vec<_> {
            let mut out = Playouts::default();
            kernel.twin_playouts(&starts, &mut rng.clone(), &mut out);
            (0..MAX_LANES).map(|index| last_of(&out, game, index)).collect()
        };
        let first = ends(Kernel::available()[0]);
        assert!(Kernel::available().into_iter().all(|kernel| ends(kernel) == first));
        for (index, last) in first.iter().enumerate() {
            let (start, twin) = (starts[index / 64], first[index ^ 32]);
            for seat in 0..2 {
                let added = twin.stones(1 - seat) & start.empty();
                assert_eq!(last.stones(seat), start.stones(seat) | added);
            }
        }
    }
}

/// The exact chance of each end of a uniformly random game.
fn chances_of_ends(start: TongaState) -> HashMap<TongaState, f64> {
    let mut chances = HashMap::from([(start, 1.0)]);
    while !chances.keys().all(State::is_over) {
        for (state, chance) in std::mem::take(&mut chances) {
            let count = state.count_actions().max(1);
            for index in 0..count {
                let next = state.nth_action(index).map_or(state, |action| state.after(action));
                *chances.entry(next).or_default() += chance / count as f64;
            }
        }
    }
    chances
}

#[test]
fn each_twin_playout_is_a_uniformly_random_game() {
    const DRAWS: usize = 8_000;
    for diagonal in [true, false] {
        let game = Tonga::new(3, diagonal, 1, Scoring::Sum, Ties::Draw).unwrap();
        let starts = std::array::from_fn(|at| states(game, 1)[at % 2]);
        let (mut out, mut rng) = (Playouts::default(), Rng::new(2, 0, Purpose::Search));
        let mut counts = [0, 37, 511].map(|index| (index, HashMap::new()));
        for _ in 0..DRAWS {
            Kernel::chosen().unwrap().twin_playouts(&starts, &mut rng, &mut out);
            for (index, counts) in &mut counts {
                *counts.entry(last_of(&out, game, *index)).or_insert(0.0) += 1.0;
            }
        }
        for (index, mut counts) in counts {
            let chances = chances_of_ends(starts[index / 64]);
            let mut chi_square = 0.0;
            for (end, chance) in &chances {
                let expected = chance * DRAWS as f64;
                chi_square += (counts.remove(end).unwrap_or(0.0) - expected).powi(2) / expected;
            }
            assert!(counts.is_empty(), "no game ends in {counts:?}");
            let freedom = chances.len() as f64;
            assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square} {freedom}");
        }
    }
}

#[test]
fn balls_under_all_options() {
    for (seed, game) in (0..).zip(every_balls()) {
        compare(Start::Fresh(game), seed, 13 * seed..13 * seed + 130);
    }
    compare(Start::Fresh(Balls::default()), 1, 0..5_000);
}

#[test]
fn balls_from_every_phase() {
    let mut phases = HashSet::new();
    for (seed, game) in (0..).zip(every_balls().step_by(5)) {
        for state in states(game, seed) {
            phases.insert(state.phase());
            compare(Start::<Balls>::at(state), seed, 60..70);
        }
    }
    assert_eq!(phases, HashSet::from(Phase::ALL));
}

#[test]
fn deals_are_those_of_the_rules() {
    for game in every_balls().filter(|game| game.players() == 2 && !game.claims()) {
        let count = if game.size() == 5 && game.colors() == 6 { 5_000 } else { 100 };
        let deal = |index| board_text::write(&game.start(&mut Coins::new(9, index)));
        let plain: Vec<_> = (470..470 + count).map(deal).collect();
        for kernel in Kernel::available() {
            let mut states = Vec::new();
            kernel.starts(game, 9, 470..470 + count, &mut states);
            assert_eq!(states.iter().map(board_text::write).collect::<Vec<_>>(), plain);
        }
    }
}

#[test]
fn deals_of_many_seeds_are_those_of_the_rules() {
    for game in every_balls().filter(|game| game.players() == 2 && !game.claims()) {
        let count = if game.size() == 5 && game.colors() == 6 { 2 * MAX_LANES + 1 } else { 21 };
        let seeds: Vec<_> = (0..count as u64).map(|at| at.wrapping_mul(u64::MAX / 7)).collect();
        let plain: Vec<_> =
            seeds.iter().map(|&seed| game.start(&mut Coins::new(seed, 0))).collect();
        for kernel in Kernel::available() {
            let mut states = Vec::new();
            game.deal_each(kernel, &seeds, &mut states);
            assert_eq!(states, plain);
        }
    }
}

#[test]
fn games_from_a_list_of_starts_are_those_of_the_rules() {
    fn check<G: RandomGames>(game: G) {
        for repeats in [1, 3, 64, 700] {
            compare(Start::<G>::From { states: states(game, 3).into(), repeats }, 5, 650..1500);
        }
    }
    check(Tonga::default());
    check(Balls::new(3, 7, Some(8), true).unwrap());
    check(Balls::new(2, 9, None, false).unwrap());
}
