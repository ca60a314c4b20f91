//! What a file says about the end of a game, in `Result`, in `Ending` or after the moves.

use words::{Language, Refusal, RefusalKind, shown};

use super::tokens::{DASHES, Tokens};
use crate::claims::{self, Claim};
use crate::json::as_index;
use crate::names::default_name;
use crate::source::on_line;
use crate::{Reason, Record};

/// More than any sentence about a result needs. It bounds the search for a reading.
const MAX_CLAUSES: usize = 6;

const PUNCTUATION: [char; 11] = [',', ';', '.', ':', '!', '(', ')', '"', '-', '–', '—'];

// In each list, a phrase comes before any shorter one that it starts with.
const WINS: [&str; 6] = ["wins", "win", "won", "has won", "share the win", "shares the win"];
const DRAWS: [&str; 3] = ["draws", "draw", "drew"];
const LOSES: [&str; 3] = ["loses", "lose", "lost"];
const A_DRAW: [&str; 6] = ["draw", "drawn", "a draw", "tie", "1/2-1/2", "½-½"];
const ABANDONS: [&str; 3] = ["abandons", "abandoned", "abandon"];

const AFTER_BY: [&str; 5] = ["resignation", "time", "timeout", "forfeit", "agreement"];

/// Each phrase may stand alone. Except for an agreement, it may also follow the players who leave.
const ENDINGS: [(Reason, &[&str]); 4] = [
    (Reason::Resignation, &["resigns", "resigned", "resign", "resignation", "gives up", "gave up"]),
    (
        Reason::Time,
        &[
            "ran out of time",
            "runs out of time",
            "loses on time",
            "lost on time",
            "forfeits on time",
            "times out",
            "timed out",
            "time out",
            "timeout",
        ],
    ),
    (Reason::Forfeit, &["forfeits", "forfeited", "forfeit"]),
    (
        Reason::Agreement,
        &["agreement", "draw agreed", "agreed draw", "agreed", "the players agreed to it"],
    ),
];

/// After a player these could mean a win or a loss, so they stand only alone.
const ON_TIME: [&str; 3] = ["on time", "time forfeit", "time"];

/// A clause that a view adds with three or four players. It is accepted and ignored.
const OTHERS_RANK: &str = "and the others rank as they stand";

#[derive(Clone, Debug, Default)]
pub struct Statement {
    claims: Vec<Claim>,
    reason: Option<Reason>,
    leavers: Option<Vec<usize>>,
    /// Unlike the other words for a forfeit, "abandoned" does not blame the mover.
    is_abandoned: bool,
    /// It names the winners with no verb, as in `Result: Boris`.
    has_bare_winners: bool,
    is_after_moves: bool,
    /// A name that could be more than one seat.
    ambiguous: Option<String>,
}

impl Statement {
    /// The value of a field.
    pub fn read(value: &str, record: &Record) -> Result<Self, Refusal> {
        let tokens = Tokens::new(value);
        Self::default().continued(tokens, record, MAX_CLAUSES).ok_or_else(|| {
            let forms = "'21-20, seat 0 wins', 'Ana resigns', 'draw' or 'unfinished'";
            let value = shown(value.trim());
            Refusal::parse(format!("cannot read the result {value}; write it like {forms}"))
        })
    }

    pub fn after_moves(tokens: Tokens, record: &Record) -> Option<Self> {
        let start = Self { is_after_moves: true, ..Self::default() };
        start.continued(tokens, record, MAX_CLAUSES).filter(|whole| !whole.has_bare_winners)
    }

    pub fn has_reason(&self) -> bool {
        self.reason.is_some()
    }

    /// The first reading that uses up the tokens. Words of the grammar are tried before names, so
    /// that no player's name changes what they mean.
    fn continued(&self, mut tokens: Tokens, record: &Record, clauses: usize) -> Option<Self> {
        let is_separated = tokens.marks(&PUNCTUATION) || clauses == MAX_CLAUSES;
        if tokens.is_empty() {
            return (clauses < MAX_CLAUSES).then(|| self.clone());
        }
        let clauses = clauses.checked_sub(1)?;
        let follows_scores = matches!(self.claims.last(), Some(Claim::Scores(_)));
        let reading = |clause: &dyn Fn(&mut Self, &mut Tokens) -> Option<()>| {
            let (mut longer, mut rest) = (self.clone(), tokens);
            clause(&mut longer, &mut rest)?;
            longer.continued(rest, record, clauses)
        };
        reading(&Self::scores)
            .or_else(|| reading(&|it, rest| it.about(numbered_seats(rest)?, rest)))
            .or_else(|| reading(&|it, rest| it.set_phrase(rest, is_separated || follows_scores)))
            .or_else(|| reading(&|it, rest| it.about_players(rest, record)))
    }

    fn scores(&mut self, tokens: &mut Tokens) -> Option<()> {
        let mut scores = vec![tokens.number()? as f64];
        let next = |tokens: &mut Tokens| {
            (tokens.mark(&DASHES) || tokens.mark(&[':'])).then(|| tokens.number())?
        };
        while let Some(score) = tokens.attempt(next) {
            scores.push(score as f64);
        }
        (scores.len() > 1).then(|| self.claims.push(Claim::Scores(scores)))
    }

