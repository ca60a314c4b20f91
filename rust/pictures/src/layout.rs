//! Where things lie in every picture of a game.

use rules::balls::{BallsMove, Way};
use rules::{AnyGame, AnyMove};

use crate::shapes::Point;

/// The side of a cell.
pub const CELL: f32 = 48.0;
/// The width of the frame around the cells.
pub const MARGIN: f32 = 36.0;
/// Around the board, and under the last seat's row.
pub const PADDING: f32 = 12.0;
/// For a seat's name and its score.
pub const LABEL_WIDTH: f32 = 120.0;
const ROW_GAP: f32 = 6.0;

/// The width of one island's size in a seat's row, and how many sizes are shown.
pub const ISLAND_WIDTH: f32 = 40.0;
pub const ISLANDS_SHOWN: usize = 6;
/// The width of one colour in a tray.
pub const SLOT_WIDTH: f32 = 44.0;

/// The shortest drag that counts as a swipe, in cells.
const MIN_SWIPE: f64 = 3.0 / 8.0;

/// The board's side, with its frame.
pub fn board_side(game: AnyGame) -> f32 {
    game.size() as f32 * CELL + 2.0 * MARGIN
}

/// How far the middle of a row or a column is from the board's edge.
pub fn along(index: usize) -> f32 {
    MARGIN + (index as f32 + 0.5) * CELL
}

/// A cell's middle, from the board's corner.
pub fn center_on_board(game: AnyGame, cell: usize) -> Point {
    (along(cell % game.size()), along(cell / game.size()))
}

/// From the board's corner: on the frame, at the end of the line that the push starts from.
pub fn arrow_on_board(game: AnyGame, way: Way, line: u8) -> Point {
    let is_from_start = matches!(way, Way::Right | Way::Down);
    let edge = if is_from_start { MARGIN / 2.0 } else { board_side(game) - MARGIN / 2.0 };
    match way.is_along_rank() {
        true => (edge, along(game.size() - 1 - usize::from(line))),
        false => (along(line.into()), edge),
    }
}

/// The board lies above a row for each seat.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    game: AnyGame,
    /// The picture's width and height.
    pub size: Point,
    pub(crate) board_corner: Point,
    /// The size of a seat's islands or tray.
    pub(crate) holdings: Point,
}

impl Layout {
    pub fn of(game: AnyGame) -> Self {
        let holdings = match game {
            AnyGame::Tonga(_) => (ISLAND_WIDTH * ISLANDS_SHOWN as f32, 42.0),
            AnyGame::Balls(game) => (SLOT_WIDTH * game.colors() as f32 + 10.0, 38.0),
        };
        let side = board_side(game);
        let width = side.max(LABEL_WIDTH + holdings.0 + PADDING) + 2.0 * PADDING;
        let rows = game.players() as f32 * (holdings.1 + ROW_GAP) - ROW_GAP;
        let size = (width, side + rows + 3.0 * PADDING);
        Self { game, size, board_corner: ((width - side) / 2.0, PADDING), holdings }
    }

    /// The top left corner of a seat's row.
    pub(crate) fn row_corner(&self, seat: usize) -> Point {
        let rightmost = self.size.0 - PADDING - LABEL_WIDTH - self.holdings.0;
        let top = board_side(self.game) + 2.0 * PADDING;
        (rightmost.min(self.board_corner.0 + 6.0), top + seat as f32 * (self.holdings.1 + ROW_GAP))
    }

    /// The top left corner of the top left cell.
    pub fn corner(&self) -> Point {
        self.in_picture((MARGIN, MARGIN))
    }

    pub fn center(&self, cell: usize) -> Point {
        self.in_picture(center_on_board(self.game, cell))
    }

    /// Where the arrow of a push on this board lies. No other move has one.
    pub fn arrow(&self, mv: AnyMove) -> Option<Point> {
        let AnyMove::Balls(BallsMove::Push { way, line }) = mv else { return None };
        Some(self.in_picture(arrow_on_board(self.game, way, line)))
    }

    pub fn cell_at(&self, point: (f64, f64)) -> Option<usize> {
        let (column, row) = self.in_cells(point);
        Some(self.line_at(row)? * self.game.size() + self.line_at(column)?)
    }

    /// In Balls, the push that starts from a click on the board's frame. It may be illegal.
    pub fn move_at(&self, point: (f64, f64)) -> Option<BallsMove> {
        let (column, row) = self.on_board(point)?;
        match (self.line_at(column), self.line_at(row)) {
            (None, _) => self.push(if column < 0.0 { Way::Right } else { Way::Left }, row),
            (_, None) => self.push(if row < 0.0 { Way::Down } else { Way::Up }, column),
            _ => None,
        }
    }

    /// In Balls, the push of the line on which a drag starts, if it goes far enough.
    pub fn swipe(&self, start: (f64, f64), end: (f64, f64)) -> Option<BallsMove> {
        let ((column, row), end) = (self.on_board(start)?, self.in_cells(end));
        let (right, down) = (end.0 - column, end.1 - row);
        (right.hypot(down) >= MIN_SWIPE).then_some(())?;
        if right.abs() > down.abs() {
            self.push(if right > 0.0 { Way::Right } else { Way::Left }, row)
        } else {
            self.push(if down > 0.0 { Way::Down } else { Way::Up }, column)
        }
    }

    fn in_picture(&self, (x, y): Point) -> Point {
        (self.board_corner.0 + x, self.board_corner.1 + y)
    }

    /// As columns and rows from the corner of the cells.
    fn in_cells(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let ((left, top), cell) = (self.corner(), f64::from(CELL));
        ((x - f64::from(left)) / cell, (y - f64::from(top)) / cell)
    }

    /// The same, for a point on the cells or on their frame.
    fn on_board(&self, point: (f64, f64)) -> Option<(f64, f64)> {
        let frame = f64::from(MARGIN / CELL);
        let board = -frame..self.game.size() as f64 + frame;
        Some(self.in_cells(point)).filter(|(x, y)| board.contains(x) && board.contains(y))
    }

    fn line_at(&self, cells: f64) -> Option<usize> {
        (0.0..self.game.size() as f64).contains(&cells).then_some(cells as usize)
    }

    fn push(&self, way: Way, across: f64) -> Option<BallsMove> {
        let (AnyGame::Balls(_), Some(index)) = (self.game, self.line_at(across)) else {
            return None;
        };
        let line = if way.is_along_rank() { self.game.size() - 1 - index } else { index };
        Some(BallsMove::Push { way, line: line as u8 })
    }
}
