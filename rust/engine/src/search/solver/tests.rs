use std::collections::HashMap;
use std::time::Instant;

use rules::balls::{Balls, BallsState};
use rules::random::{Coins, Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga, TongaState};
use rules::{Action, Cells, Game, State};

use super::table::{HashTable, Key, mix};
use super::{Aim, Solvable, Solver};
use crate::runtime::{Budget, Control, Meter};

fn budget(control: &Control, memory: usize) -> Budget<'_> {
    Budget { control, deadline: None, work: None, memory }
}

/// The mover's final lead in points, and its value. They compare as a player would rank them.
type Ending = (i32, i8);

fn ending(end: &impl State, seat: usize) -> Ending {
    let scores = end.scores().map(i32::from);
    (scores[seat] - scores[1 - seat], end.judge().return_of(seat, 2) as i8)
}

fn minimax<S: State>(state: S, known: &mut HashMap<S, Ending>) -> Ending {
    if let Some(&found) = known.get(&state) {
        return found;
    }
    let best = state.actions().map(|action| minimax_after(state, action, known)).max();
    let found = best.unwrap_or_else(|| ending(&state, state.to_move()));
    known.insert(state, found);
    found
}

fn minimax_after<S: State>(state: S, action: Action, known: &mut HashMap<S, Ending>) -> Ending {
    let next = state.after(action);
    let (lead, value) = minimax(next, known);
    if next.to_move() == state.to_move() { (lead, value) } else { (-lead, -value) }
}

/// A random game's first position that `is_late`.
fn late<G: Game>(game: G, seed: u64, is_late: impl Fn(&G::State) -> bool) -> G::State {
    let mut rng = Rng::new(seed, 0, Purpose::Search);
    let mut state = game.start(&mut Coins::new(seed, 0));
    while !is_late(&state)
        && let Some(action) = state.random_action(&mut rng)
    {
        state = state.after(action);
    }
    state
}

fn balls_left(state: &BallsState) -> u32 {
    state.planes()[0].count_ones()
}

/// Asks one solver for the lines from `start`, and about every position that follows it.
fn check<G: Solvable>(solver: &mut Solver<G>, start: G::State) {
    let mut known = HashMap::new();
    let (lead, value) = minimax(start, &mut known);
    for aim in [Aim::Value, Aim::Margin] {
        let found = solver.solve(&start, aim, usize::MAX).unwrap();
        assert_eq!((found.value, found.margin), (value, (aim == Aim::Margin).then_some(lead)));
        let mut now = start;
        for action in found.line {
            let (kept, best) = (minimax_after(now, action, &mut known), known[&now]);
            assert!(kept == best || aim == Aim::Value && kept.1 == best.1, "{now:?}");
            now = now.play(action).unwrap();
        }
        assert!(now.is_over());
    }
    for (state, (lead, value)) in known {
        assert_eq!(solver.value(&state), Some(value), "{state:?}");
        let found = solver.solve(&state, Aim::Margin, 1).unwrap();
        assert_eq!((found.margin, found.value), (Some(lead), value), "{state:?}");
    }
    let most = lead + i32::from(value);
    for target in [-1_000_000, most - 1, most, most + 1, most + 2, 1_000_000] {
        if !start.is_over() {
            assert_eq!(solver.secure(&start, target).unwrap().is_some(), target <= most);
        }
    }
}

const HEAD_STARTS: [[usize; 2]; 5] = [[0, 0], [0, 1], [0, 0], [2, 0], [0, 100]];

#[test]
fn balls_agrees_with_minimax() {
    let control = Control::default();
    let mut solver = Solver::<Balls>::new(budget(&control, 1 << 18));
    let boards = [(5, 4), (5, 6), (7, 4), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)];
    for case in 0..24 {
        let ((size, colors), seed) = (boards[case / 3], case as u64 % 3);
        let claims = seed == 0;
        let game = Balls::new(2, size, Some(colors), claims).unwrap();
        let game = game.with_head_start(&HEAD_STARTS[case % 5]).unwrap();
        let balls = if claims { 10 } else { 13 } - if size == 9 { 2 } else { 0 };
        check(&mut solver, late(game, seed, |state| balls_left(state) <= balls));
    }
}

/// Whether the mover can end with three times its lead, plus its value, at `least` or more. This
/// reaches positions that have too many lines for [`minimax`].
fn reaches<S: State>(state: S, least: i32, known: &mut HashMap<(S, i32), bool>) -> bool {
    if state.is_over() {
        let (lead, value) = ending(&state, state.to_move());
        return 3 * lead + i32::from(value) >= least;
    } else if let Some(&found) = known.get(&(state, least)) {
        return found;
    }
    let found = state.actions().map(|action| state.after(action)).any(|next| {
        let is_same_mover = next.to_move() == state.to_move();
        if is_same_mover { reaches(next, least, known) } else { !reaches(next, 1 - least, known) }
    });
    known.insert((state, least), found);
    found
}

