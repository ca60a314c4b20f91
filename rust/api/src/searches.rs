//! A bot's move, hints and reviews, for either game.

use coach::{HINTS, Rated, Reason, Reviewed};
use engine::kernel::Kernel;
use engine::runtime::{Control, Limits};
use engine::search::expert::Verdict;
use engine::search::{Bot, MoveValue, Searches};
use records::Record;
use rules::balls::Balls;
use rules::random::{Purpose, Rng};
use rules::tonga::Tonga;
use rules::{Action, AnyState, State, per_game};
use words::Language;

use crate::Failure;

/// The bot's action with this seed, or `None` if the game is over.
pub fn choose(
    bot: &Bot,
    state: &AnyState,
    seed: u64,
    kernel: Kernel,
    control: &Control,
) -> Option<Action> {
    let rng = &mut Rng::new(seed, 0, Purpose::Search);
    match state {
        AnyState::Tonga(state) => bot.choose::<Tonga>(state, rng, kernel, control),
        AnyState::Balls(state) => bot.choose::<Balls>(state, rng, kernel, control),
    }
}

/// The best moves of an unfinished game, each with its reason.
pub fn hints(
    state: &AnyState,
    run: (Limits, u64),
    language: Language,
    kernel: Kernel,
    control: &Control,
) -> Result<Vec<(MoveValue, Reason)>, Failure> {
    let analysis = per_game!(state, |state| state.game().analyze(state, run, kernel, control));
    let mut best = analysis.ok_or(Failure::OutOfMemory)?.moves;
    best.truncate(HINTS);
    let rated = |&MoveValue { action, value, exact, ref line, .. }| Rated {
        action,
        value,
        exact,
        reply: line.first().copied(),
    };
    let reasons = coach::reasons(state, &best.iter().map(rated).collect::<Vec<_>>(), language);
    Ok(best.into_iter().zip(reasons).collect())
}

/// Compares each move with the best move. `control` counts the moves reviewed so far.
pub fn review(
    record: &Record,
    run: (Limits, u64),
    machine: (Kernel, usize),
    control: &Control,
) -> Result<Vec<Reviewed>, Failure> {
    let verdicts = per_game!(*record.start(), |mut state| {
        let mut played = Vec::new();
        for &action in record.actions() {
            played.push((state, action));
            state = state.after(action);
        }
        state.game().review(&played, run, machine, control)
    });
    if control.is_stopped() {
        return Err(Failure::Stopped);
    }
    let reviewed = |((state, action), verdict): ((AnyState, Action), Verdict)| Reviewed {
        seat: state.to_move(),
        played: state.move_of(action),
        best: state.move_of(verdict.best.action),
        loss: verdict.loss(),
        points_lost: verdict.points_lost(),
        exact: verdict.exact,
        label: verdict.label.to_owned(),
        value: verdict.played.value,
        margin: verdict.played.margin,
    };
    Ok(record.played().zip(verdicts.ok_or(Failure::OutOfMemory)?).map(reviewed).collect())
}
