//! Splitting a file's lines into games. After an error, reading resumes at the next game.

use rules::AnyGame;
use rules::balls::Balls;
use rules::tonga::Tonga;
use words::{Refusal, shown};

use super::between::{Ambiguity, Conventions};
use super::lines::{Field, Line, Lines};
use super::tokens::{Token, Tokens};
use super::{game, moves, values};
use crate::source::{Found, MAX_LENGTH, Source, on_line, too_long};
use crate::version;

/// Far more than any game needs. Short lines take much more memory than their text.
const MAX_OTHER_LINES: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// Above the first game, or under a line `Format`.
    #[default]
    Title,
    Game,
    /// From a fault to the next game.
    Skipping,
}

#[derive(Default)]
pub struct Games {
    lines: Lines,
    parser: game::Parser,
    stage: Stage,
    /// The lines of the game that is being read, its line `Game` first.
    game: Vec<Line>,
    /// The last lines, if they may stand above the next game.
    leading: Vec<Line>,
    /// The characters in `game` and `leading`.
    length: usize,
    /// How many lines in `game` are not names or tags.
    other_lines: usize,
    conventions: Conventions,
    /// The previous game, held back until the current game resolves its ambiguous line.
    held: Option<(Ambiguity, Vec<Found>)>,
    /// If the game was yielded early from a pipe, how many lines it had then.
    yielded_lines: Option<usize>,
    /// The fault to report if the title turns out to be the whole file.
    only_title: Option<Refusal>,
    has_begun: bool,
    is_version_unknown: bool,
}

impl Games {
    /// Takes all whole lines. Returns true, and stops there, where JSON comes before any game.
    pub fn read(&mut self, source: &mut Source, is_waiting: bool, found: &mut Vec<Found>) -> bool {
        loop {
            let line = source.peek_line();
            if !self.has_begun && starts_json(line.unwrap_or(source.rest()), line.is_some()) {
                found.extend(self.misplaced(None).map(Err));
                return true;
            }
            let Some(text) = line else { break };
            let length = text.len();
            let read = self.lines.read(source.line_number(), text, self.stage == Stage::Game);
            if let Err(refusal) = read.and_then(|line| self.take(line, found)) {
                self.fail(refusal, found);
            }
            source.skip_line_of(length);
        }
        if source.is_complete {
            self.finish(found);
        } else if is_waiting && source.rest().is_empty() {
            self.yield_early(found);
        }
        false
    }

    fn take(&mut self, line: Line, found: &mut Vec<Found>) -> Result<(), Refusal> {
        if line.is_gap {
            self.take_gap(line)
        } else if line.field == Field::Format {
            self.end_game_at(&line, found);
            (self.stage, self.is_version_unknown) = (Stage::Title, true);
            line.read(|value| version::check(values::version(value)?))?;
            self.is_version_unknown = false;
            Ok(())
        } else if line.field == Field::Game || self.stage == Stage::Game && is_damaged_start(&line)
        {
            self.end_game_at(&line, found);
            self.begin(line);
            Ok(())
        } else if line.may_lead {
            self.count(&line)?;
            self.leading.push(line);
            Ok(())
        } else if self.stage == Stage::Game {
            self.count(&line)?;
            self.game.append(&mut self.leading);
            self.game.push(line);
            Ok(())
        } else {
            self.take_title(&line)
        }
    }

    /// Takes a line without words. In a game it may be a board's empty row, and in a title an
    /// underline.
    fn take_gap(&mut self, line: Line) -> Result<(), Refusal> {
        if self.stage != Stage::Game {
            return if line.text().is_empty() { Ok(()) } else { self.take_title(&line) };
        }
        if self.leading.is_empty()
            && self.yielded_lines.is_none()
            && !line.value.trim_matches(' ').is_empty()
        {
            self.count(&line)?;
            self.game.push(line);
        }
        Ok(())
    }

    /// A title is skipped, but what belongs to a game is refused.
    fn take_title(&mut self, line: &Line) -> Result<(), Refusal> {
        if self.stage == Stage::Skipping {
            self.leading.clear();
            self.length = 0;
            return Ok(());
        }
        let games = [AnyGame::Tonga(Tonga::default()), AnyGame::Balls(Balls::default())];
        let is_of_a_game = match line.field {
            Field::None => games.iter().any(|&game| moves::holds_only_moves(game, &line.value)),
            field => field != Field::Unknown,
        };
        if let Some(refusal) = is_of_a_game.then(|| self.misplaced(Some(line))).flatten() {
            return Err(refusal);
        }
        if line.value.contains("\"moves\"") {
            let cause = format!("a JSON record starts with '{{', unlike {}", shown(&line.text()));
            return Err(line.refused(Refusal::parse(cause)));
        }
        if line.field == Field::None {
            let is_remark = |line: &mut Line| matches!(line.field, Field::Remark | Field::Tag);
            self.leading
                .extract_if(.., is_remark)
                .for_each(|line| self.conventions.see_in_title(&line));
            // Only four other fields can lead, so one more is enough to be refused as a repeat.
            self.leading.truncate(5);
            self.length = length_of(&self.leading);
        }
        self.only_title.get_or_insert_with(|| {
            line.refused(Refusal::parse(format!(
                "found no game, only text such as {}; a game starts with a line like \
                 'Game: Tonga', or is a JSON object",
                shown(&line.text())
            )))
        });
        Ok(())
    }

    /// Refuses a `Names` line that has no game below it, or else `line`.
    fn misplaced(&self, line: Option<&Line>) -> Option<Refusal> {
        let line = self.leading.iter().find(|line| line.field == Field::Names).or(line)?;
        let cause = format!("{} must come after a line like 'Game: Tonga'", shown(&line.text()));
        Some(line.refused(Refusal::parse(cause)))
    }

