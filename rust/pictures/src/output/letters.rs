//! The outlines of the digits and the files' letters, which `scripts/trace_letters.py` takes from DejaVu Sans.

/// A line for each letter: the letter, a space, its width, a space, and its outline as path data.
const LETTERS: &str = include_str!("letters.txt");

/// The outlines are this high for a font size of 1.
pub const UNITS: f32 = 2048.0;

/// A letter's width and outline, with its origin on the left of the baseline.
pub fn letter(letter: char) -> (f32, &'static str) {
    let line = LETTERS.lines().find_map(|line| line.strip_prefix(letter));
    let line = line.unwrap_or_else(|| panic!("{letter:?} is not among the traced letters")).trim();
    let (width, outline) = line.split_once(' ').expect("a width and an outline");
    (width.parse().expect("a width"), outline)
}
