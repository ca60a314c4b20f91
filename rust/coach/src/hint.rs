//! Why a move is good: what sets it apart from the others, and what to expect after it.

use rules::balls::BallsState;
use rules::tonga::{TongaMove, TongaState};
use rules::{Action, AnyGame, AnyState, Cells, State};
use words::{Fact, Language, Value, fact};

use crate::position::haul;

/// A fact is distinctive if at most one in this many of the moves does as well.
const DISTINCTIVE: usize = 3;

/// What a search found of a move. The figures are for the mover.
#[derive(Clone, Debug, Default)]
pub struct Rated {
    pub action: Action,
    /// The expected return.
    pub value: f64,
    pub exact: bool,
    /// The expected final lead in points.
    pub margin: f64,
    /// The action that is expected next.
    pub reply: Option<Action>,
}

/// How well a move does one thing, and that as a fact, if it is worth saying.
type Merit = (i32, Option<Fact>);

/// The reasons for the moves of one unfinished state.
pub struct Hints(pub AnyState);

impl Hints {
    /// How many of the best moves are given as hints.
    pub const COUNT: usize = 3;

    pub fn reason(&self, rated: &Rated, language: Language) -> String {
        let outlook = outlook(rated, self.0.game().players());
        let mut facts = self.facts(rated).into_iter();
        language.say(&match (facts.next(), facts.next()) {
            (None, _) => outlook,
            (Some(first), None) => fact!("hint-with-one-fact", first = first, outlook = outlook),
            (Some(first), Some(second)) => {
                fact!("hint-with-two-facts", first = first, second = second, outlook = outlook)
            }
        })
    }

    fn facts(&self, rated: &Rated) -> Vec<Fact> {
        match (&self.0, self.0.actions()) {
            (_, actions) if actions.len() == 1 => vec![fact!("only-move")],
            (AnyState::Tonga(state), actions) => {
                distinctive(rated.action, &actions, &|action| tonga_merits(state, action))
            }
            (AnyState::Balls(state), _) => balls_facts(state, rated),
        }
    }
}

/// Those facts of an action that few of the others equal.
fn distinctive(action: Action, all: &[Action], merits: &dyn Fn(Action) -> Vec<Merit>) -> Vec<Fact> {
    let others: Vec<_> = all.iter().map(|&other| merits(other)).collect();
    let facts = merits(action).into_iter().enumerate().filter_map(|(kind, (merit, fact))| {
        let as_good = others.iter().filter(|other| other[kind].0 >= merit).count();
        fact.filter(|_| as_good * DISTINCTIVE <= all.len())
    });
    facts.collect()
}

fn tonga_merits(state: &TongaState, action: Action) -> Vec<Merit> {
    let (game, seat, rival) = (state.game(), state.to_move(), 1 - state.to_move());
    let (geometry, after) = (game.geometry(), state.after(action));
    let [own, other] = geometry.pair(action);
    let [own_cell, other_cell] = [own, other].map(|stone| AnyGame::Tonga(game).cell(stone.nth(0)));
    let touches = |island: &Cells, stone| !(geometry.beside(stone) & *island).is_empty();
    let joined: Vec<_> =
        geometry.islands(state.stones(seat)).filter(|it| touches(it, own)).collect();
    let size = 1 + joined.iter().map(|island| island.len()).sum::<usize>();
    let grows = match joined.len() {
        0 => None,
        1 => Some(fact!("grows-island", size = size)),
        count => Some(fact!("joins-islands", count = count, size = size)),
    };

    let mv = state.move_of(action).expect("it is legal");
    let swapped = state.action_of(TongaMove { white: mv.black, black: mv.white });
    let gain = |end: TongaState| i32::from(end.scores()[rival]) - i32::from(state.scores()[rival]);
    let (denied, given) = (gain(state.after(swapped.expect("its cells touch"))), gain(after));
    let denies = fact!("denies-cell", cell = own_cell, points = fact!("points", count = denied));

    let sides = (geometry.beside(other) & after.empty()).len() as i32;
    let confines = match touches(&state.stones(rival), other) {
        true => (i32::MIN, None),
        false => (-sides, Some(fact!("confines-stone", cell = other_cell, sides = sides))),
    };
    vec![
        (size as i32, grows),
        (denied, (denied > 0).then_some(denies)),
        (-given, (given <= 0).then(|| fact!("wastes-stone", cell = other_cell))),
        confines,
    ]
}