#[test]
fn balls_has_the_right_margins_where_children_are_looked_up() {
    let control = Control::default();
    let mut solver = Solver::<Balls>::new(budget(&control, 1 << 22));
    for seed in 0..16 {
        let game = Balls::new(2, 5, Some(if seed < 8 { 4 } else { 6 }), seed % 4 == 0).unwrap();
        let (deal, mut known) = (game.start(&mut Coins::new(seed, 0)), HashMap::new());
        for state in deal.actions().map(|action| deal.after(action)).chain([deal]) {
            let found = solver.solve(&state, Aim::Margin, 1).unwrap();
            let most = 3 * found.margin.unwrap() + i32::from(found.value);
            let answers = [most, most + 1].map(|least| reaches(state, least, &mut known));
            assert_eq!(answers, [true, false], "{state:?}");
        }
    }
}

#[test]
fn no_lead_in_balls_counts_as_a_point() {
    let control = Control::default();
    let mut solver = Solver::<Balls>::new(budget(&control, 1 << 18));
    for seed in 0..40 {
        let game = Balls::new(2, 9, Some(if seed < 20 { 4 } else { 8 }), false).unwrap();
        let state = late(game, seed, |state| balls_left(state) <= 8);
        // One seat has every ball that is gone, and the other may have as many points as a head start.
        let cells: Vec<_> = (0..game.num_cells()).map(|cell| state.color_at(cell)).collect();
        let gone = state.tray(0).iter().zip(state.tray(1)).map(|(a, b)| usize::from(a + b));
        let trays = [gone.collect::<Vec<_>>(), vec![0; game.colors()]];
        let points =
            trays[0].iter().map(|count| count / 3).sum::<usize>() * (seed as usize / 2 % 2);
        let game = game.with_head_start(&[0, points]).unwrap();
        let start = game.position(&cells, seed as usize % 2, Some(&trays)).unwrap();
        check(&mut solver, start);
    }
}

#[test]
fn tonga_agrees_with_minimax() {
    let control = Control::default();
    let mut solver = Solver::<Tonga>::new(budget(&control, 1 << 18));
    for seed in 0..108 {
        let (scoring, ties) = (Scoring::ALL[seed % 3], Ties::ALL[seed / 3 % 3]);
        let game = Tonga::new(3 + seed / 12, seed % 2 == 0, 1 + seed / 9 % 3, scoring, ties);
        let game = game.unwrap().with_head_start(&HEAD_STARTS[seed % 5]).unwrap();
        check(&mut solver, late(game, seed as u64, |state| state.count_actions() <= 20));
    }
}

#[test]
fn tonga_has_the_right_margins_where_the_network_orders_the_moves() {
    let control = Control::default();
    for seed in 0..30 {
        let (scoring, ties) = (Scoring::ALL[seed % 3], Ties::ALL[seed / 3 % 3]);
        let game = Tonga::new(7 + seed % 5, false, 1 + seed / 9 % 3, scoring, ties).unwrap();
        let game = game.with_head_start(&HEAD_STARTS[seed / 2 % 5]).unwrap();
        let state = late(game, seed as u64, |state| state.live_cells().len() <= 17);
        let mut solver = Solver::<Tonga>::on_threads(budget(&control, 1 << 22), 1 + seed % 2);
        let (found, mut known) = (solver.solve(&state, Aim::Margin, 1).unwrap(), HashMap::new());
        let most = 3 * found.margin.unwrap() + i32::from(found.value);
        let answers = [most, most + 1].map(|least| reaches(state, least, &mut known));
        assert_eq!(answers, [true, false], "{state:?}");
        assert!(!reaches(state.after(found.line[0]), 1 - most, &mut known), "{state:?}");
    }
}

#[test]
fn tonga_counts_the_largest_islands_that_a_board_can_hold() {
    let control = Control::default();
    let mut solver = Solver::<Tonga>::new(budget(&control, 1 << 18));
    for (scoring, stones) in Scoring::ALL.into_iter().zip([56, 57, 56]) {
        // Each colour fills the board from its own edge.
        let (white, black) = ((1 << stones) - 1, ((1 << stones) - 1) << (121 - stones));
        let game = Tonga::new(11, true, 2, scoring, Ties::NextIsland).unwrap();
        check(&mut solver, TongaState::new(game, [Cells(white), Cells(black)]));
    }
}

#[test]
fn threads_share_one_budget_of_work() {
    let control = Control::default();
    let limited = Budget { work: Some(20_000), ..budget(&control, 1 << 22) };
    let mut solver = Solver::<Tonga>::on_threads(limited, 3);
    assert_eq!(solver.value(&TongaState::start(Tonga::default())), None);
    assert!((20_000..20_200).contains(&solver.nodes()), "{}", solver.nodes());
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
