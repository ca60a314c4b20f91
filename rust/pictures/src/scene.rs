//! What a picture shows, and putting its parts together.

use records::{Record, options};
use rules::grid::file_letter;
use rules::{AnyGame, AnyMove, AnyState};
use words::{Language, Refusal, fact};

use crate::layout::{CELL, LABEL_WIDTH, Layout, MARGIN, along, board_side};
use crate::seats::{self, Standing};
use crate::shapes::{Anchor, Color, Form, PAPER, Picture, Shape, Transform, at, group, rect, text};
use crate::{balls, tonga};

pub struct Scene {
    state: AnyState,
    last_move: Option<AnyMove>,
    /// Once the game is over, the seats that win or share the win.
    pub winners: Option<Vec<usize>>,
    /// If false, the board is drawn empty, without islands or the last move.
    pub has_pieces: bool,
    names: Vec<String>,
    language: Language,
}

impl Scene {
    /// The record's last state, with its last move, its outcome and its names.
    pub fn of(record: &Record, language: Language) -> Self {
        Self {
            state: *record.last(),
            last_move: record.moves().last(),
            winners: record.outcome().map(|outcome| outcome.winning_seats()),
            has_pieces: true,
            names: record.seat_names(language),
            language,
        }
    }

    /// Marks a move of this game, which must be one that could have led to the state.
    pub fn mark(&mut self, mv: AnyMove) -> Result<(), Refusal> {
        if let AnyMove::Tonga(pair) = mv {
            let size = self.state.game().size();
            let colors =
                [pair.white, pair.black].map(|cell| self.state.color_at(cell.index(size)?));
            // An action names the stones from its mover's side, so they may come either way round.
            if !matches!(colors, [Some(first), Some(second)] if first != second) {
                return Err(Refusal::invalid(format!(
                    "{mv} cannot be the last move: its stones are not on this board; \
                     draw the state after the move"
                )));
            }
        }
        self.last_move = Some(mv);
        Ok(())
    }

    /// For SVG, whose viewer has fonts.
    pub fn with_words(&self) -> Picture {
        let game = self.state.game();
        let scores = &self.state.scores().map(|score| score.to_string())[..game.players()];
        let title =
            fact!("picture-title", game = options::name_of(game), scores = scores.join("-"));
        self.picture(self.language.say(&title), &|seat, standing| {
            seats::in_words(&self.names[seat], standing, self.state.scores()[seat], self.language)
        })
    }

    /// With no text but numbers and the files' letters, for PNG and flat SVG.
    pub fn without_words(&self) -> Picture {
        self.picture(String::new(), &seats::in_signs)
    }

    fn picture(
        &self,
        title: String,
        label: &dyn Fn(usize, Option<Standing>) -> Vec<Shape>,
    ) -> Picture {
        let game = self.state.game();
        let (layout, side) = (Layout::of(game), board_side(game));
        let board =
            Form::Part { corner: layout.board_corner, size: (side, side), shapes: self.board() };
        let mut shapes = vec![
            rect((0.0, 0.0), layout.size, 18.0).fill(PAPER),
            Shape::from(board).data("part", "board"),
        ];
        for seat in 0..game.players() {
            let ((left, top), size) = (layout.row_corner(seat), layout.holdings);
            let mut words = label(seat, self.standing(seat));
            words.extend(seats::score(&self.state, seat));
            let holdings = match &self.state {
                AnyState::Tonga(state) => tonga::holdings(state, seat),
                AnyState::Balls(state) => balls::holdings(state, seat, size),
            };
            let holdings = Form::Part { corner: (left + LABEL_WIDTH, top), size, shapes: holdings };
            shapes.push(at((left, top + size.1 / 2.0), words));
            shapes.push(Shape::from(holdings).data("part", "seat"));
        }
        Picture { size: layout.size, title, shapes }
    }

    fn board(&self) -> Vec<Shape> {
        let (game, mut shapes) = (self.state.game(), Vec::with_capacity(256));
        match game {
            AnyGame::Tonga(_) => {
                shapes.extend(frame(game, tonga::FRAME, tonga::COORDINATES));
                shapes.extend(tonga::cells(game));
            }
            AnyGame::Balls(_) => {
                shapes.extend(frame(game, balls::FRAME, balls::COORDINATES));
                shapes.extend(balls::cells(game));
            }
        }
        match &self.state {
            _ if !self.has_pieces => {}
            AnyState::Tonga(state) => shapes.extend(tonga::pieces(state, self.last_move)),
            AnyState::Balls(state) => {
                shapes.extend(self.last_move.and_then(|mv| balls::last_push(game, mv)));
                shapes.extend(balls::pieces(state));
            }
        }
        shapes
    }

    fn standing(&self, seat: usize) -> Option<Standing> {
        match self.winners.as_deref() {
            None => (seat == self.state.to_move()).then_some(Standing::ToMove),
            Some(&[winner]) => (seat == winner).then_some(Standing::Wins),
            Some(winners) => winners.contains(&seat).then_some(Standing::Draws),
        }
    }
}

/// The board's ground, with the files' letters and the ranks' numbers on all sides.
fn frame(game: AnyGame, ground: Color, ink: Color) -> [Shape; 2] {
    let (side, mut labels) = (board_side(game), Vec::new());
    for index in 0..game.size() {
        for edge in [MARGIN / 2.0, side - MARGIN / 2.0] {
            let file = text(file_letter(index as u8), (along(index), edge), 15.0, Anchor::Middle);
            let rank = text(game.size() - index, (edge, along(index)), 15.0, Anchor::Middle);
            labels.extend([file.fill(ink), rank.fill(ink)]);
        }
    }
    let coordinates = group(Transform::None, labels).data("part", "coordinates");
    [rect((0.0, 0.0), (side, side), 16.0).fill(ground), coordinates]
}

/// One stone or ball in the middle of a clear square of a cell's size.
pub fn piece(game: AnyGame, color: u8) -> Picture {
    let shapes = match game {
        AnyGame::Tonga(_) => tonga::stone(color, None),
        AnyGame::Balls(_) => balls::ball(color),
    };
    let shapes = vec![at((CELL / 2.0, CELL / 2.0), shapes)];
    Picture { size: (CELL, CELL), title: String::new(), shapes }
}
