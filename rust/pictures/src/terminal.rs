//! A board as text for a terminal, with ANSI's codes for its colours.

use rules::balls::{BallsMove, BallsState, MAX_COLORS};
use rules::grid::file_letter;
use rules::tonga::TongaState;
use rules::{AnyGame, AnyMove, AnyState, Cells, Game, State};

// Numbers in xterm's palette of 256 colours. A pair is a foreground and a background.
const WHITE: u8 = 231;
const BLACK: u8 = 16;
const MARKER: u8 = 214;
const SEA: (u8, u8) = (74, 31);
const FLOOR: (u8, u8) = (243, 237);
/// By seat, on an island that scores.
const STONES: [(u8, u8); 2] = [(WHITE, 137), (BLACK, 243)];
const BALLS: [(u8, u8); MAX_COLORS] = [
    (WHITE, 160),
    (BLACK, 208),
    (BLACK, 226),
    (WHITE, 28),
    (WHITE, 26),
    (WHITE, 92),
    (BLACK, 51),
    (BLACK, 218),
];

#[derive(Clone, Copy)]
pub struct Terminal {
    pub is_colored: bool,
    pub has_unicode: bool,
}

impl Terminal {
    /// The stones of the marked move are in brackets. A marked push has an arrow by its line.
    pub fn board(self, state: &AnyState, marked: Option<AnyMove>) -> String {
        let size = state.game().size();
        let cells = match state {
            AnyState::Tonga(state) => self.stones(state, marked),
            AnyState::Balls(state) => self.balls(state),
        };
        let arrow = |is_rank: bool, index: usize| match marked {
            Some(AnyMove::Balls(BallsMove::Push { way, line }))
                if way.is_along_rank() == is_rank && usize::from(line) == index =>
            {
                let arrows = if self.has_unicode {
                    ["←", "→", "↑", "↓"]
                } else {
                    ["<", ">", "^", "v"]
                };
                self.painted(arrows[way as usize], &format!("1;38;5;{MARKER}"))
            }
            _ => " ".to_owned(),
        };
        let files: String = (0..size)
            .map(|file| format!(" {}{}", file_letter(file as u8), arrow(false, file)))
            .collect();
        let rows = cells.chunks(size).zip((1..=size).rev());
        let rows: String = rows
            .map(|(row, rank)| {
                format!("{rank:3} {} {rank} {}\n", row.concat(), arrow(true, rank - 1))
            })
            .collect();
        format!("    {files}\n{rows}    {files}")
    }

    /// The seat's count of each colour that it has.
    pub fn tray(self, state: &BallsState, seat: usize) -> String {
        let counts = state.tray(seat).iter().zip(state.game().palette().chars()).zip(BALLS);
        let held = counts.filter(|&((&count, _), _)| count > 0);
        let held =
            held.map(|((count, letter), look)| self.cell(&format!(" {count} {letter} "), look));
        held.collect::<Vec<_>>().join(" ")
    }

    /// Without colours, the stones of the islands that score are capital letters.
    fn stones(self, state: &TongaState, marked: Option<AnyMove>) -> Vec<String> {
        let game = AnyGame::Tonga(state.game());
        let islands =
            (0..2).flat_map(|seat| state.islands(seat).into_iter().take(state.game().islands()));
        let scoring = islands.fold(Cells::NONE, |all, island| all | island);
        let stone = |cell: usize, color: u8| {
            let (ink, land) = STONES[usize::from(color)];
            let (letter, ground) = match scoring.contains(cell) {
                true => (game.letter(color).to_ascii_uppercase(), land),
                false => (game.letter(color), SEA.1),
            };
            let symbol = if self.is_colored && self.has_unicode { '●' } else { letter };
            let is_marked = matches!(marked, Some(AnyMove::Tonga(mv)) if [mv.white, mv.black].contains(&game.cell(cell)));
            self.cell(
                &if is_marked { format!("[{symbol}]") } else { format!(" {symbol} ") },
                (ink, ground),
            )
        };
        let cell =
            |cell| state.color_at(cell).map_or_else(|| self.cell(" . ", SEA), |it| stone(cell, it));
        (0..game.num_cells()).map(cell).collect()
    }

    fn balls(self, state: &BallsState) -> Vec<String> {
        let game = AnyGame::Balls(state.game());
        let cell = |cell| match state.color_at(cell) {
            Some(color) => {
                self.cell(&format!(" {} ", game.letter(color)), BALLS[usize::from(color)])
            }
            None => self.cell(" . ", FLOOR),
        };
        (0..game.num_cells()).map(cell).collect()
    }

    fn cell(self, text: &str, (ink, ground): (u8, u8)) -> String {
        self.painted(text, &format!("38;5;{ink};48;5;{ground}"))
    }

    fn painted(self, text: &str, codes: &str) -> String {
        if self.is_colored { format!("\x1b[{codes}m{text}\x1b[0m") } else { text.to_owned() }
    }
}
