//! Who won a game, and why.

use records::{Reason, Record, options};
use rules::{AnyState, DecidedBy, Outcome, State, TieBreak, per_game};
use words::{Fact, Language, Value, fact};

use crate::position::holdings;

pub fn headline(outcome: Outcome, names: &[String], is_early: bool) -> Fact {
    let seats = outcome.winning_seats();
    let winners = named(&seats, names);
    match outcome.decided_by() {
        _ if seats.len() == names.len() => fact!("all-draw"),
        DecidedBy::Draw => fact!("share-the-win", winners = winners),
        DecidedBy::TieBreak if !is_early => fact!("wins-on-tie-break", winner = winners),
        _ => fact!("wins", winner = winners),
    }
}

pub fn reason(record: &Record, outcome: Outcome, names: &[String]) -> Fact {
    let Some(ending) = record.ending() else { return by_the_rules(record.last(), outcome) };
    if ending.reason == Reason::Agreement {
        return fact!("agreed");
    }
    // A bot that had several seats in a contest is named once.
    let mut leavers = ending.leavers();
    let others = names.len() - leavers.len();
    leavers.dedup_by_key(|seat| &names[*seat]);
    let (count, players) = (leavers.len(), named(&leavers, names));
    let left = fact!("left", players = players, count = count, reason = ending.reason.name());
    fact!("left-the-others", left = left, others = others)
}

fn by_the_rules(state: &AnyState, outcome: Outcome) -> Fact {
    let (game, winner) = (state.game(), outcome.winning_seats()[0]);
    let points = fact!("points", count = outcome.scores[winner]);
    if outcome.decided_by() != DecidedBy::Score {
        return tie_break(state, winner, points);
    }
    let others = ranked(outcome.scores[..game.players()].to_vec()).1;
    match (state, game.head_start().listed(game.players())) {
        (AnyState::Tonga(_), _) => {
            let [won, lost] = [winner, 1 - winner].map(|seat| holdings(state, seat));
            fact!("won-by-islands", points = points, others = others, won = won, lost = lost)
        }
        (AnyState::Balls(_), None) => fact!("won-by-triples", points = points, others = others),
        (AnyState::Balls(_), Some(starts)) => {
            let starts: Value = starts.iter().copied().collect();
            fact!("won-with-head-starts", points = points, others = others, starts = starts)
        }
    }
}

fn tie_break(state: &AnyState, winner: usize, points: Fact) -> Fact {
    match per_game!(state, |state| state.tie_break()) {
        TieBreak::None => fact!("level-without-tie-break", points = points),
        TieBreak::SecondPlayer => fact!("level-so-second-player", points = points),
        TieBreak::EveryIsland => fact!("level-on-every-island", points = points),
        TieBreak::Island { place, sizes } => {
            let (island, won, lost) =
                (fact!("nth-island", place = place + 1), sizes[winner], sizes[1 - winner]);
            fact!("level-so-island", points = points, island = island, won = won, lost = lost)
        }
        TieBreak::Balls(counts) => {
            let is_shared = |most| counts.iter().filter(|&&count| count == most).count() > 1;
            match ranked(counts.clone()) {
                (most, _) if is_shared(most) => {
                    fact!(
                        "level-on-balls",
                        points = points,
                        balls = fact!("balls-held", count = most)
                    )
                }
                (most, others) => {
                    fact!("level-so-balls", points = points, most = most, others = others)
                }
            }
        }
    }
}

/// The largest number, and the others in falling order.
fn ranked(mut numbers: Vec<u16>) -> (u16, Value) {
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    (numbers[0], numbers[1..].iter().copied().collect())
}

fn named(seats: &[usize], names: &[String]) -> Value {
    seats.iter().map(|&seat| names[seat].clone()).collect()
}

/// A one-line summary of a game, for a list of the games in a file.
pub fn summary(record: &Record, language: Language) -> String {
    let names = record.seat_names(language);
    let end = match (record.outcome(), record.ending()) {
        (None, _) => fact!("unfinished"),
        (Some(outcome), None) => headline(outcome, &names, false),
        (Some(outcome), Some(ending)) => {
            fact!(
                "ended-early",
                headline = headline(outcome, &names, true),
                reason = ending.reason.name()
            )
        }
    };
    let versus =
        |first: Value, second: Value| fact!("versus", first = first, second = second).into();
    let scores = record.last().scores().map(|score| score.to_string())[..names.len()].join("-");
    language.say(&fact!(
        "summary",
        game = options::name_of(record.game()),
        players = names.into_iter().map(Value::from).reduce(versus).expect("a game has seats"),
        moves = record.actions().len(),
        scores = scores,
        end = end,
    ))
}