    fn count(&mut self, line: &Line) -> Result<(), Refusal> {
        self.length += length_of(std::slice::from_ref(line));
        if self.length > MAX_LENGTH {
            return Err(on_line(line.number, too_long(&line.text())));
        }
        self.other_lines += usize::from(!line.may_lead);
        if self.other_lines > MAX_OTHER_LINES {
            let cause = "a record is limited to 10,000 lines, besides those of its names and tags";
            return Err(on_line(line.number, Refusal::parse(cause)));
        }
        Ok(())
    }

    fn begin(&mut self, line: Line) {
        self.has_begun = true;
        self.conventions.see_above(&self.leading);
        self.length = length_of(&self.leading);
        self.game.push(line);
        self.game.append(&mut self.leading);
        self.stage = Stage::Game;
        if self.is_version_unknown {
            self.game.clear();
            self.stage = Stage::Skipping;
        }
    }

    /// Gives the game its part of the lines above `next`, and ends it.
    fn end_game_at(&mut self, next: &Line, found: &mut Vec<Found>) {
        if self.stage != Stage::Game {
            return;
        }
        let (count, ambiguity) = self.conventions.divide(&self.game, &self.leading, next);
        self.game.extend(self.leading.drain(..count));
        let games = self.end_game(None, found);
        match ambiguity.filter(|_| next.field != Field::Format) {
            Some(ambiguity) => self.held = Some((ambiguity, games)),
            None => found.extend(games),
        }
    }

    /// Returns the game, its fault, or both. Any game that was held goes into `found`.
    fn end_game(&mut self, fault: Option<Refusal>, found: &mut Vec<Found>) -> Vec<Found> {
        let fault = self.lines.take_open_comment().or(fault);
        let mut games = match self.yielded_lines.take() {
            Some(count) => {
                self.game.get(count).map(came_too_late).or(fault).map(Err).into_iter().collect()
            }
            None => self.parser.read(&self.game, fault),
        };
        match self.held.take() {
            Some((ambiguity, earlier)) if ambiguity.is_resolved_by(&self.game) => {
                found.extend(earlier)
            }
            Some((Ambiguity { refusal, .. }, _)) => {
                games = vec![Err(refusal.clone()), Err(refusal)]
            }
            None => {}
        }
        self.game.clear();
        self.other_lines = 0;
        games
    }

    fn fail(&mut self, refusal: Refusal, found: &mut Vec<Found>) {
        let games = match self.stage {
            Stage::Title => vec![Err(refusal)],
            Stage::Game => self.end_game(Some(refusal), found),
            Stage::Skipping => Vec::new(),
        };
        found.extend(games);
        self.leading.clear();
        (self.stage, self.length, self.only_title) = (Stage::Skipping, 0, None);
    }

    fn finish(&mut self, found: &mut Vec<Found>) {
        if self.stage == Stage::Game {
            let fault = self.conventions.check_last(&self.leading);
            self.game.extend(self.leading.drain(..).filter(|_| fault.is_none()));
            let games = self.end_game(fault, found);
            found.extend(games);
        } else if self.stage == Stage::Title {
            let only_title = self.only_title.take().filter(|_| !self.has_begun);
            found.extend(self.misplaced(None).or(only_title).map(Err));
        }
        self.stage = Stage::Skipping;
    }

    /// Yields a game that ends with its result, without waiting for a pipe's next game.
    fn yield_early(&mut self, found: &mut Vec<Found>) {
        let is_ready =
            self.leading.is_empty() && self.held.is_none() && self.yielded_lines.is_none();
        if is_ready && game::ends_with_result(&self.game) {
            found.extend(self.parser.read(&self.game, None));
            self.yielded_lines = Some(self.game.len());
        }
    }
}

fn length_of(lines: &[Line]) -> usize {
    lines.iter().map(|line| 1 + line.value.chars().count()).sum()
}

fn came_too_late(line: &Line) -> Refusal {
    let cause = "comes too late: from a pipe, a game is taken as soon as it has its result";
    line.refused(Refusal::parse(format!("{} {cause}", shown(&line.text()))))
}

/// Whether the line was meant to start a game, as "Gmae: Tonga" or "Tonga size=7" was.
fn is_damaged_start(line: &Line) -> bool {
    if !matches!(line.field, Field::None | Field::Unknown) {
        return false;
    }
    let mut tokens = Tokens::new(&line.value);
    (0..2).any(|_| {
        let rest = tokens.rest();
        let is_name = |word| {
            ["tonga", "taiji", "balls", "collecto"].iter().any(|it| it.eq_ignore_ascii_case(word))
        };
        let is_rules = tokens.word().is_some_and(is_name) && values::rules(rest).is_ok();
        tokens.marks(&[',', ';', '=']);
        is_rules
    })
}

/// Whether the line starts JSON. A bracket is not enough, since a title may start with one too.
fn starts_json(line: &str, is_whole: bool) -> bool {
    let mut tokens = Tokens::new(line);
    let is_array = tokens.marks(&['[']);
    match (tokens.next(), tokens.next(), tokens.next()) {
        (Some(Token::Mark('{')), Some(Token::Mark('"' | '\'' | '}')), _)
        | (Some(Token::Mark('{')), Some(Token::Word(_)), Some(Token::Mark(':'))) => true,
        (Some(Token::Mark('{')), None, _) => is_whole,
        (None | Some(Token::Mark(']')), None, _) => is_whole && is_array,
        _ => false,
    }
}
