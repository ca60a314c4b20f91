//! The rounded outline of a set of cells.

use rules::Cells;

use crate::layout::{CELL, MARGIN};
use crate::output::push_number;

const INSET: f32 = 2.5;
const OUTER_RADIUS: f32 = 15.0;
const INNER_RADIUS: f32 = 7.0;

/// A cell's sides, clockwise from the top: the way along each, and the corner at which it ends.
const HEADINGS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const ENDS: [(isize, isize); 4] = [(1, 0), (1, 1), (0, 1), (0, 0)];

/// Path data on the board: one loop for the outer edge, and one for each hole.
pub fn outline(cells: Cells, size: usize) -> String {
    let index = |(x, y): (isize, isize)| y as usize * size + x as usize;
    let is_on_board = |at: isize| (0..size as isize).contains(&at);
    let is_land = |(x, y)| is_on_board(x) && is_on_board(y) && cells.contains(index((x, y)));
    let step =
        |(x, y): (isize, isize), way: usize| (x + HEADINGS[way % 4].0, y + HEADINGS[way % 4].1);
    let (mut data, mut walked) = (String::new(), [Cells::NONE; 4]);
    // Every loop has a top side somewhere. It is walked with the cells on the right.
    for first in cells.iter() {
        let (mut cell, mut side) = (((first % size) as isize, (first / size) as isize), 0);
        if is_land(step(cell, 3)) || walked[0].contains(first) {
            continue;
        }
        let mut command = 'M';
        while !walked[side].contains(index(cell)) {
            walked[side] |= Cells::single(index(cell));
            let (corner, before) = ((cell.0 + ENDS[side].0, cell.1 + ENDS[side].1), side);
            let ahead = step(cell, side);
            // Turning right first keeps two cells apart that touch only by a corner.
            (cell, side) = match (is_land(ahead), is_land(step(ahead, side + 3))) {
                (false, _) => (cell, (side + 1) % 4),
                (true, false) => (ahead, side),
                (true, true) => (step(ahead, side + 3), (side + 3) % 4),
            };
            if side != before {
                data.push(std::mem::replace(&mut command, 'L'));
                push_bend(&mut data, corner, before, side);
            }
        }
        data.push('Z');
    }
    data
}

/// The point where the bend around a corner of the grid begins, and the arc to where it ends.
fn push_bend(data: &mut String, corner: (isize, isize), before: usize, after: usize) {
    let [(x, y), (dx, dy), (ex, ey)] =
        [corner, HEADINGS[before], HEADINGS[after]].map(|(x, y)| (x as f32, y as f32));
    let is_right_turn = after == (before + 1) % 4;
    let radius = if is_right_turn { OUTER_RADIUS } else { INNER_RADIUS };
    let (x, y) = (MARGIN + x * CELL - INSET * (dy + ey), MARGIN + y * CELL + INSET * (dx + ex));
    let arc = [radius, radius, 0.0, 0.0, is_right_turn.into(), x + ex * radius, y + ey * radius];
    for (numbers, end) in [(&[x - dx * radius, y - dy * radius][..], "A"), (&arc, "")] {
        for &number in numbers {
            push_number(data, number);
            data.push(' ');
        }
        *data += end;
    }
}