    /// A clause that names no player. It needs a mark before it, unless it starts with "by" or "on".
    fn set_phrase(&mut self, tokens: &mut Tokens, is_separated: bool) -> Option<()> {
        let by = |tokens: &mut Tokens| {
            (tokens.phrase("by") && tokens.clone().any_phrase(&AFTER_BY)).then_some(())
        };
        let is_joined = tokens.attempt(by).is_some() || tokens.clone().phrase("on");
        (is_separated || is_joined).then_some(())?;
        if tokens.any_phrase(&ABANDONS) {
            self.is_abandoned = true;
            return self.end(Reason::Forfeit);
        }
        if let Some(reason) =
            ending(tokens).or_else(|| tokens.any_phrase(&ON_TIME).then_some(Reason::Time))
        {
            return self.end(reason);
        }
        let claim = if tokens.any_phrase(&A_DRAW) {
            Claim::Draw
        } else if tokens.any_phrase(&["unfinished", "*"]) {
            Claim::Unfinished
        } else if tokens.any_phrase(&["on the tie-break", "on tie-break"]) {
            Claim::TieBreak
        } else {
            return tokens.phrase(OTHERS_RANK).then_some(());
        };
        self.claims.push(claim);
        Some(())
    }

    fn about_players(&mut self, tokens: &mut Tokens, record: &Record) -> Option<()> {
        if self.reason.is_some() {
            tokens.phrase("by");
        }
        let seats = list(tokens, |tokens| self.player(tokens, record))?;
        self.about(seats, tokens)
    }

    /// The rest of a clause that starts with these seats.
    fn about(&mut self, seats: Vec<usize>, tokens: &mut Tokens) -> Option<()> {
        tokens.mark(&['"']);
        let leaves = tokens.attempt(|tokens| ending(tokens).filter(|&it| it != Reason::Agreement));
        if let Some(reason) =
            leaves.or_else(|| tokens.any_phrase(&ABANDONS).then_some(Reason::Forfeit))
        {
            self.end(reason)?;
        } else if let Some(claims) = verdict(&seats, tokens) {
            self.claims.extend(claims);
            return Some(());
        } else if self.reason.is_none_or(|reason| reason == Reason::Agreement) {
            self.has_bare_winners = true;
            self.claims.push(Claim::Winners(seats));
            return Some(());
        }
        self.leavers.replace(seats).is_none().then_some(())
    }

    /// Sets the reason. It fails after a bare name: "Bo (forfeit)" does not say whether Bo won.
    fn end(&mut self, reason: Reason) -> Option<()> {
        let is_new = self.reason.replace(reason).is_none_or(|earlier| earlier == reason);
        (is_new && !self.has_bare_winners).then_some(())
    }

    /// A seat by its number, or by the longest name or default name that fits.
    fn player(&mut self, tokens: &mut Tokens, record: &Record) -> Option<usize> {
        tokens.marks(&['"']);
        if let Some(seat) = tokens.attempt(|tokens| tokens.phrase("seat").then(|| seat(tokens))?) {
            return Some(seat);
        }
        let seats = 0..record.game().players();
        let default =
            |seat| (seat, Language::ENGLISH.say(&default_name(record.game(), seat)).into());
        let numbered = |seat| (seat, format!("player {}", seat + 1).into());
        let defaults = seats.clone().map(default).chain(seats.map(numbered));
        // A name far longer than the rest of the line cannot be in it, and would be slow to try.
        let given = record.names().into_iter().flatten().enumerate();
        let given = given.filter(|(_, name)| name.as_wtf8().len() / 4 <= tokens.rest().len());
        let given = given.map(|(seat, name)| (seat, name.lossy()));
        let fitting = given.chain(defaults).filter_map(|(seat, name)| {
            let mut rest = *tokens;
            rest.phrase(name.trim_start_matches(PUNCTUATION)).then_some((seat, rest))
        });
        let mut fitting: Vec<_> = fitting.collect();
        let shortest = fitting.iter().map(|(_, rest)| rest.rest().len()).min()?;
        fitting.retain(|(_, rest)| rest.rest().len() == shortest);
        let (seat, rest) = fitting[0];
        if fitting.iter().any(|&(other, _)| other != seat) {
            self.ambiguous = Some(tokens.up_to(rest).to_owned());
        }
        *tokens = rest;
        Some(seat)
    }

    /// With two seats, "1-0" names the winner as in chess, unless it is the actual score and the
    /// statement also gives a winner or a draw.
    fn claims(&self, record: &Record) -> Vec<Claim> {
        let has_verdict =
            self.claims.iter().any(|it| matches!(it, Claim::Winners(_) | Claim::Draw));
        let scores = || record.last().scores().map(f64::from);
        let as_meant = |claim: &Claim| match claim {
            Claim::Scores(stated)
                if matches!(stated[..], [1.0, 0.0] | [0.0, 1.0])
                    && record.game().players() == 2
                    && !(has_verdict && *stated == scores()[..2]) =>
            {
                Claim::Winners(vec![stated[1] as usize])
            }
            _ => claim.clone(),
        };
        self.claims.iter().map(as_meant).collect()
    }
}

