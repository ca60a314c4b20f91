//! Points that a seat has before the first move, like Go's komi.

use crate::MAX_PLAYERS;
use crate::error::InvalidOption;

/// By seat; 0 for seats that the game does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HeadStart([u8; MAX_PLAYERS]);

impl HeadStart {
    pub const NONE: Self = Self([0; _]);
    pub const MAX: usize = 100;

    pub(crate) fn new(points: &[usize], players: usize) -> Result<Self, InvalidOption> {
        let allowed = [
            "2 whole numbers from 0 to 100, one for each seat",
            "3 whole numbers from 0 to 100, one for each seat",
            "4 whole numbers from 0 to 100, one for each seat",
        ];
        let is_valid = points.len() == players && points.iter().all(|&each| each <= Self::MAX);
        InvalidOption::unless(is_valid, "head_start", allowed[players - 2])?;
        Ok(Self(std::array::from_fn(|seat| points.get(seat).map_or(0, |&each| each as u8))))
    }

    #[inline(always)]
    pub fn of(self, seat: usize) -> u16 {
        self.0[seat].into()
    }

    /// One number for each seat, unless all are 0.
    pub fn listed(&self, players: usize) -> Option<&[u8]> {
        (*self != Self::NONE).then(|| &self.0[..players])
    }

    #[inline(always)]
    pub fn added_to(self, points: [u16; MAX_PLAYERS]) -> [u16; MAX_PLAYERS] {
        [0, 1, 2, 3].map(|seat| points[seat] + self.of(seat))
    }
}
