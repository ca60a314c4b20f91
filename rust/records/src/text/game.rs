//! One game, from its lines to its record.

use std::collections::HashMap;

use rules::AnyGame;
use words::{Refusal, shown};

use super::header::is_header;
use super::lines::{Field, LABELS, Line, field_named, has_content};
use super::statements::{self, Statement};
use super::tokens::{Token, Tokens};
use super::{moves, values};
use crate::source::{Found, on_line};
use crate::start::Start;
use crate::{Record, UserText};

struct Fault {
    refusal: Refusal,
    /// The line's index, if it could belong to a following game that lacks its `Game` line.
    stray: Option<usize>,
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, stray: None }
    }
}

/// Parses one game after another.
#[derive(Default)]
pub struct Parser {
    /// The value of the last line `Game`, and its rules. Most files have the same throughout.
    last_rules: Option<(String, AnyGame)>,
}

impl Parser {
    /// Returns the game or its error, or both if a stray line follows a complete game. `after` is
    /// an error that was found after `lines`.
    pub fn read(&mut self, lines: &[Line], after: Option<Refusal>) -> Vec<Found> {
        let parsed = match after {
            Some(refusal) => Err(Fault { refusal, stray: Some(lines.len()) }),
            None => self.rules(&lines[0]).map_err(Fault::from).and_then(|game| parse(lines, game)),
        };
        let (before, refusal) = match parsed {
            Ok(record) => return vec![Ok(record)],
            Err(Fault { refusal, stray: None }) => return vec![Err(refusal)],
            Err(Fault { refusal, stray: Some(index) }) => (&lines[..index], refusal),
        };
        // Names or remarks above a stray line could be the next game's.
        let is_whole = |record: &Record| {
            before.last().is_some_and(|line| !line.may_lead)
                && (record.outcome().is_some() || ends_with_result(before))
        };
        match self.read(before, None).as_slice() {
            [Ok(record)] if is_whole(record) => vec![Ok(record.clone()), Err(refusal)],
            earlier @ [Ok(_), Err(_)] => earlier.to_vec(),
            _ => vec![Err(refusal)],
        }
    }

    fn rules(&mut self, line: &Line) -> Result<AnyGame, Refusal> {
        if line.field != Field::Game {
            return Err(line.refused(values::expected("a line like 'Game: Tonga'", &line.text())));
        }
        match self.last_rules {
            Some((ref value, game)) if *value == line.value => Ok(game),
            _ => Ok(self.last_rules.insert((line.value.clone(), line.read(values::rules)?)).1),
        }
    }
}

/// Whether the last line is the result, and there are moves before it.
pub fn ends_with_result(lines: &[Line]) -> bool {
    let mut lines = lines.iter().rev().filter(|line| !line.is_gap);
    lines.next().is_some_and(|line| line.field == Field::Result)
        && lines.any(|line| matches!(line.field, Field::Moves | Field::None))
}

fn parse(lines: &[Line], game: AnyGame) -> Result<Record, Fault> {
    let fields = Fields::sort(lines, game)?;
    let mut record = Record::new(fields.start()?.to_state(game).map_err(|(name, refusal)| {
        let field = name.and_then(|name| fields.get(field_named(name).0));
        field.unwrap_or(&lines[0]).refused(refusal)
    })?);
    fields.name_players(&mut record)?;
    record.tags = tags(lines)?;
    let mut statements = play(lines, &fields.move_lines, &mut record)?;
    for line in [Field::Ending, Field::Result].into_iter().filter_map(|field| fields.get(field)) {
        let statement = line.read(|value| Statement::read(value, &record))?;
        if line.field == Field::Ending && !statement.has_reason() {
            let wanted = "resignation, time, forfeit or agreement";
            return Err(line.refused(values::expected(wanted, &line.value)).into());
        }
        statements.push((line.number, statement));
    }
    statements::apply(&statements, &mut record)?;
    Ok(record)
}

/// A game's lines, by what they give.
#[derive(Default)]
struct Fields<'a> {
    /// For each field that comes at most once.
    single: [Option<&'a Line>; Field::Remark as usize],
    rows: &'a [Line],
    /// The indices of the lines with moves.
    move_lines: Vec<usize>,
}

impl<'a> Fields<'a> {
    fn sort(lines: &'a [Line], game: AnyGame) -> Result<Self, Fault> {
        let (mut fields, mut index) = (Self::default(), 1);
        while let Some(line) = lines.get(index) {
            let stray =
                |cause| Fault { refusal: line.refused(Refusal::parse(cause)), stray: Some(index) };
            match line.field {
                Field::Tag | Field::Remark | Field::None => {}
                Field::Unknown => return Err(stray(unknown_field(line))),
                Field::White | Field::Black if matches!(game, AnyGame::Balls(_)) => {
                    return Err(stray(unknown_field(line)));
                }
                field => {
                    if let Some(earlier) = fields.single[field as usize].replace(line) {
                        let fault = stray(format!(
                            "this game has its {} on line {} already; a new game starts with 'Game:'",
                            line.key(),
                            earlier.number
                        ));
                        let is_about_the_end = matches!(field, Field::Ending | Field::Result);
                        return Err(if is_about_the_end { fault.refusal.into() } else { fault });
                    }
                }
            }
            if matches!(line.field, Field::Moves | Field::None) && has_content(&line.value) {
                fields.move_lines.push(index);
            } else if line.field == Field::Board {
                fields.rows = rows(&lines[index..], game.size());
                index += fields.rows.len();
            }
            index += 1;
        }
        Ok(fields)
    }

