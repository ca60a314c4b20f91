//! The routes that search, and their budgets.

use coach::{Reason, Reviewed};
use engine::runtime::Limits;
use engine::search::level::LEVELS;
use engine::search::{Bot, MoveValue, Playable};
use records::Record;
use rules::dump::dump;
use rules::per_game;
use serde::Serialize;
use serde_json::json;
use words::Refusal;

use crate::bots::{Budget, Named};
use crate::request::{Request, required};
use crate::{Host, Task, puzzles, searches};

/// For a bot or a hint that has no budget.
const DEFAULT_SECONDS: f64 = 1.0;
const DEFAULT_DIFFICULTY: u64 = 2;

fn budget_of(request: &Request, host: Host) -> Result<Budget, Refusal> {
    let simulations = request.simulations.map(|count| count.0);
    Budget { simulations, seconds: request.seconds }.checked(host.max_seconds)
}

/// A request with a seed and a number of simulations reads no clock, so that its answer is the same
/// on every host. On a server, any other search also ends at the server's time limit.
fn limits_of(mut budget: Budget, request: &Request, max_seconds: Option<f64>) -> Limits {
    let usual = match budget.simulations {
        None => Some(DEFAULT_SECONDS),
        Some(_) => max_seconds.filter(|_| request.seed().is_none()),
    };
    budget.seconds = budget.seconds.or(usual);
    budget.limits()
}

pub fn bot(request: Request, host: Host) -> Result<Task, Refusal> {
    let (state, asked) = (request.position()?, budget_of(&request, host)?);
    let bot = Named::read(required("bot", &request.bot)?)?.bot(|own| {
        let (simulations, seconds) =
            (own.simulations.or(asked.simulations), own.seconds.or(asked.seconds));
        let budget = Budget { simulations, seconds }.checked(host.max_seconds)?;
        Ok(limits_of(budget, &request, host.max_seconds))
    })?;
    let seed = request.seed().unwrap_or(host.entropy);
    let is_quick =
        bot.is_brief() || matches!(bot, Bot::Level(level) if level <= (LEVELS - 1) as f32);
    Ok(Task::new(is_quick, move |control| {
        let action = searches::choose(&bot, &state, seed, host.kernel, control);
        Ok(json!({"move": state.move_of(action.expect("the game is not over")).to_string()}))
    }))
}

#[derive(Serialize)]
struct Moves<T> {
    moves: Vec<T>,
}

pub fn hint(request: Request, host: Host) -> Result<Task, Refusal> {
    let (state, seed) = (request.position()?, request.seed().unwrap_or(host.entropy));
    let limits = limits_of(budget_of(&request, host)?, &request, host.max_seconds);
    let as_json = move |(found, reason): (MoveValue, Reason)| {
        let mut after = Record::new(state.after(found.action));
        found.line.iter().for_each(|&action| after.play(action).expect("it is legal"));
        json!({
            "move": state.move_of(found.action).to_string(),
            "value": found.value,
            "exact": found.exact,
            "margin": found.margin,
            "line": after.move_texts(),
            "visits": found.evidence.visits,
            "reason": reason.words,
            "facts": reason.facts,
        })
    };
    Ok(Task::new(false, move |control| {
        let found =
            searches::hints(&state, (limits, seed), request.language, host.kernel, control)?;
        Ok(Moves { moves: found.into_iter().map(as_json).collect() })
    }))
}

#[derive(Serialize)]
struct Review {
    moves: Vec<Commented>,
    key_moments: Vec<usize>,
}

#[derive(Serialize)]
struct Commented {
    #[serde(flatten)]
    reviewed: Reviewed,
    comment: String,
}

pub fn review(request: Request, host: Host) -> Result<Task, Refusal> {
    fn usual_simulations<G: Playable>(_: G) -> u64 {
        G::REVIEW_SIMULATIONS
    }
    let (record, mut budget) = (request.record()?, budget_of(&request, host)?);
    if budget.seconds.is_none() {
        budget.simulations.get_or_insert(per_game!(record.game(), |game| usual_simulations(game)));
    }
    // A review's budget is for each move, and a server's limit for all of them.
    let share = host.max_seconds.map(|seconds| seconds / record.actions().len().max(1) as f64);
    let limits = limits_of(budget, &request, share);
    let (seed, seats) = (request.seed().unwrap_or(0), request.seats.unwrap_or_default());
    Ok(Task::new(false, move |control| {
        let moves =
            searches::review(&record, (limits, seed), (host.kernel, (host.threads)()), control)?;
        let key_moments = coach::moments_of_people(&record, &moves, &seats);
        let comments = coach::comments(&record, &moves, request.language);
        let commented = |(reviewed, comment)| Commented { reviewed, comment };
        Ok(Review { moves: moves.into_iter().zip(comments).map(commented).collect(), key_moments })
    }))
}

pub fn puzzle(request: Request, host: Host) -> Result<Task, Refusal> {
    let (game, seed) = (request.game()?, request.seed().unwrap_or(host.today));
    let difficulty = request.difficulty.map_or(DEFAULT_DIFFICULTY, |number| number.0);
    Ok(Task::new(false, move |control| {
        let found = puzzles::puzzle(game, (seed, difficulty), host.kernel, control)?;
        Ok(json!({
            "start": dump(found.start()),
            "to_move": found.start().to_move(),
            "solution": found.move_texts(),
            "seed": seed,
        }))
    }))
}
