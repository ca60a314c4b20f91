//! The options of Balls.

use super::{BallsState, Way, deal};
use crate::error::InvalidOption;
use crate::grid::Symmetry;
use crate::random::Coins;
use crate::{Action, Game, HeadStart, MAX_PLAYERS, Outcome};

pub const MAX_SIZE: usize = 9;
pub const MAX_COLORS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Balls {
    players: u8,
    size: u8,
    colors: u8,
    claims: bool,
    head_start: HeadStart,
}

impl Default for Balls {
    fn default() -> Self {
        Self { players: 2, size: 7, colors: 6, claims: false, head_start: HeadStart::NONE }
    }
}

impl Balls {
    pub fn new(
        players: usize,
        size: usize,
        colors: Option<usize>,
        claims: bool,
    ) -> Result<Self, InvalidOption> {
        InvalidOption::unless((2..=MAX_PLAYERS).contains(&players), "players", "2, 3 or 4")?;
        let (default, choices, allowed): (_, &[usize], _) = match size {
            5 => (6, &[4, 6], "4 or 6 on a board of size 5"),
            7 => (6, &[4, 6, 8], "4, 6 or 8 on a board of size 7"),
            9 => (8, &[4, 5, 8], "4, 5 or 8 on a board of size 9"),
            _ => return Err(InvalidOption { name: "size", allowed: "5, 7 or 9" }),
        };
        let colors = colors.unwrap_or(default);
        InvalidOption::unless(choices.contains(&colors), "colors", allowed)?;
        let [players, size, colors] = [players, size, colors].map(|number| number as u8);
        Ok(Self { players, size, colors, claims, head_start: HeadStart::NONE })
    }

    #[inline]
    pub fn colors(&self) -> usize {
        self.colors.into()
    }

    #[inline]
    pub fn claims(&self) -> bool {
        self.claims
    }

    #[inline]
    pub fn balls_per_color(&self) -> usize {
        (self.num_cells() - 1) / self.colors()
    }

    /// The last action; all before it are pushes.
    #[inline]
    pub fn pass(&self) -> Action {
        4 * Action::from(self.size)
    }

    /// The way and the line of a push. Lines count from the top, or from the left.
    #[inline]
    pub fn split(&self, push: Action) -> (Way, usize) {
        let size = Action::from(self.size);
        let way = (1..4).filter(|way| push >= way * size).count();
        (Way::ALL[way], usize::from(push) - way * self.size())
    }

    #[inline]
    pub fn action(&self, way: Way, line: usize) -> Action {
        (way as usize * self.size() + line) as Action
    }

    #[inline]
    pub fn seat_after(&self, seat: usize) -> usize {
        if seat + 1 == self.players() { 0 } else { seat + 1 }
    }

    /// Who wins with these numbers of triples and of balls, by seat.
    #[inline(always)]
    pub fn decide(&self, triples: [u16; MAX_PLAYERS], balls: [u16; MAX_PLAYERS]) -> Outcome {
        rank(self.head_start.added_to(triples), balls, (1 << self.players) - 1)
    }
}

/// Who wins among the seats in the bits of `seats`.
#[inline(always)]
pub(super) fn rank(scores: [u16; MAX_PLAYERS], balls: [u16; MAX_PLAYERS], seats: u8) -> Outcome {
    let mut ranks = [0; MAX_PLAYERS];
    for seat in 0..MAX_PLAYERS {
        ranks[seat] = (scores[seat] << 8 | balls[seat]) * u16::from(seats >> seat & 1);
    }
    let best = ranks[0].max(ranks[1]).max(ranks[2]).max(ranks[3]);
    let (mut top_scorers, mut winners) = (0u8, 0u8);
    for seat in 0..MAX_PLAYERS {
        top_scorers |= u8::from(scores[seat] == best >> 8) << seat & seats;
        winners |= u8::from(ranks[seat] == best) << seat & seats;
    }
    let broken = (winners != top_scorers) & (winners & winners.wrapping_sub(1) == 0);
    Outcome { scores, winners, tie_break_depth: broken.into() }
}

impl Game for Balls {
    type State = BallsState;

    #[inline]
    fn size(&self) -> usize {
        self.size.into()
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn num_actions(&self) -> usize {
        usize::from(self.pass()) + 1
    }

    fn max_length(&self) -> usize {
        // A turn takes at least two balls, after at most a round of passes and a double push.
        self.num_cells() / 2 * (2 + if self.claims { self.players() } else { 0 })
    }

    fn planes(&self) -> usize {
        self.colors() + 1 + self.players() * (self.colors() + 2) + 4
    }

    fn palette(&self) -> &'static str {
        &"roygbvcp"[..self.colors()]
    }

    #[inline(always)]
    fn head_start(&self) -> HeadStart {
        self.head_start
    }

    fn with_head_start(self, points: &[usize]) -> Result<Self, InvalidOption> {
        Ok(Self { head_start: HeadStart::new(points, self.players())?, ..self })
    }

    fn start(&self, coins: &mut Coins) -> BallsState {
        deal::deal(*self, coins)
    }

    fn transform_action(&self, action: Action, symmetry: Symmetry) -> Action {
        if action == self.pass() {
            return action;
        }
        let (way, line) = self.split(action);
        let step = symmetry.step(way.step());
        let way = Way::ALL.into_iter().find(|way| way.step() == step).unwrap_or(way);
        // The line's cell on the main diagonal shows where the line goes.
        let cell = symmetry.cell(line * (self.size() + 1), self.size());
        self.action(way, if way.is_along_rank() { cell / self.size() } else { cell % self.size() })
    }
}
