//! A game, move by move.

use rules::error::IllegalMove;
use rules::{Action, AnyGame, AnyMove, AnyState, Outcome};
use words::{Language, Refusal, RefusalKind, fact, shown};

use crate::names::{default_name, shown_name};
use crate::{Ending, Reason, UserText};

/// A start and the moves played from it, all checked. The game may be unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: AnyState,
    actions: Vec<Action>,
    last: AnyState,
    names: Option<Vec<UserText>>,
    /// Anything else about the game, by name. No name comes twice.
    pub tags: Vec<(UserText, UserText)>,
    ending: Option<Ending>,
}

impl Record {
    pub fn new(start: AnyState) -> Self {
        let actions = Vec::with_capacity(64);
        Self { start, actions, last: start, names: None, tags: Vec::new(), ending: None }
    }

    pub fn game(&self) -> AnyGame {
        self.start.game()
    }

    pub fn start(&self) -> &AnyState {
        &self.start
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The state after the last move.
    pub fn last(&self) -> &AnyState {
        &self.last
    }

    /// Each action, with the state in which it was played.
    pub fn played(&self) -> impl Iterator<Item = (AnyState, Action)> {
        self.actions.iter().scan(self.start, |state, &action| {
            Some((std::mem::replace(state, state.after(action)), action))
        })
    }

    pub fn moves(&self) -> impl Iterator<Item = AnyMove> {
        self.played().map(|(state, action)| state.move_of(action))
    }

    pub fn move_texts(&self) -> Vec<String> {
        self.moves().map(|mv| mv.to_string()).collect()
    }

    pub fn names(&self) -> Option<&[UserText]> {
        self.names.as_deref()
    }

    pub fn set_names(&mut self, names: Vec<UserText>) -> Result<(), Refusal> {
        let (seats, given) = (self.game().players(), names.len());
        if given != seats {
            let cause = format!("names must name each of the {seats} seats, not {given}");
            return Err(Refusal::invalid(cause));
        }
        self.names = Some(names);
        Ok(())
    }

    /// What views and pictures call each seat: its name, or else its default name.
    pub fn seat_names(&self, language: Language) -> Vec<String> {
        let name = |seat: usize| {
            let given = self.names().map(|names| names[seat].lossy()).unwrap_or_default();
            shown_name(&given, &default_name(self.game(), seat), language)
        };
        (0..self.game().players()).map(name).collect()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Who won, by an early end or by the rules. `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map_or_else(|| self.last.outcome(), |ending| Some(ending.outcome(&self.last)))
    }

    /// The reason of an early end, or else how the rules decided. `None` while the game goes on.
    pub fn decided_by(&self) -> Option<&'static str> {
        let by_the_rules = || self.last.outcome().map(|outcome| outcome.decided_by().name());
        self.ending.map(|ending| ending.reason.name()).or_else(by_the_rules)
    }

    #[inline]
    pub fn play(&mut self, action: Action) -> Result<(), IllegalMove> {
        if self.ending.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.last.play(action)?;
        self.actions.push(action);
        Ok(())
    }

    /// Plays a move as it was written. A refusal says which move of the game it is.
    pub fn play_text(&mut self, text: &str) -> Result<(), Refusal> {
        self.play_typed(text, Language::ENGLISH).map_err(|refusal| self.at_next_move(refusal))
    }

    /// Plays a move that may be typed with the language's words, and refuses in that language.
    pub fn play_typed(&mut self, text: &str, language: Language) -> Result<(), Refusal> {
        let played = match AnyMove::read(self.game(), &language.in_notation(text)) {
            Ok(mv) => self.play_move(mv, text),
            Err(error) => Err(Refusal::unreadable("move", shown(text), error)),
        };
        played.map_err(|refusal| refusal.in_language(language))
    }

    /// Plays a move that has been read from `text` already.
    #[inline]
    pub(crate) fn play_move(&mut self, mv: AnyMove, text: &str) -> Result<(), Refusal> {
        let played = self.last.action_of(mv).and_then(|action| self.play(action));
        played.map_err(|error| Refusal::illegal_move(shown(text), error))
    }

    /// Prefixes a refusal with the next move's number.
    #[cold]
    pub fn at_next_move(&self, refusal: Refusal) -> Refusal {
        refusal.at(fact!("at-move", number = self.actions.len() + 1))
    }

    /// Ends the game early. Without `seats`, it is the mover who leaves.
    pub fn end(&mut self, reason: Reason, seats: Option<&[usize]>) -> Result<(), Refusal> {
        if self.ending.is_some() || self.last.is_over() {
            let cause = format!("the game is over, so it cannot end by {}", reason.name());
            return Err(Refusal::new(RefusalKind::IllegalMove(IllegalMove::GameOver), cause));
        }
        self.ending = Some(Ending::new(&self.last, reason, seats)?);
        Ok(())
    }

    /// Takes back the last `count` moves. An early end counts as one move.
    pub fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        let (moves, has_ending) = (self.actions.len(), self.ending.is_some());
        let Some(kept) = (moves + usize::from(has_ending)).checked_sub(count) else {
            let ending = if has_ending { " and its ending" } else { "" };
            let cause = format!("cannot undo {count} of the record's {moves} moves{ending}");
            return Err(Refusal::invalid(cause));
        };
        if count > 0 {
            self.actions.truncate(kept);
            self.last = self.actions.iter().fold(self.start, |state, &action| state.after(action));
            self.ending = None;
        }
        Ok(())
    }
}