fn ending(tokens: &mut Tokens) -> Option<Reason> {
    ENDINGS.iter().find(|(_, phrases)| tokens.any_phrase(phrases)).map(|&(reason, _)| reason)
}

fn verdict(seats: &[usize], tokens: &mut Tokens) -> Option<Vec<Claim>> {
    if tokens.any_phrase(&WINS) {
        Some(vec![Claim::Winners(seats.to_vec())])
    } else if tokens.any_phrase(&DRAWS) {
        Some(vec![Claim::Draw, Claim::Winners(seats.to_vec())])
    } else {
        tokens.any_phrase(&LOSES).then(|| vec![Claim::Losers(seats.to_vec())])
    }
}

fn seat(tokens: &mut Tokens) -> Option<usize> {
    as_index(tokens.number()?)
}

/// "seat 1", or "seats 0 and 2".
fn numbered_seats(tokens: &mut Tokens) -> Option<Vec<usize>> {
    tokens.any_phrase(&["seat", "seats"]).then(|| list(tokens, seat))?
}

/// "a", "a and b" or "a, b and c". Without an "and" after it, a comma ends the list.
fn list(
    tokens: &mut Tokens,
    mut item: impl FnMut(&mut Tokens) -> Option<usize>,
) -> Option<Vec<usize>> {
    let mut items = vec![item(tokens)?];
    let (mut ahead, mut count) = (*tokens, 1);
    while items.len() < rules::MAX_PLAYERS {
        let has_comma = ahead.marks(&[',', '"']);
        let has_and = ahead.phrase("and");
        let Some(next) = (has_comma || has_and).then(|| item(&mut ahead)).flatten() else { break };
        items.push(next);
        if has_and {
            (*tokens, count) = (ahead, items.len());
        }
    }
    items.truncate(count);
    items.sort_unstable();
    Some(items)
}

/// Ends the record as the statements say, and checks each of them. They come with their lines.
pub fn apply(statements: &[(usize, Statement)], record: &mut Record) -> Result<(), Refusal> {
    if let Some((line, name)) =
        statements.iter().find_map(|(line, it)| Some((line, it.ambiguous.as_ref()?)))
    {
        let cause = format!("{} could be more than one player; name the seat instead", shown(name));
        return Err(on_line(*line, Refusal::parse(cause)));
    }
    // After "resign" among the moves, the game on the board is indeed unfinished.
    let is_cut_short = statements.iter().any(|(_, it)| it.is_after_moves && it.has_reason());
    let mut claims: Vec<_> = statements.iter().map(|(_, it)| it.claims(record)).collect();
    if is_cut_short {
        claims.iter_mut().for_each(|claims| claims.retain(|claim| *claim != Claim::Unfinished));
    }
    if let Some((line, _)) = statements.iter().rfind(|(_, it)| it.has_reason()) {
        let ended = end(statements, &claims.concat(), record);
        ended.map_err(|refusal| on_line(*line, refusal.of_kind(RefusalKind::Parse)))?;
    }
    statements.iter().zip(&claims).try_for_each(|((line, _), claims)| {
        claims::check(record, claims).map_err(|refusal| on_line(*line, refusal))
    })
}

/// The seats that leave are those named; or else the mover, or the only seat that fits the claims.
fn end(
    statements: &[(usize, Statement)],
    claims: &[Claim],
    record: &mut Record,
) -> Result<(), Refusal> {
    let endings = statements.iter().map(|(_, it)| it).filter(|it| it.has_reason());
    let mut reasons: Vec<_> = endings.clone().filter_map(|it| it.reason).collect();
    let mut named: Vec<_> = endings.clone().filter_map(|it| it.leavers.as_deref()).collect();
    reasons.dedup();
    named.dedup();
    let ([reason], [] | [_]) = (&reasons[..], &named[..]) else {
        return Err(Refusal::parse("the game is said to end in two different ways"));
    };
    if *reason == Reason::Agreement || !named.is_empty() || record.last().is_over() {
        return record.end(*reason, named.first().copied());
    }
    let names_a_side = claims.iter().any(|it| matches!(it, Claim::Winners(_) | Claim::Losers(_)));
    if endings.clone().all(|it| it.is_abandoned) && !names_a_side {
        return Ok(());
    }
    let (state, players) = (record.last(), record.game().players());
    let fits = |seat: &usize| {
        claims.iter().all(|claim| claim.holds(Some(state.judge_without(1 << seat)), players))
    };
    match (0..players).filter(fits).collect::<Vec<_>>()[..] {
        [seat] => record.end(*reason, Some(&[seat])),
        [first, ..] if !fits(&state.to_move()) => Err(Refusal::parse(format!(
            "say who left the game, as in 'Ending: {}, seat {first}'",
            reason.name()
        ))),
        _ => record.end(*reason, None),
    }
}
