use std::collections::HashMap;
use std::time::Instant;

use rules::balls::Balls;
use rules::random::{Coins, Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga};
use rules::{Game, State};

use super::table::{HashTable, Key, mix};
use super::{Solvable, Solver};
use crate::runtime::{Budget, Control, Meter};

fn budget(control: &Control, memory: usize) -> Budget<'_> {
    Budget { control, deadline: None, work: None, memory }
}

/// The value for the mover.
fn minimax<S: State>(state: S, known: &mut HashMap<S, i8>) -> i8 {
    if let Some(&value) = known.get(&state) {
        return value;
    }
    let children = state.actions().map(|action| state.after(action));
    let sign = |child: S| if child.to_move() == state.to_move() { 1 } else { -1 };
    let best = children.map(|child| sign(child) * minimax(child, known)).max();
    let value = best.unwrap_or_else(|| state.judge().return_of(state.to_move(), 2) as i8);
    known.insert(state, value);
    value
}

/// Asks one solver about every position that follows a random game's first that `is_late`.
fn check<G: Solvable>(
    solver: &mut Solver<G>,
    game: G,
    seed: u64,
    is_late: impl Fn(&G::State) -> bool,
) {
    let mut rng = Rng::new(seed, 0, Purpose::Search);
    let mut state = game.start(&mut Coins::new(seed, 0));
    while !is_late(&state)
        && let Some(action) = state.random_action(&mut rng)
    {
        state = state.after(action);
    }
    let mut known = HashMap::new();
    let value = minimax(state, &mut known);
    let (found, line) = solver.line(&state).unwrap();
    let end = line.into_iter().fold(state, |state, action| state.play(action).unwrap());
    assert_eq!(
        (found, end.outcome().unwrap().return_of(state.to_move(), 2)),
        (value, value.into())
    );
    for (state, value) in known {
        assert_eq!(solver.value(&state), Some(value), "{state:?}");
    }
}

#[test]
fn balls_agrees_with_minimax() {
    let control = Control::default();
    let mut solver = Solver::new(budget(&control, 1 << 18));
    for (size, colors) in [(5, 4), (5, 6), (7, 4), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)] {
        for seed in 0..3 {
            let claims = seed == 0;
            let game = Balls::new(2, size, Some(colors), claims).unwrap();
            let balls = if claims { 10 } else { 13 } - if size == 9 { 2 } else { 0 };
            check(&mut solver, game, seed, |state| state.planes()[0].count_ones() <= balls);
        }
    }
}

#[test]
fn tonga_agrees_with_minimax() {
    let control = Control::default();
    let mut solver = Solver::new(budget(&control, 1 << 18));
    for seed in 0..108 {
        let (scoring, ties) = (Scoring::ALL[seed % 3], Ties::ALL[seed / 3 % 3]);
        let game = Tonga::new(3 + seed / 12, seed % 2 == 0, 1 + seed / 9 % 3, scoring, ties);
        check(&mut solver, game.unwrap(), seed as u64, |state| state.count_actions() <= 20);
    }
}

#[test]
fn a_node_limit_stops_at_the_same_node_and_spoils_no_value() {
    let control = Control::default();
    let state = Balls::new(2, 5, None, false).unwrap().start(&mut Coins::new(1, 0));
    let run = |nodes, memory| {
        let mut solver = Solver::<Balls>::new(Budget { work: nodes, ..budget(&control, memory) });
        (solver.value(&state), solver.nodes())
    };
    let (value, nodes) = run(None, 1 << 20);
    assert_eq!(run(Some(nodes), 1 << 20), (value, nodes));
    assert_eq!(run(Some(nodes - 1), 1 << 20), (None, nodes - 1));
    assert_eq!(run(None, 0).0, value);
}

#[test]
fn a_deadline_and_a_stop_end_the_search() {
    let (control, state) = (Control::default(), Tonga::default().start(&mut Coins::new(1, 0)));
    let late = Budget { deadline: Some(Instant::now()), ..budget(&control, 1 << 20) };
    assert_eq!(Solver::<Tonga>::new(late).best(&state), None);
    control.stop();
    assert_eq!(Solver::<Tonga>::new(budget(&control, 1 << 20)).value(&state), None);
}

/// A number whose hash keeps only the bits of `MASK`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Number<const MASK: u64>(u64);

impl<const MASK: u64> Key for Number<MASK> {
    fn hash(&self) -> u64 {
        mix(mix(self.0, 0), 0) & MASK
    }
}

/// Stores 100,000 values, checks that none comes back wrong, and counts those that come back.
fn kept<const MASK: u64>(bytes: usize) -> usize {
    let control = Control::default();
    let (mut table, mut meter) = (HashTable::new(bytes), Meter::new(budget(&control, bytes)));
    for number in 0..100_000 {
        table.put(Number::<MASK>(number), number + 1, 1, &mut meter);
    }
    let found = (0..200_000).filter_map(|number| Some((number, table.get(&Number(number))?)));
    found.inspect(|(number, value)| assert_eq!(*value, number + 1)).count()
}

#[test]
fn colliding_keys_never_share_a_value() {
    assert_eq!(kept::<0>(1 << 30), 2);
}

#[test]
fn a_table_keeps_most_values_as_it_grows_and_stops_at_its_cap() {
    assert!(kept::<{ u64::MAX }>(1 << 30) > 75_000);
    assert!((3_000..100_000 / 24).contains(&kept::<{ u64::MAX }>(100_000)));
}
