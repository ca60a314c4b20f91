//! What self-play keeps of its games, and how that becomes rows to train on.

use std::collections::TryReserveError;
use std::ops::Range;

use rules::grid::Symmetry;
use rules::random::{Purpose, Rng};
use rules::{Action, Game, State};

/// One game, with the policy of each search in it.
pub struct Log<S> {
    pub start: S,
    pub actions: Vec<Action>,
    /// For each action played, its search's part of `weights`.
    searches: Vec<Range<usize>>,
    weights: Vec<(Action, f32)>,
}

/// A row for each action played. All must begin as zeros.
pub struct Samples<'a> {
    pub observations: &'a mut [i8],
    pub masks: &'a mut [bool],
    pub policies: &'a mut [f32],
    pub values: &'a mut [f32],
    /// Empty in Balls.
    pub ownership: &'a mut [i8],
}

impl Samples<'_> {
    /// Splits off the first rows.
    fn take(&mut self, rows: usize, game: impl Game) -> Self {
        fn front<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            slice.split_off_mut(..count).expect("a row for each action")
        }
        let owned = self.ownership.len().min(rows * game.num_cells());
        Self {
            ownership: front(&mut self.ownership, owned),
            observations: front(&mut self.observations, rows * game.planes() * game.num_cells()),
            masks: front(&mut self.masks, rows * game.num_actions()),
            policies: front(&mut self.policies, rows * game.num_actions()),
            values: front(&mut self.values, rows * game.players()),
        }
    }
}

impl<S: State> Log<S> {
    pub fn new(start: S) -> Self {
        Self { start, actions: Vec::new(), searches: Vec::new(), weights: Vec::new() }
    }

    pub(super) fn push(
        &mut self,
        action: Action,
        weights: impl ExactSizeIterator<Item = (Action, f32)>,
    ) -> Result<(), TryReserveError> {
        self.actions.try_reserve(1)?;
        self.searches.try_reserve(1)?;
        self.weights.try_reserve(weights.len())?;
        self.actions.push(action);
        self.searches.push(self.weights.len()..self.weights.len() + weights.len());
        self.weights.extend(weights);
        Ok(())
    }

    /// Writes a finished game into the first rows of `out`, and splits them off. `permutation` gives
    /// each row's symmetry.
    pub(super) fn write<'t>(
        &self,
        out: &mut Samples,
        mut permutation: impl FnMut() -> &'t Permutation,
    ) {
        let game = self.start.game();
        let (cells, actions, players) = (game.num_cells(), game.num_actions(), game.players());
        let last = self.actions.iter().fold(self.start, |state, &a| state.after(a));
        let (outcome, out) = (last.judge(), out.take(self.actions.len(), game));
        let (mut state, mut seen) = (self.start, vec![0; game.planes() * cells]);
        for (row, (&played, search)) in self.actions.iter().zip(&self.searches).enumerate() {
            let permutation = permutation();
            state.write_observation(state.to_move(), &mut seen);
            let planes = out.observations[row * seen.len()..].chunks_mut(cells);
            for (plane, out) in seen.chunks(cells).zip(planes) {
                plane.iter().zip(&permutation.cells).for_each(|(&value, &cell)| out[cell] = value);
            }
            let column = |action: Action| row * actions + permutation.actions[usize::from(action)];
            state.actions().for_each(|action| out.masks[column(action)] = true);
            let weights = &self.weights[search.clone()];
            let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
            for &(action, weight) in weights {
                out.policies[column(action)] = weight / total;
            }
            if !out.ownership.is_empty() {
                // Tonga's first two planes are the seat's own stones and the other's.
                last.write_observation(state.to_move(), &mut seen);
                for (at, &cell) in permutation.cells.iter().enumerate() {
                    out.ownership[row * cells + cell] = seen[at] - seen[cells + at];
                }
            }
            for (later, value) in out.values[row * players..][..players].iter_mut().enumerate() {
                *value = outcome.return_of((state.to_move() + later) % players, players) as f32;
            }
            state = state.after(played);
        }
    }
}

/// Where a symmetry takes each cell and each action.
pub(super) struct Permutation {
    cells: Vec<usize>,
    actions: Vec<usize>,
}

/// The symmetries that samples are turned by: all eight, or only the identity.
pub(super) struct Augmentation(Vec<Permutation>);

impl Augmentation {
    pub fn new<G: Game>(game: G, augment: bool) -> Self {
        let permutation = |symmetry: Symmetry| Permutation {
            cells: (0..game.num_cells()).map(|cell| symmetry.cell(cell, game.size())).collect(),
            actions: (0..game.num_actions() as Action)
                .map(|action| game.transform_action(action, symmetry).into())
                .collect(),
        };
        let count = if augment { Symmetry::COUNT } else { 1 };
        Self((0..count).map(Symmetry::nth).map(permutation).collect())
    }

    /// Picks one for each sample of a game, from a stream that the search does not use.
    pub fn of_game<'t>(&'t self, seed: u64, index: u64) -> impl FnMut() -> &'t Permutation {
        let mut rng = Rng::new(seed, index, Purpose::Seat(0));
        move || &self.0[rng.below(self.0.len())]
    }
}
