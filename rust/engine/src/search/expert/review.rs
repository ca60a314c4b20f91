//! How the moves of a game compare with the best ones.

use rules::random::{Purpose, Rng};
use rules::{Action, State};

use super::analysis::{MoveValue, Prover, rate_moves};
use super::tree::Goal;
use super::{SearchConfig, choose};
use crate::kernel::{Kernel, Start, plain_game};
use crate::runtime::{Control, Limits, share_out};
use crate::search::Playable;

/// The least loss in expected return of a mistake, and of a blunder.
const MISTAKE: f64 = 0.2;
const BLUNDER: f64 = 0.5;

/// A result is settled once the best move's value is this near to a sure win or loss. A move is then
/// a mistake if it loses about a point, and a share of the mean score in random games.
const SETTLED: f64 = 0.85;
const MISTAKE_POINTS: f64 = 0.9;
const MISTAKE_SHARE: f64 = 0.08;

/// The share of the budget that finds the best move. As much again goes to each of the two moves.
const BEST_MOVE_SHARE: f64 = 1.0 / 3.0;

/// A move whose loss is within this margin of [`BLUNDER`] is searched again, with the budget
/// multiplied by this factor.
const RECHECK_MARGIN: f64 = 0.12;
const RECHECK_FACTOR: f64 = 2.5;

pub struct Verdict {
    pub played: MoveValue,
    /// The played move again, if nothing better was found.
    pub best: MoveValue,
    /// Whether both values are proven, and no other move is worth more.
    pub exact: bool,
    pub label: &'static str,
}

impl Verdict {
    pub fn loss(&self) -> f64 {
        self.best.value - self.played.value
    }

    pub fn points_lost(&self) -> f64 {
        (self.best.margin - self.played.margin).max(0.0)
    }

    fn labelled(self, players: usize, mistake_points: f64) -> Self {
        let open = -SETTLED / (players - 1) as f64..SETTLED;
        let is_settled = self.best.exact || !open.contains(&self.best.value);
        let label = match self.loss() {
            BLUNDER.. => "blunder",
            MISTAKE.. => "mistake",
            _ if is_settled && self.points_lost() >= mistake_points => "mistake",
            _ if self.best.action == self.played.action => "best",
            _ => "good",
        };
        Self { label, ..self }
    }
}

/// A verdict on each action, within the limits for each. `control` counts them. `None` if it stops the
/// work, or if the system has no memory for a tree.
pub fn review<G: Playable>(
    game: G,
    played: &[(G::State, Action)],
    (mut limits, seed): (Limits, u64),
    (kernel, threads): (Kernel, usize),
    control: &Control,
) -> Option<Vec<Verdict>> {
    if limits.time.is_none() {
        limits.simulations.get_or_insert(G::REVIEW_SIMULATIONS);
    }
    let config = SearchConfig::usual(game, kernel);
    let mistake_points = MISTAKE_POINTS.max(MISTAKE_SHARE * mean_score(game));
    let mut verdicts: Vec<_> = played.iter().map(|_| None).collect();
    let tasks = played.iter().zip(&mut verdicts).zip(0..).take_while(|_| !control.is_stopped());
    share_out(
        threads,
        tasks,
        || (),
        |(), (((state, action), verdict), index)| {
            let rng = &mut Rng::new(seed, index, Purpose::Search);
            let found = compare::<G>((state, *action), config, &limits, control, rng);
            *verdict = found.map(|found| found.labelled(game.players(), mistake_points));
            control.advance(1);
        },
    );
    verdicts.into_iter().collect()
}

/// A seat's mean score in random games, without head starts. A kernel would be quicker, but would
/// add code to the WebAssembly that nothing else there needs.
fn mean_score<G: Playable>(game: G) -> f64 {
    const GAMES: u64 = 512;
    let earned = |index| {
        let (start, actions) = plain_game(&Start::Fresh(game), 0, index);
        let scores = actions.into_iter().fold(start, |state, action| state.after(action)).scores();
        (0..game.players()).map(move |seat| scores[seat] - game.head_start().of(seat))
    };
    let points: u64 = (0..GAMES).flat_map(earned).map(u64::from).sum();
    points as f64 / (GAMES as f64 * game.players() as f64)
}

/// Both moves are searched equally long, so that neither gains from being the favourite.
pub fn compare<G: Playable>(
    (state, played): (&G::State, Action),
    config: SearchConfig<G>,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
) -> Option<Verdict> {
    let look = |scale: f64, known: &[Action], rng: &mut Rng| {
        let found =
            choose::<G>(state, config, &limits.scaled(scale * BEST_MOVE_SHARE), control, rng);
        let mut actions = [&[played, found], known].concat();
        actions.sort_unstable();
        // Images of the played move are no better than it.
        let result = state.after(played).canonical();
        actions.retain(|&action| action == played || state.after(action).canonical() != result);
        actions.dedup();
        let budget =
            limits.scaled(scale * BEST_MOVE_SHARE * actions.len() as f64).start(control, 0);
        let (moves, _) = rate_moves::<G>(state, config, Goal::Compare(&actions), budget, rng);
        let played = moves.iter().find(|rated| rated.action == played)?.clone();
        Some((played, moves.into_iter().next()?))
    };
    let (mut played, mut best) = look(1.0, &[], rng)?;
    let is_close = (best.value - played.value - BLUNDER).abs() < RECHECK_MARGIN;
    if is_close && !(best.exact && played.exact) {
        (played, best) = look(RECHECK_FACTOR, &[best.action], rng)?;
    }
    // Two proven moves say nothing of the others, unless one of them wins.
    let mut position_value = Some(1.0);
    if played.exact && best.exact && best.value < 1.0 {
        let mut prover = Prover::<G>::new(limits.start(control, 0));
        let mut value_of = |position: &G::State| {
            prover.prove(position)?.exact_return(state.to_move(), state.game().players())
        };
        position_value = value_of(state);
        if position_value > Some(best.value)
            && let Some(better) =
                state.actions().find(|&action| value_of(&state.after(action)) == position_value)
        {
            (played, best) = look(RECHECK_FACTOR, &[better], rng)?;
        }
    }
    let exact = played.exact && best.exact && position_value == Some(best.value);
    Some(Verdict { played, best, exact, label: "" })
}
