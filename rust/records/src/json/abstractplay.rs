//! AbstractPlay's records of Taiji, whose "tonga" variant allows diagonal pairs.
//!
//! The shape is that of their game-record schema 1-0-0, in AbstractPlay/recranks, of which only the
//! keys that matter here are checked. The variants are those of `src/games/taiji.ts` in
//! AbstractPlay/gameslib.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use words::{Refusal, RefusalKind, shown};

use super::{Document, Pairs, whole};
use crate::claims::{self, Claim};
use crate::options::{self, Options};
use crate::source::{Found, UNDECODABLE, undecodable};
use crate::{Reason, Record, UserText};

#[derive(Deserialize)]
struct Published {
    header: Header,
    /// By round and seat: `null`, a move, or an object with a `move`.
    moves: Vec<Vec<Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "an object")]
struct Header {
    game: Title,
    site: Site,
    date_start: UserText,
    date_end: UserText,
    #[serde(rename = "date-generated")]
    _date_generated: UserText,
    players: Vec<Player>,
    event: Option<UserText>,
    round: Option<Identifier>,
    #[serde(rename = "startingPosition")]
    starting_position: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Title {
    name: String,
    variants: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Site {
    name: UserText,
    gameid: Option<Identifier>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Player {
    name: UserText,
    result: f64,
    score: Option<f64>,
}

/// A string, or the digits of a number, however many there are.
struct Identifier(UserText);

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        let digits = match text.parse() {
            Ok(number) => whole(&number).map_or(text.to_owned(), |number| number.to_string()),
            Err(_) => {
                let string = serde_json::from_str(text).map(Self);
                return string.map_err(|_| Error::custom("expected a string or a number"));
            }
        };
        Ok(Self(digits.as_str().into()))
    }
}

/// Their Taiji counts two islands on every board, and has no tie-break.
const DEFAULTS: [(&str, &str); 5] =
    [("size", "9"), ("diagonal", "false"), ("islands", "2"), ("scoring", "sum"), ("ties", "draw")];

/// Each variant's code and its English label, by either of which a record names it, and its option.
const VARIANTS: [(&str, &str, (&str, &str)); 10] = [
    ("7x7", "smaller board: 7x7", ("size", "7")),
    ("#board", "default board: 9x9", ("size", "9")),
    ("11x11", "larger board: 11x11", ("size", "11")),
    ("onegroup", "scoring: single largest group", ("islands", "1")),
    ("#groups", "scoring: largest two groups", ("islands", "2")),
    ("threegroups", "scoring: largest three groups", ("islands", "3")),
    ("#scoring", "simple sum", ("scoring", "sum")),
    ("squares", "sum of squares", ("scoring", "squares")),
    ("products", "product", ("scoring", "product")),
    ("tonga", "tonga (diagonal placement)", ("diagonal", "true")),
];

/// These change nothing. The last four are written for a default that has no label.
const NO_VARIANT: [&str; 7] = [
    "",
    "#opening",
    "no pie",
    "default board",
    "default groups",
    "default scoring",
    "default opening",
];

const ENDINGS: [(&str, Reason); 4] = [
    ("resign", Reason::Resignation),
    ("timeout", Reason::Time),
    ("draw", Reason::Agreement),
    ("abandoned", Reason::Forfeit),
];

pub fn read(document: Document) -> Found {
    let Published { header, moves } = document.read()?;
    let game = options::build("tonga", &options_of(&header, document)?)?;
    if header.starting_position.as_ref().is_some_and(|position| !position.is_empty()) {
        let refusal = Refusal::parse("Taiji has no starting position");
        return Err(document.at(&["header", "startingPosition"], refusal));
    }
    let mut record = Record::new(game.start(0));
    let at_players = |refusal| document.at(&["header", "players"], refusal);
    let names: Vec<_> = header.players.iter().map(|player| player.name.clone()).collect();
    record.tags = tags_of(&header);
    let mut kept = names.iter().chain(record.tags.iter().map(|(_, value)| value));
    if kept.any(|text| text.lossy().contains(UNDECODABLE)) {
        return Err(document.at(&["header"], undecodable()));
    }
    record.set_names(names).map_err(at_players)?;
    let reason = play(&mut record, &moves, document)?;
    let checked = judge(&mut record, reason, &header.players);
    checked.map_err(|refusal| at_players(refusal.of_kind(RefusalKind::Parse)))?;
    Ok(record)
}

/// Returns the early end that stands in place of a last move.
fn play(
    record: &mut Record,
    rounds: &[Vec<Value>],
    document: Document,
) -> Result<Option<Reason>, Refusal> {
    let entries = rounds.iter().enumerate().flat_map(|(round, entries)| {
        entries.iter().enumerate().map(move |(seat, entry)| ([round, seat], entry))
    });
    let mut entries = entries.filter(|(_, entry)| !entry.is_null()).peekable();
    while let Some((place, entry)) = entries.next() {
        let text = entry.as_str().or_else(|| entry.get("move")?.as_str());
        let text = text.ok_or_else(|| Refusal::parse("a move is a string, or an object with one"));
        let is_word = |word: &str| text.as_ref().is_ok_and(|text| text.eq_ignore_ascii_case(word));
        if entries.peek().is_none()
            && let Some((_, reason)) = ENDINGS.into_iter().find(|(word, _)| is_word(word))
        {
            return Ok(Some(reason));
        }
        text.and_then(|text| record.play_text(text)).map_err(|refusal| {
            let [round, seat] = place.map(|index| index.to_string());
            document.at(&["moves", &round, &seat], refusal)
        })?;
    }
    Ok(None)
}

/// Ends the record as the players' results say, and checks them.
fn judge(record: &mut Record, reason: Option<Reason>, players: &[Player]) -> Result<(), Refusal> {
    let best = players.iter().map(|player| player.result).fold(f64::MIN, f64::max);
    let (winners, losers): (Vec<_>, Vec<_>) =
        (0..players.len()).partition(|&seat| players[seat].result == best);
    let scores: Option<Vec<_>> = players.iter().map(|player| player.score).collect();
    match reason {
        // A game that both abandoned has no loser, and stays unfinished.
        Some(Reason::Forfeit) if losers.is_empty() => {
            return claims::check(record, &[Claim::Unfinished]);
        }
        Some(Reason::Agreement) => return record.end(Reason::Agreement, None),
        Some(reason) if losers.is_empty() => {
            let cause = format!("the game ends by {}, but no player has lost", reason.name());
            return Err(Refusal::parse(cause));
        }
        Some(reason) => record.end(reason, Some(&losers))?,
        None => {}
    }
    // Their schema does not say what a score is after an early end.
    let scores = scores.filter(|_| reason.is_none()).map(Claim::Scores);
    claims::check(record, &scores.into_iter().chain([Claim::Winners(winners)]).collect::<Vec<_>>())
}

fn tags_of(header: &Header) -> Vec<(UserText, UserText)> {
    let tags = [
        ("Event", header.event.as_ref()),
        ("Site", Some(&header.site.name)),
        ("GameId", header.site.gameid.as_ref().map(|id| &id.0)),
        ("Date", Some(&header.date_start)),
        ("EndDate", Some(&header.date_end)),
        ("Round", header.round.as_ref().map(|round| &round.0)),
    ];
    tags.into_iter().filter_map(|(name, value)| Some((name.into(), value?.clone()))).collect()
}

fn options_of(header: &Header, document: Document) -> Result<Options, Refusal> {
    if !header.game.name.eq_ignore_ascii_case("taiji") {
        let name = shown(&header.game.name);
        let cause = format!("this is a game of {name}; of AbstractPlay's games only Taiji is read");
        return Err(document.at(&["header", "game", "name"], Refusal::parse(cause)));
    }
    // Labels get reworded, so the codes in an id like `UUID#taiji:7x7|tonga` come first.
    let id = header.site.gameid.as_ref().map(|id| id.0.lossy()).unwrap_or_default();
    let codes = id.split_once("#taiji:").map(|(_, codes)| codes.split('|').collect());
    let labels = header.game.variants.iter().flatten().map(String::as_str).collect();
    let is_in_id = codes.is_some();
    let (variants, mut chosen): (Vec<_>, Vec<(&str, &str)>) = (codes.unwrap_or(labels), vec![]);
    for (index, variant) in variants.into_iter().enumerate() {
        let name = variant.trim().to_lowercase();
        let known = VARIANTS.iter().find(|(code, label, _)| *code == name || *label == name);
        let problem = match known.map(|&(.., option)| option) {
            None if NO_VARIANT.contains(&name.as_str()) => continue,
            None => "is not supported",
            Some((key, value)) if chosen.iter().any(|old| old.0 == key && old.1 != value) => {
                "contradicts another"
            }
            Some(option) => {
                chosen.push(option);
                continue;
            }
        };
        let refusal = Refusal::parse(format!("the variant {} {problem}", shown(variant)));
        return Err(match is_in_id {
            true => document.at(&["header", "site", "gameid"], refusal),
            false => document.at(&["header", "game", "variants", &index.to_string()], refusal),
        });
    }
    let option = |(key, usual): (&str, &str)| {
        let word = chosen.iter().find(|option| option.0 == key).map_or(usual, |option| option.1);
        (key.to_owned(), options::value_of(word))
    };
    Ok(Pairs(DEFAULTS.map(option).into()))
}
