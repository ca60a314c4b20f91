//! What a balance study measures of a game, move by move.

use rules::{Game, Outcome, State};

#[derive(Default)]
pub struct Measures {
    /// Legal actions, summed over the positions in which one was chosen.
    choices: usize,
    lead_changes: usize,
    /// The seat that last led alone, as a bit.
    leader: u8,
    /// A bit for each seat with the highest score, in each position so far.
    leaders: Vec<u8>,
}

impl Measures {
    /// How many numbers [`Self::values`] gives.
    pub const COUNT: usize = 3;

    /// Must be called with each position of the game, including the last.
    pub fn see(&mut self, state: &impl State) {
        let scores = &state.scores()[..state.game().players()];
        let is_top = |seat: &usize| scores.iter().all(|&score| score <= scores[*seat]);
        let leaders: u8 = (0..scores.len()).filter(is_top).map(|seat| 1 << seat).sum();
        if leaders.is_power_of_two() {
            self.lead_changes += usize::from(self.leader != 0 && self.leader != leaders);
            self.leader = leaders;
        }
        self.choices += state.count_actions();
        self.leaders.push(leaders);
    }

    /// The choices, the lead changes, and 1 if a sole winner trailed after half of the actions.
    pub fn values(&self, outcome: &Outcome) -> [i32; Self::COUNT] {
        let half_time = self.leaders[(self.leaders.len() - 1) / 2];
        let is_comeback = outcome.winners.is_power_of_two() && outcome.winners & half_time == 0;
        [self.choices as i32, self.lead_changes as i32, is_comeback.into()]
    }
}
