//! A move's visible effects on the board, and how they compare with those of the other moves.

use std::cmp::Reverse;

use rules::balls::BallsState;
use rules::tonga::{TongaMove, TongaState};
use rules::{Action, AnyGame, AnyState, Cells, State};

use crate::facts::MoveFact;
use crate::position::{color_name, haul};

/// In Tonga, a merit is distinctive if at most `1 / DISTINCTIVE` of the moves score as high on it.
const DISTINCTIVE: usize = 3;

/// The most facts that a reason gives about the board.
const MAX_FACTS: usize = 2;

/// A move's score on one criterion, and the fact that states it, if it is worth mentioning.
type Merit = (i32, Option<MoveFact>);

/// The merits of each legal move, in the same order for all.
pub struct Merits {
    state: AnyState,
    moves: Vec<(Action, Vec<Merit>)>,
}

impl Merits {
    /// `second_push` may give the second half of a double push. Otherwise the push that gains most
    /// is assumed.
    pub fn of(state: &AnyState, second_push: impl Fn(Action) -> Option<Action>) -> Self {
        let merits = |action| match state {
            AnyState::Tonga(state) => tonga_merits(state, action),
            AnyState::Balls(state) => balls_merits(state, action, second_push(action)),
        };
        let moves = state.actions().into_iter().map(|action| (action, merits(action))).collect();
        Self { state: *state, moves }
    }

    /// What sets a move apart, or else what it does best. Never empty.
    pub fn facts(&self, action: Action) -> Vec<MoveFact> {
        let own = self.of_move(action);
        if self.moves.len() == 1 {
            return [MoveFact::OnlyMove].into_iter().chain(own[0].1.clone()).collect();
        }
        let count = |kind: usize, is_counted: fn(&i32, &i32) -> bool| {
            self.moves.iter().filter(|(_, other)| is_counted(&other[kind].0, &own[kind].0)).count()
        };
        let as_good = |kind| count(kind, i32::ge);
        let facts = self.pick(own, |kind| match self.state {
            AnyState::Tonga(_) => as_good(kind) * DISTINCTIVE <= self.moves.len(),
            // There are so few pushes that it is enough to be among the best, if any is worse.
            AnyState::Balls(_) => count(kind, i32::gt) == 0 && count(kind, i32::lt) > 0,
        });
        if !facts.is_empty() {
            return facts;
        }
        let true_kinds = (0..own.len()).filter(|&kind| own[kind].1.is_some());
        let rarest = true_kinds.min_by_key(|&kind| as_good(kind));
        self.pick(own, |kind| Some(kind) == rarest)
    }

    /// What `best` does better than `played`, or `None` if the board shows nothing.
    pub fn advantages(&self, best: Action, played: Action) -> Option<Vec<MoveFact>> {
        let [own, other] = [best, played].map(|action| self.of_move(action));
        let is_better = |kind: usize| own[kind].1.is_some() && own[kind].0 > other[kind].0;
        (0..own.len()).any(is_better).then(|| self.pick(own, is_better))
    }

    /// For a move with no advantage: those of its facts that are not true of `played` too.
    pub fn differences(&self, best: Action, played: Action) -> Vec<MoveFact> {
        let [own, other] = [best, played].map(|action| self.of_move(action));
        let is_tonga = matches!(self.state, AnyState::Tonga(_));
        let facts = self.facts(best);
        self.pick(own, |kind| {
            let fact = &own[kind].1;
            is_tonga && *fact != other[kind].1 && fact.as_ref().is_some_and(|it| facts.contains(it))
        })
    }

    fn of_move(&self, action: Action) -> &[Merit] {
        &self.moves.iter().find(|(it, _)| *it == action).expect("it is legal").1
    }

