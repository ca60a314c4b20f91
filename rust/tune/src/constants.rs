//! Where each game's constants start, and how far a trial moves them.

use engine::search::Playable;
use engine::search::expert::Knowledge;
use rules::balls::Balls;
use rules::tonga::Tonga;
use rules::{AnyState, Game};

use self::Nudge::{Fixed, Plus, Share, Times};

#[derive(Clone, Copy)]
pub enum Nudge {
    /// For a constant that stays above 0.
    Times(f32),
    Plus(f32),
    /// Like `Plus`, for a constant that stays between 0 and 1.
    Share(f32),
    /// For a constant that longer matches chose.
    Fixed,
}

/// A constant's name, its first value, and how far a trial moves it.
pub type Constant = (&'static str, f32, Nudge);

pub trait Tunable: Playable {
    fn constants(&self) -> &'static [Constant];

    /// The first values at the end of a game, where they differ from those at its start.
    fn late_constants(&self) -> &'static [(&'static str, f32)];

    /// The state, if it is one of this game.
    fn own(state: AnyState) -> Option<Self::State>;
}

const TONGA: &[Constant] = &[
    ("exploration", 0.003, Times(2.0)),
    ("exploration_by_root_prior", 0.014, Times(2.0)),
    ("exploration_growth", 0.02, Times(2.5)),
    ("expansion_visits", 2.5, Times(1.6)),
    ("root_exploration", 1.0, Times(1.8)),
    ("virtual_loss", 0.28, Times(2.0)),
    ("widening", 1.6, Times(1.5)),
    ("root_widening", 1.5, Times(1.5)),
    ("prior_visits", 0.45, Times(1.8)),
    ("prior_weight", 1.7, Times(1.6)),
    ("fpu_offset", 0.04, Times(2.0)),
    ("fpu_offset_by_root_prior", 0.3, Times(1.8)),
    ("visit_weighting", 0.05, Times(3.0)),
    ("lcb_coefficient", 0.45, Times(2.0)),
    ("solver_cells", 9.0, Plus(1.5)),
    ("cells_per_doubling", 1.0, Plus(0.15)),
    ("solver_nodes", 80.0, Times(2.0)),
    ("winner", 0.35, Share(0.15)),
    ("max_margin", 3.5, Times(1.4)),
    ("trust", 0.5, Plus(0.3)),
    ("tempo", 0.2, Plus(0.15)),
    ("amaf_weight", 0.5, Times(1.7)),
    ("logit_weight", 0.08, Times(1.7)),
];

const BALLS_FOR_TWO: &[Constant] = &[
    ("exploration", 0.1, Times(1.6)),
    ("root_exploration", 1.3, Times(1.6)),
    ("virtual_loss", 0.025, Times(2.5)),
    ("widening", 2.1, Times(1.5)),
    ("root_widening", 2.2, Times(1.5)),
    ("narrowing", 1.5, Times(2.5)),
    ("prior_visits", 1.9, Times(2.0)),
    ("prior_weight", 0.5, Times(1.8)),
    ("fpu_offset", 0.01, Plus(0.06)),
    ("visit_weighting", 0.08, Times(3.0)),
    ("lcb_coefficient", 0.55, Times(2.0)),
    ("solver_cells", 13.0, Fixed),
    ("cells_per_doubling", 2.5, Fixed),
    ("solver_nodes", 80.0, Fixed),
    ("line_length", 0.0, Fixed),
    ("point", 0.97, Fixed),
    ("ball", 0.13, Fixed),
    ("pair", 0.22, Fixed),
    ("doubles", 6.0, Fixed),
];

const BALLS_FOR_MORE: &[Constant] = &[
    ("exploration", 0.07, Fixed),
    ("root_exploration", 1.5, Fixed),
    ("virtual_loss", 0.02, Fixed),
    ("widening", 2.0, Fixed),
    ("root_widening", 3.0, Fixed),
    ("narrowing", 2.0, Fixed),
    ("prior_visits", 1.5, Fixed),
    ("prior_weight", 0.8, Fixed),
    ("visit_weighting", 0.1, Fixed),
    ("lcb_coefficient", 0.5, Fixed),
    ("line_length", 3.5, Fixed),
    ("point", 0.9, Fixed),
    ("ball", 0.13, Fixed),
    ("pair", 0.1, Fixed),
    ("doubles", 6.0, Fixed),
];

impl Tunable for Tonga {
    fn constants(&self) -> &'static [Constant] {
        TONGA
    }

    fn late_constants(&self) -> &'static [(&'static str, f32)] {
        &[("exploration", 0.01), ("winner", 0.8), ("trust", 0.0), ("tempo", 0.35)]
    }

    fn own(state: AnyState) -> Option<Self::State> {
        if let AnyState::Tonga(state) = state { Some(state) } else { None }
    }
}

impl Tunable for Balls {
    fn constants(&self) -> &'static [Constant] {
        if self.players() == 2 { BALLS_FOR_TWO } else { BALLS_FOR_MORE }
    }

    fn late_constants(&self) -> &'static [(&'static str, f32)] {
        if self.players() == 2 { &[("exploration", 0.34)] } else { &[("exploration", 0.28)] }
    }

    fn own(state: AnyState) -> Option<Self::State> {
        if let AnyState::Balls(state) = state { Some(state) } else { None }
    }
}

/// Changes each of the game's constants at the start and at the end, given its place in the list.
pub fn change<G: Tunable>(
    game: G,
    mut knowledge: Knowledge<G>,
    change: impl Fn(usize, Constant, [f32; 2]) -> [f32; 2],
) -> Knowledge<G> {
    let mut named = knowledge.named();
    for (place, &constant) in game.constants().iter().enumerate() {
        let (_, [early, late]) =
            named.iter_mut().find(|each| each.0 == constant.0).expect("it has this name");
        [**early, **late] = change(place, constant, [**early, **late]);
    }
    knowledge
}

pub fn untuned<G: Tunable>(game: G, blank: Knowledge<G>) -> Knowledge<G> {
    change(game, blank, |_, (name, first, _), _| {
        let late = game.late_constants().iter().find(|late| late.0 == name);
        [first, late.map_or(first, |late| late.1)]
    })
}
