//! The label of a seat's row: who it is, how it stands, and its score.
//!
//! Each function draws from the middle of the row's left edge.

use rules::AnyState;
use words::{Language, fact};

use crate::balls::STAR;
use crate::layout::LABEL_WIDTH;
use crate::shapes::{ACCENT, Anchor, FAINT_INK, Form, INK, Shape, Transform};
use crate::shapes::{at, group, path, square, text};

const SCORE_RIGHT: f32 = LABEL_WIDTH - 14.0;
const SCORE_SIZE: f32 = 20.0;
const NAME_SIZE: f32 = 14.0;
const SMALLEST_NAME_SIZE: f32 = 9.0;

#[derive(Clone, Copy)]
pub enum Standing {
    ToMove,
    Wins,
    Draws,
}

/// A score with a head start has its sum below it, such as 18+3.
pub fn score(state: &AnyState, seat: usize) -> Vec<Shape> {
    let (score, head_start) = (state.scores()[seat], state.game().head_start().of(seat));
    let total = |y| text(score, (SCORE_RIGHT, y), SCORE_SIZE, Anchor::End).fill(INK);
    if head_start == 0 {
        return vec![total(0.0)];
    }
    let sum = format!("{}+{head_start}", score - head_start);
    vec![total(-7.0), text(sum, (SCORE_RIGHT, 11.0), 10.0, Anchor::End).fill(FAINT_INK)]
}

pub fn in_words(
    name: &str,
    standing: Option<Standing>,
    score: u16,
    language: Language,
) -> Vec<Shape> {
    let room = SCORE_RIGHT - 4.0 - SCORE_SIZE * width_of(&score.to_string());
    let Some(standing) = standing else { return vec![fitted(name, room, 0.0)] };
    let words = language.say(&match standing {
        Standing::ToMove => fact!("seat-to-move"),
        Standing::Wins => fact!("seat-wins"),
        Standing::Draws => fact!("seat-draws"),
    });
    vec![fitted(name, room, -8.0), text(words, (0.0, 10.0), 11.0, Anchor::Start).fill(FAINT_INK)]
}

/// For an output that has no font: the seat's number from 1, and a symbol.
pub fn in_signs(seat: usize, standing: Option<Standing>) -> Vec<Shape> {
    let symbol = standing.map(|standing| match standing {
        Standing::ToMove => path("M-6 0 6 -7V7Z").fill(INK),
        Standing::Wins => path(STAR).fill(ACCENT).stroke(0xb87400, 1.0),
        Standing::Draws => path("M-6 -3H6M-6 3H6").stroke(INK, 2.5),
    });
    vec![
        square((13.0, 0.0), 12.0, 6.0).stroke(FAINT_INK, 1.5),
        text(seat + 1, (13.0, 0.0), NAME_SIZE, Anchor::Middle).fill(INK),
        at((40.0, 0.0), symbol.into_iter().collect()),
    ]
}

/// A long name gets smaller. One that is still too long is cut, and has a tooltip with all of it.
fn fitted(name: &str, room: f32, y: f32) -> Shape {
    let size = (room / width_of(name)).clamp(SMALLEST_NAME_SIZE, NAME_SIZE);
    let written = |name: &str| text(name, (0.0, y), size, Anchor::Start).fill(INK);
    if size * width_of(name) <= room + 0.01 {
        return written(name);
    }
    let mut left = room / size - 1.0;
    let fitting = name.chars().take_while(|&ch| {
        left -= char_width(ch);
        left >= 0.0
    });
    let cut: String = fitting.chain(['…']).collect();
    group(Transform::None, vec![Form::Tooltip(name.to_owned()).into(), written(&cut)])
}

fn width_of(text: &str) -> f32 {
    text.chars().map(char_width).sum()
}

/// About how wide a character of DejaVu Sans is, at a size of 1. The viewer may have another font.
fn char_width(ch: char) -> f32 {
    match ch {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | ',' | '\'' | '-' => 0.36,
        'm' | 'w' | 'M' | 'W' | '@' | '\u{1100}'.. => 1.0,
        _ if ch.is_uppercase() => 0.74,
        _ => 0.64,
    }
}