    /// Selects the facts to mention. They always include what a push collects, and include at most
    /// one fact about what the move leaves to the opponent.
    fn pick(&self, merits: &[Merit], is_wanted: impl Fn(usize) -> bool) -> Vec<MoveFact> {
        use MoveFact::{IsolatesStone, LeavesBalls, LeavesNoPoint, StartsIsland, WastesStone};
        let is_push = matches!(self.state, AnyState::Balls(_));
        let kinds = (0..merits.len()).filter(|&kind| is_wanted(kind) || (is_push && kind == 0));
        let mut facts: Vec<_> = kinds.filter_map(|kind| merits[kind].1.clone()).collect();
        facts.dedup_by(|next, fact| {
            matches!(
                (fact, next),
                (IsolatesStone { .. }, WastesStone { .. }) | (LeavesNoPoint, LeavesBalls { .. })
            )
        });
        facts.sort_by_key(|fact| Reverse(weight(fact)));
        // Most stones start an island, so that is a reason only where there is no other.
        let has_other = facts.len() > 1;
        facts.retain(|fact| !(has_other && matches!(fact, StartsIsland { .. })));
        facts.truncate(MAX_FACTS);
        facts
    }
}

/// A Tonga fact's approximate worth in stones. The highest weights are mentioned first.
fn weight(fact: &MoveFact) -> usize {
    match *fact {
        MoveFact::GrowsIsland { size, .. }
        | MoveFact::JoinsIslands { size, .. }
        | MoveFact::BlocksIsland { size, .. } => size,
        MoveFact::PreparesJoin { size, .. } => size - 1,
        MoveFact::IsolatesStone { sides, .. } => 5 - sides,
        MoveFact::WastesStone { .. } => 2,
        _ => 0,
    }
}

fn tonga_merits(state: &TongaState, action: Action) -> Vec<Merit> {
    let (game, seat, rival) = (AnyGame::Tonga(state.game()), state.to_move(), 1 - state.to_move());
    let (geometry, after) = (state.game().geometry(), state.after(action));
    let [own, other] = geometry.pair(action);
    let name = |stone: Cells| game.cell(stone.nth(0)).to_string();
    let [color, other_color] = [seat, rival].map(|seat| color_name(game, seat as u8));
    let free_sides = |stone| (geometry.beside(stone) & after.empty()).len();

    let (count, size) = island_made(state, seat, own);
    let grows = match count {
        0 => None,
        1 => Some(MoveFact::GrowsIsland { cell: name(own), color, size }),
        _ => Some(MoveFact::JoinsIslands { cell: name(own), color, count, size }),
    };
    let starts = MoveFact::StartsIsland { cell: name(own), color, sides: free_sides(own) };

    let blocked = island_made(state, rival, own).1;
    let blocks = MoveFact::BlocksIsland { cell: name(own), color: other_color, size: blocked };

    let (sides, is_alone) = (free_sides(other), island_made(state, rival, other).0 == 0);
    let isolates = MoveFact::IsolatesStone { cell: name(other), color: other_color, sides };
    let given = i32::from(after.scores()[rival]) - i32::from(state.scores()[rival]);
    let wastes = MoveFact::WastesStone { cell: name(other), color: other_color };

    // Where sizes are multiplied, joining islands can lose points, and is then no merit.
    let mv = state.move_of(action).expect("it is legal");
    let swapped = state.action_of(TongaMove { white: mv.black, black: mv.white });
    let swapped = state.after(swapped.expect("its cells touch"));
    let keeps = |end: &TongaState, seat: usize| end.scores()[seat] >= state.scores()[seat];
    let joins = joining_cell(&after, seat, own);
    vec![
        (if keeps(&after, seat) { size as i32 } else { 0 }, grows),
        if keeps(&swapped, rival) {
            (blocked as i32, (blocked > 1).then_some(blocks))
        } else {
            (0, None)
        },
        if is_alone { (-(sides as i32), Some(isolates)) } else { (i32::MIN, None) },
        (-given, (given <= 0).then_some(wastes)),
        joins.map_or((0, None), |(cell, size)| {
            (size as i32, Some(MoveFact::PreparesJoin { cell: name(cell), color, size }))
        }),
        (after.is_over().into(), after.is_over().then_some(MoveFact::EndsGame)),
        (free_sides(own) as i32, (count == 0).then_some(starts)),
    ]
}

