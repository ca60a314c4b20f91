//! A game with all that a page needs to show it. docs/playing.md describes the keys.

use std::fmt::{Display, Write};

use arrayvec::ArrayString;
use pictures::Scene;
use records::json::{EndingFields, Pairs};
use records::{Record, UserText, options};
use rules::grid::Cell;
use rules::{Action, AnyMove, AnyState, dump};
use serde::{Serialize, Serializer};
use words::{Language, fact};

use crate::outcome::{headline, reason};
use crate::position::{color_name, haul, holdings, listed, task, tray};

/// The entry of `seats` for a human player.
pub const PERSON: &str = "human";

#[derive(Serialize)]
pub struct View {
    game: String,
    rules: Pairs<&'static str, serde_json::Value>,
    palette: Vec<char>,
    names: Vec<String>,
    record_names: Vec<String>,
    tags: Pairs<UserText, UserText>,
    state: String,
    board: String,
    to_move: usize,
    scores: Vec<u16>,
    details: Vec<String>,
    colors: Vec<String>,
    trays: Option<Vec<String>>,
    task: Option<String>,
    legal: Vec<Effect>,
    history: Vec<Played>,
    last: Option<Effect>,
    undo: usize,
    ending: Option<EndingFields>,
    outcome: Option<OutcomeView>,
    picture: String,
}

/// What a move does to the board, by cell.
#[derive(Serialize)]
struct Effect {
    r#move: Written<AnyMove>,
    placed: Pairs<Written<Cell>, char>,
    slides: Pairs<Written<Cell>, Written<Cell>>,
    collected: Pairs<Written<Cell>, char>,
}

#[derive(Serialize)]
struct Played {
    r#move: Written<AnyMove>,
    seat: usize,
    taken: usize,
    haul: String,
}

#[derive(Serialize)]
struct OutcomeView {
    winners: Vec<usize>,
    decided_by: Option<&'static str>,
    headline: String,
    reason: String,
}

/// Serializes a move or a cell as text without allocating. A view has thousands of them.
struct Written<T>(T);

impl<T: Display> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = ArrayString::<8>::new();
        write!(text, "{}", self.0).expect("the longest is like k10,k11");
        serializer.serialize_str(&text)
    }
}

impl View {
    /// `seats` has [`PERSON`] or a bot's name for each seat. Missing entries count as people.
    pub fn of(record: &Record, seats: &[String], language: Language) -> Self {
        let (game, state, outcome) = (record.game(), record.last(), record.outcome());
        let (names, played) = (record.seat_names(language), record.played().collect::<Vec<_>>());
        let by_seat = |words: &dyn Fn(usize) -> String| (0..game.players()).map(words).collect();
        let legal = if outcome.is_none() { state.actions() } else { Vec::new() };
        let entry = |(before, action): &(AnyState, Action)| {
            let preview = before.preview(*action);
            Played {
                r#move: Written(before.move_of(*action)),
                seat: before.to_move(),
                taken: preview.collected.len(),
                haul: language.words(&listed(&haul(game, &preview))).into_owned(),
            }
        };
        let color = |color| language.say(&fact!("color", color = color_name(game, color)));
        Self {
            game: options::name_of(game),
            rules: options::options_of(game),
            palette: game.palette().chars().collect(),
            tags: Pairs(record.tags.clone()),
            state: dump::dump(state),
            board: state.board(),
            to_move: state.to_move(),
            scores: state.scores()[..game.players()].to_vec(),
            details: by_seat(&|seat| language.say(&holdings(state, seat))),
            colors: (0..game.palette().len() as u8).map(color).collect(),
            trays: match state {
                AnyState::Tonga(_) => None,
                AnyState::Balls(state) => {
                    Some(by_seat(&|seat| language.words(&listed(&tray(state, seat))).into_owned()))
                }
            },
            task: outcome.is_none().then(|| language.say(&task(state))),
            legal: legal.into_iter().map(|action| Effect::of(state, action)).collect(),
            history: played.iter().map(entry).collect(),
            last: played.last().map(|(before, action)| Effect::of(before, *action)),
            undo: if record.ending().is_some() { 1 } else { moves_to_undo(&played, seats) },
            ending: record.ending().map(EndingFields::of),
            outcome: outcome.map(|outcome| OutcomeView {
                winners: outcome.winning_seats(),
                decided_by: record.decided_by(),
                headline: language.say(&headline(outcome, &names, record.ending().is_some())),
                reason: language.say(&reason(record, outcome, &names)),
            }),
            picture: Scene::of(record, language).with_words().to_svg(),
            names,
            record_names: record.seat_names(Language::ENGLISH),
        }
    }
}

impl Effect {
    fn of(state: &AnyState, action: Action) -> Self {
        let (game, preview) = (state.game(), state.preview(action));
        let name = |cell| Written(game.cell(cell));
        let colored = |&(cell, color): &(usize, u8)| (name(cell), game.letter(color));
        Self {
            r#move: Written(state.move_of(action)),
            placed: preview.placed.iter().map(colored).collect(),
            slides: preview.slides.iter().map(|&(from, to)| (name(from), name(to))).collect(),
            collected: preview.collected.iter().map(colored).collect(),
        }
    }
}

/// `seats` is as in [`View::of`].
pub(crate) fn is_person(seats: &[String], seat: usize) -> bool {
    seats.get(seat).is_none_or(|who| who == PERSON)
}

/// How many moves to undo: the last human move and the bots' moves since, or 0 if there is none.
fn moves_to_undo(played: &[(AnyState, Action)], seats: &[String]) -> usize {
    played
        .iter()
        .rev()
        .position(|(state, _)| is_person(seats, state.to_move()))
        .map_or(0, |bots| bots + 1)
}