fn balls_facts(state: &BallsState, rated: &Rated) -> Vec<Fact> {
    if rated.action == state.game().pass() {
        return vec![fact!("passes")];
    }
    // The first push of a double is judged by its second.
    let is_first_push = state.preview(rated.action).collected.is_empty();
    let (state, action) = match (is_first_push, rated.reply) {
        (false, _) => (*state, rated.action),
        (true, Some(second)) => (state.after(rated.action), second),
        (true, None) => return Vec::new(),
    };
    let haul_of = |push| haul(AnyGame::Balls(state.game()), &state.preview(push));
    let pushes: Vec<_> =
        state.actions().filter(|&push| haul_of(push) != Value::List(vec![])).collect();
    let points = state.after(action).scores()[state.to_move()] - state.scores()[state.to_move()];
    let takes = fact!("takes-balls", balls = haul_of(action), points = points);
    let first = if is_first_push {
        Some(fact!("prepares-push", push = AnyState::Balls(state).move_of(action), takes = takes))
    } else {
        pushes.iter().any(|&push| haul_of(push) != haul_of(action)).then_some(takes)
    };
    let leaves = distinctive(action, &pushes, &|push| vec![leftovers(&state.after(push))]);
    first.into_iter().chain(leaves).collect()
}

/// What a push leaves to the next seat.
fn leftovers(after: &BallsState) -> Merit {
    match after.actions().map(|reply| after.preview(reply).collected.len()).max() {
        None => (1, Some(fact!("ends-game"))),
        Some(most) => (-(most as i32), Some(fact!("leaves-balls", most = most))),
    }
}

fn outlook(rated: &Rated, players: usize) -> Fact {
    match rated.value {
        1.0 if rated.exact => return fact!("proven-win"),
        0.0 if rated.exact && players == 2 => return fact!("proven-draw"),
        -1.0 if rated.exact && players == 2 => return fact!("proven-loss"),
        _ => {}
    }
    let chance = ((1.0 + rated.value * (players - 1) as f64) / players as f64).clamp(0.01, 0.99);
    let (percent, lead) = ((100.0 * chance).round() as i32, rated.margin.round() as i32);
    // A close game can still be nearly decided, and its margin would then only mislead.
    match lead {
        1.. if chance > 0.5 => fact!("chances-ahead", percent = percent, points = lead),
        ..0 if chance < 0.5 => fact!("chances-behind", percent = percent, points = -lead),
        0 if (chance - 0.5).abs() < 0.1 => fact!("chances-level", percent = percent),
        _ => fact!("chances", percent = percent),
    }
}

#[cfg(test)]
mod tests {
    use rules::tonga::Tonga;

    use super::*;

    fn first_move(text: &str, value: f64, margin: f64) -> String {
        let state = TongaState::start(Tonga::default());
        let action = state.action_of(text.parse().unwrap()).unwrap();
        let rated = Rated { action, value, margin, ..Rated::default() };
        Hints(state.into()).reason(&rated, Language::ENGLISH)
    }

    #[test]
    fn an_empty_board_gives_few_reasons() {
        assert!(first_move("h8,h7", 0.0, 0.0).starts_with("Your chances"));
        let words = "It leaves the other stone on a1 with 2 free sides.";
        assert!(first_move("b2,a1", 0.0, 0.0).starts_with(words));
    }

    #[test]
    fn a_close_but_decided_game_is_not_called_level() {
        assert_eq!(first_move("h8,h7", -0.66, -0.3), "Your chances are then about 17%.");
    }
}
