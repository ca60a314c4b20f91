//! A game's first state, as the fields that both formats have for it.

use rules::balls::Phase;
use rules::{AnyGame, AnyState, Game, State, board_text, dump, per_game};
use serde::{Deserialize, Serialize};
use words::{Refusal, shown};

use crate::json::Whole;
use crate::text::describe_rules;

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Start {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_move: Option<Whole<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trays: Option<Vec<Vec<Whole<u32>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Whole<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
}

impl Start {
    /// The fewest fields that give this state back.
    pub fn of(start: &AnyState) -> Self {
        let mut fields = Self::default();
        match start {
            AnyState::Tonga(_) if *start == start.game().start(0) => {}
            AnyState::Tonga(_) => fields.board = Some(start.board()),
            AnyState::Balls(state) if state.phase() != Phase::Turn => {
                fields.state = Some(dump::dump(start));
            }
            AnyState::Balls(state) => {
                let trays = (0..state.game().players()).map(|seat| state.tray(seat));
                let has_balls = trays.clone().flatten().any(|&count| count > 0);
                let counts = |tray: &[u8]| tray.iter().map(|&count| Whole(count.into())).collect();
                fields.board = Some(start.board());
                fields.to_move = Some(Whole(state.to_move() as u32)).filter(|seat| seat.0 > 0);
                fields.trays = has_balls.then(|| trays.map(counts).collect());
            }
        }
        fields
    }

    /// A refusal comes with the name of the field at fault, if that is among these.
    pub fn to_state(&self, game: AnyGame) -> Result<AnyState, (Option<&'static str>, Refusal)> {
        let fields = [
            ("state", self.state.is_some()),
            ("seed", self.seed.is_some()),
            ("board", self.board.is_some()),
            ("to_move", self.to_move.is_some()),
            ("trays", self.trays.is_some()),
        ];
        let mut given = fields.into_iter().filter_map(|(name, is_given)| is_given.then_some(name));
        let first = given.next();
        if let (Some(first @ ("state" | "seed")), Some(other)) = (first, given.next()) {
            let cause = format!("{other} and {first} both describe the start; keep one");
            return Err((Some(other), Refusal::parse(cause)));
        }
        let state = match (&self.state, self.seed, &self.board) {
            (Some(text), ..) => dumped(game, text),
            (_, Some(seed), _) => Ok(game.start(seed.0)),
            (.., Some(board)) => self.position(game, board),
            _ if first.is_none() && matches!(game, AnyGame::Tonga(_)) => Ok(game.start(0)),
            _ => Err(Refusal::parse("the start of this game is missing: give its board")),
        };
        state.map_err(|refusal| (first, refusal))
    }

    fn position(&self, game: AnyGame, board: &str) -> Result<AnyState, Refusal> {
        let cells = per_game!(game, |game| board_text::read(&game, board))
            .map_err(|error| Refusal::unreadable("board", shown(board), error))?;
        let to_move = self.to_move.map(|seat| seat.0 as usize);
        let state = match (game, &self.trays) {
            (AnyGame::Tonga(_), Some(_)) => return Err(Refusal::parse("Tonga has no trays")),
            (AnyGame::Tonga(game), None) => game.position(&cells, to_move).map(AnyState::Tonga),
            (AnyGame::Balls(game), trays) => {
                let counts = |tray: &Vec<Whole<u32>>| tray.iter().map(|it| it.0 as usize).collect();
                let trays = trays.as_ref().map(|all| all.iter().map(counts).collect::<Vec<_>>());
                game.position(&cells, to_move.unwrap_or(0), trays.as_deref()).map(AnyState::Balls)
            }
        };
        state.map_err(|error| Refusal::impossible(shown(board), error))
    }
}

fn dumped(game: AnyGame, text: &str) -> Result<AnyState, Refusal> {
    let state = dump::load(text).map_err(|error| Refusal::no_state("dump", shown(text), error))?;
    if state.game() != game {
        let [its, wanted] = [state.game(), game].map(describe_rules);
        return Err(Refusal::parse(format!("the state is one of {its}, not of {wanted}")));
    }
    Ok(state)
}