/// How many of the seat's islands a stone on this empty cell would touch, and the size that results.
pub fn island_made(state: &TongaState, seat: usize, stone: Cells) -> (usize, usize) {
    let geometry = state.game().geometry();
    let islands = geometry.islands(state.stones(seat));
    let touched = islands.filter(|&island| !(geometry.beside(stone) & island).is_empty());
    touched.fold((0, 1), |(count, size), island| (count + 1, size + island.len()))
}

/// The cell beside `stone` on which the seat could join its island to another, for the largest result
/// and with no loss of points. The other seat is to move.
fn joining_cell(state: &TongaState, seat: usize, stone: Cells) -> Option<(Cells, usize)> {
    let geometry = state.game().geometry();
    let pays = |cell| {
        let action = state.actions().find(|&action| geometry.pair(action)[1] == cell);
        action.is_some_and(|it| state.after(it).scores()[seat] >= state.scores()[seat])
    };
    // No two of these cells share a side, so `islands` yields them one by one.
    let cells = geometry.islands(geometry.beside(stone) & state.empty());
    let made = cells.map(|cell| (cell, island_made(state, seat, cell)));
    let joining = made.filter(|&(cell, (count, _))| count > 1 && pays(cell));
    joining.map(|(cell, (_, size))| (cell, size)).max_by_key(|&(_, size)| size)
}

fn balls_merits(state: &BallsState, action: Action, second_push: Option<Action>) -> Vec<Merit> {
    let none = (i32::MIN, None);
    let Some((before, push)) = collecting_push(state, action, second_push) else {
        return vec![(0, Some(MoveFact::Passes)), none.clone(), none.clone(), none];
    };
    let (after, (points, count)) = (before.after(push), gain(&before, push));
    let balls = haul(AnyGame::Balls(state.game()), &before.preview(push));
    let takes = match before == *state {
        true => MoveFact::TakesBalls { balls, points },
        false => {
            let push = AnyState::Balls(before).move_of(push).to_string();
            MoveFact::PreparesPush { push, balls, points }
        }
    };
    // Compare by points, then by balls. No board has 100 balls.
    let takes = (i32::from(100 * points + count), Some(takes));
    match left_to_next(&after, state.to_move()) {
        Some((points, most)) => vec![
            takes,
            (-i32::from(points), (points == 0).then_some(MoveFact::LeavesNoPoint)),
            (-i32::from(most), Some(MoveFact::LeavesBalls { most })),
            (0, None),
        ],
        None => {
            let fact = if after.is_over() { MoveFact::EndsGame } else { MoveFact::MovesAgain };
            vec![takes, (0, None), (0, None), (1, Some(fact))]
        }
    }
}

/// The push that collects, with the state before it: the action itself, or the second of a double
/// push. `None` for a pass.
pub fn collecting_push(
    state: &BallsState,
    action: Action,
    second_push: Option<Action>,
) -> Option<(BallsState, Action)> {
    if action == state.game().pass() {
        return None;
    }
    if gain(state, action).1 > 0 {
        return Some((*state, action));
    }
    let after = state.after(action);
    Some((after, second_push.or_else(|| after.actions().max_by_key(|&it| gain(&after, it)))?))
}

/// The points and the balls that an action gains for the mover.
pub fn gain(state: &BallsState, action: Action) -> (u16, u16) {
    let (seat, after) = (state.to_move(), state.after(action));
    (after.scores()[seat] - state.scores()[seat], after.balls_held(seat) - state.balls_held(seat))
}

/// The most points, and the most balls, that the mover can gain in this turn. `None` if the game is
/// over, or if it is still `seat` who moves.
pub fn left_to_next(state: &BallsState, seat: usize) -> Option<(u16, u16)> {
    if state.to_move() == seat {
        return None;
    }
    let mut gains = Vec::new();
    for action in state.actions().filter(|&action| action != state.game().pass()) {
        match (gain(state, action), state.after(action)) {
            ((_, 0), after) => gains.extend(after.actions().map(|second| gain(&after, second))),
            (gained, _) => gains.push(gained),
        }
    }
    gains.into_iter().reduce(|most, other| (most.0.max(other.0), most.1.max(other.1)))
}
