//! A whole state as readable words, for UGI's `position fen`. docs/engines.md gives the form.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::balls::{Balls, BallsState, Phase};
use crate::error::{InvalidOption, ParseError, ReadError};
use crate::tonga::Tonga;
use crate::{AnyState, Game, State, board_text};

pub fn write(state: &AnyState) -> String {
    match state {
        AnyState::Tonga(state) => {
            let (game, start) = (state.game(), board_and_mover(state));
            let (size, diagonal, islands) = (game.size(), game.diagonal(), game.islands());
            let (scoring, ties) = (game.scoring().name(), game.ties().name());
            format!(
                "{start} game=tonga size={size} diagonal={diagonal} islands={islands} \
                 scoring={scoring} ties={ties}{}",
                head_start(game)
            )
        }
        AnyState::Balls(state) => {
            let (game, start) = (state.game(), board_and_mover(state));
            let (players, size, colors) = (game.players(), game.size(), game.colors());
            let (claims, turn, phase) = (game.claims(), state.turn() + 1, state.phase().name());
            let trays =
                (0..players).map(|seat| joined(state.tray(seat))).collect::<Vec<_>>().join("/");
            format!(
                "{start} game=balls players={players} size={size} colors={colors} claims={claims} \
                 turn=p{turn} phase={phase} trays={trays}{}",
                head_start(game)
            )
        }
    }
}

fn head_start(game: impl Game) -> String {
    let word = |points| format!(" head_start={}", joined(points));
    game.head_start().listed(game.players()).map(word).unwrap_or_default()
}

fn joined(numbers: &[u8]) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

fn board_and_mover(state: &impl State) -> String {
    format!("{} p{}", board_text::write(state), state.to_move() + 1)
}

/// Only the board is required. Options that the text omits come from `usual`, except that a text
/// which names its game inherits no head start.
pub fn read(text: &str, usual: &AnyState) -> Result<AnyState, ReadError> {
    ParseError::check_length(text)?;
    let text = text.to_lowercase();
    let mut fields = Fields(text.split_whitespace().filter_map(|w| w.split_once('=')).collect());
    let mut rows: Vec<_> = text.split_whitespace().filter(|word| !word.contains('=')).collect();
    let is_seat = |word: &mut &str| word.strip_prefix('p').is_some_and(|n| n.parse::<u8>().is_ok());
    let to_move = rows.pop_if(is_seat).map(seat).transpose()?;
    let board = rows.join("/");
    let state = match (fields.0.get("game").copied(), usual) {
        (None | Some("tonga"), AnyState::Tonga(usual)) => {
            fields.tonga(usual.game(), &board, to_move)
        }
        (None | Some("balls"), AnyState::Balls(usual)) => {
            fields.balls(usual.game(), &board, to_move)
        }
        (Some("tonga"), _) => fields.tonga(Tonga::default(), &board, to_move),
        (Some("balls"), _) => fields.balls(Balls::default(), &board, to_move),
        _ => Err(refused("game must be tonga or balls")),
    }?;
    match fields.0.keys().next() {
        Some(key) => Err(refused(format!("this game has no option '{key}'"))),
        None => Ok(state),
    }
}

/// The `key=value` words that have not been used yet.
struct Fields<'a>(BTreeMap<&'a str, &'a str>);

impl Fields<'_> {
    fn take<T: FromStr>(&mut self, key: &str, usual: T) -> Result<T, ReadError> {
        let Some(value) = self.0.remove(key) else { return Ok(usual) };
        value.parse().map_err(|_| refused(format!("{key} cannot be '{value}'")))
    }

    fn head_start<G: Game>(&mut self, game: G, usual: G) -> Result<G, ReadError> {
        let is_inherited = self.0.remove("game").is_none();
        let points = match self.0.remove("head_start") {
            Some(text) => text.split(',').map(|word| word.parse().unwrap_or(usize::MAX)).collect(),
            None if is_inherited => {
                (0..game.players()).map(|seat| usual.head_start().of(seat).into()).collect()
            }
            None => vec![0; game.players()],
        };
        game.with_head_start(&points).map_err(bad_option)
    }

    fn tonga(
        &mut self,
        usual: Tonga,
        board: &str,
        to_move: Option<usize>,
    ) -> Result<AnyState, ReadError> {
        let game = Tonga::new(
            self.take("size", usual.size())?,
            self.take("diagonal", usual.diagonal())?,
            self.take("islands", usual.islands())?,
            self.take("scoring", usual.scoring())?,
            self.take("ties", usual.ties())?,
        );
        let game = self.head_start(game.map_err(bad_option)?, usual)?;
        Ok(game.position(&board_text::read(&game, board)?, to_move)?.into())
    }

    fn balls(
        &mut self,
        usual: Balls,
        board: &str,
        to_move: Option<usize>,
    ) -> Result<AnyState, ReadError> {
        // Another size has its own usual number of colours.
        let has_colors = self.0.contains_key("colors") || !self.0.contains_key("size");
        let game = Balls::new(
            self.take("players", usual.players())?,
            self.take("size", usual.size())?,
            Some(self.take("colors", usual.colors())?).filter(|_| has_colors),
            self.take("claims", usual.claims())?,
        );
        let game = self.head_start(game.map_err(bad_option)?, usual)?;
        let turn = self.0.remove("turn").map(seat).transpose()?.or(to_move).unwrap_or(0);
        let name = self.0.remove("phase").unwrap_or("turn");
        let phase = Phase::ALL.into_iter().find(|phase| phase.name() == name);
        let phase =
            phase.ok_or_else(|| refused("phase must be turn, claim, forced or second_push"))?;
        let trays = self.0.remove("trays").map(trays).transpose()?;
        let state: BallsState =
            game.position(&board_text::read(&game, board)?, turn, trays.as_deref())?;
        Ok(state.in_phase(phase, to_move.unwrap_or(turn))?.into())
    }
}

fn seat(word: &str) -> Result<usize, ReadError> {
    let found = ["p1", "p2", "p3", "p4"].iter().position(|&name| name == word);
    found.ok_or_else(|| refused("the players are p1 to p4"))
}

fn trays(text: &str) -> Result<Vec<Vec<usize>>, ReadError> {
    let counts = text.split('/').map(|tray| tray.split(',').map(str::parse).collect());
    counts.collect::<Result<_, _>>().map_err(|_| refused("trays are counts, as in 0,2/1,0"))
}

fn bad_option(error: InvalidOption) -> ReadError {
    refused(error.to_string())
}

fn refused(cause: impl Into<String>) -> ReadError {
    ParseError::Fen(cause.into()).into()
}