    fn get(&self, field: Field) -> Option<&'a Line> {
        self.single[field as usize]
    }

    fn read<T>(
        &self,
        field: Field,
        parse: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.get(field).map(|line| line.read(parse)).transpose()
    }

    fn start(&self) -> Result<Start, Refusal> {
        // Empty cells are part of a board that is given on the field's own line.
        let inline = |value: &str| {
            Ok(if value.contains('/') { value } else { values::trim_padding(value) }.to_owned())
        };
        let mut board = self.read(Field::Board, inline)?;
        board.iter_mut().for_each(|board| board.reserve(32 * self.rows.len()));
        for row in self.rows {
            board.get_or_insert_default().extend(["\n", row.decoded()?]);
        }
        Ok(Start {
            board,
            to_move: self.read(Field::ToMove, values::seat)?,
            trays: self.read(Field::Trays, values::trays)?,
            seed: self.read(Field::Seed, values::seed)?,
            state: self.read(Field::State, |value| Ok(values::trim_padding(value).to_owned()))?,
        })
    }

    fn name_players(&self, record: &mut Record) -> Result<(), Refusal> {
        let players = record.game().players();
        self.read(Field::Names, |value| {
            let advice = "put a name that has a comma or a '#' in quotes";
            record
                .set_names(values::names(value, players)?)
                .map_err(|refusal| Refusal::parse(format!("{refusal}; {advice}")))
        })?;
        for (seat, field) in [Field::White, Field::Black].into_iter().enumerate() {
            let Some(line) = self.get(field) else { continue };
            let mut names =
                record.names().map_or(vec![UserText::default(); players], <[_]>::to_vec);
            let name = line.read_raw(values::player)?;
            if self.get(Field::Names).is_some() && names[seat] != name {
                let cause = format!("{} contradicts the line 'Names'", shown(&line.text()));
                return Err(line.refused(Refusal::parse(cause)));
            }
            names[seat] = name;
            record.set_names(names)?;
        }
        Ok(())
    }
}

fn unknown_field(line: &Line) -> String {
    let known = LABELS.map(|(label, _)| label).join(", ");
    format!("unknown field {}; the fields are {known}, and # starts a comment", shown(&line.key()))
}

/// The rows under a line `Board`, which is the first of `lines`.
fn rows(lines: &[Line], size: usize) -> &[Line] {
    let is_files = |text: &str| {
        let letters = text.bytes().filter(u8::is_ascii_alphanumeric);
        letters.map(|letter| letter.to_ascii_lowercase()).eq((b'a'..).take(size))
    };
    // The row of file letters and a table's horizontal rules do not count as ranks.
    let ranks_in =
        |line: &Line| match is_files(&line.value) || line.is_gap && line.value.contains('-') {
            true => 0,
            false => line.value.split('/').filter(|row| !row.trim_matches(' ').is_empty()).count(),
        };
    let has_inline_rows = !values::trim_padding(&lines[0].value).is_empty();
    let mut ranks = if has_inline_rows { ranks_in(&lines[0]) } else { 0 };
    let count = lines[1..].iter().take_while(|line| {
        // One empty row too many is kept, to be refused.
        let is_dots = || Tokens::new(&line.value).eq(std::iter::repeat_n(Token::Mark('.'), size));
        let is_row =
            line.field == Field::None && (ranks < size || is_files(&line.value) || is_dots());
        ranks += if is_row { ranks_in(line) } else { 0 };
        is_row
    });
    &lines[1..=count.count()]
}

/// The game's tags. A repeated name appends a line to the first tag of that name.
fn tags(lines: &[Line]) -> Result<Vec<(UserText, UserText)>, Refusal> {
    let (mut tags, mut places) = (Vec::<(_, UserText)>::new(), HashMap::<_, usize>::new());
    for line in lines {
        let (name, value) = match line.field {
            Field::Tag => line.read(values::tag)?,
            Field::Remark => ((*line.label).into(), line.read_raw(values::text)?),
            _ => continue,
        };
        match places.get(&name) {
            Some(&place) => tags[place].1.append_line(&value),
            None => {
                places.insert(name.clone(), tags.len());
                tags.push((name, value));
            }
        }
    }
    Ok(tags)
}

/// Plays the moves, and returns the statements that follow them, each with its line.
fn play(
    lines: &[Line],
    indices: &[usize],
    record: &mut Record,
) -> Result<Vec<(usize, Statement)>, Fault> {
    let (game, mut statements, mut moves) = (record.game(), Vec::new(), Vec::with_capacity(8));
    for &index in indices {
        let line = &lines[index];
        let read = moves::read(&line.value, record, &mut moves);
        if read.is_err() && index == indices[0] && is_header(&line.value, record) {
            continue;
        }
        if !moves.is_empty() && !statements.is_empty() {
            let cause = "there are moves after the words that end the game";
            return Err(on_line(line.number, Refusal::parse(cause)).into());
        }
        for typed in &moves {
            let played = record.play_move(typed.mv, typed.text);
            played.map_err(|refusal| line.refused(record.at_next_move(refusal)))?;
        }
        match read {
            Ok(statement) => statements.extend(statement.map(|it| (line.number, it))),
            Err(rest) => {
                let is_stray = moves.is_empty() && line.field == Field::None;
                let refusal = match is_stray && record.last().is_over() {
                    true => values::expected("a result, or a line like 'Game: Tonga'", &line.value),
                    false => record.at_next_move(moves::unreadable(game, rest)),
                };
                return Err(Fault {
                    refusal: line.refused(refusal),
                    stray: is_stray.then_some(index),
                });
            }
        }
    }
    Ok(statements)
}
