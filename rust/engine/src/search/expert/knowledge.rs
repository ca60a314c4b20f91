//! What Expert has learned about a game. `make train` writes it to `rust/engine/weights/`.

use super::Calibration;
use super::network::{HIDDEN, Row};

/// Declares a struct of numbers that training can list by name.
macro_rules! constants {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name { $($(#[$field_doc])* pub $field: f32,)* }

        impl $name {
            fn named(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($field), &mut self.$field)),*]
            }
        }
    };
}

constants! {
    /// The constants of the tree search.
    pub struct Tuning {
        /// The constant of UCB1.
        exploration,
        /// `exploration` grows by this times the prior of the best move at the root.
        exploration_by_root_prior,
        /// A factor on exploration at the root.
        root_exploration,
        /// Until its leaf is evaluated, a visit counts as this much worse than the node's value. That
        /// sends the other leaves of a batch, and other threads, elsewhere.
        virtual_loss,
        /// Progressive widening: a node may have this many children for each `√visits`.
        widening,
        root_widening,
        /// Widening slows down by this for each unit that the priors have fallen since the first.
        narrowing,
        /// A child starts as if it had so many visits at its first-play urgency (FPU), which is its
        /// parent's value, plus `prior_weight` times its prior's lead over the first child's, plus
        /// `fpu_offset`.
        prior_visits,
        prior_weight,
        fpu_offset,
        /// A child with `n` visits has the weight `n (1 + visit_weighting √n)` in its parent's
        /// value. So the value moves from the mean of the lines towards the best one.
        visit_weighting,
        /// The move played has the best lower confidence bound: value − this / √visits.
        lcb_coefficient,
    }
}

constants! {
    pub struct TongaConstants {
        /// The weight of a playout's winner in its utility. The rest goes to its margin.
        winner,
        /// Margins are clamped to this many times their mean size at the root.
        max_margin,
        /// A new node starts with its parent's AMAF statistics, scaled down to about so many visits.
        inherited_visits,
        /// The bonus for having the move is `tempo` times the prior of the best move at the root,
        /// plus `threat` times that of the best move at the leaf.
        tempo,
        threat,
        /// `fpu_offset` grows by this times the prior of the best move at the root.
        fpu_offset_by_root_prior,
        /// A move whose stones touch by a side has its prior raised by this share of the root's best.
        side_by_side,
    }
}

constants! {
    pub struct BallsConstants {
        /// The turns in a line from a leaf.
        line_length,
        /// What a point, a ball and a tray's spare pair add to a turn's appeal, beside a random number
        /// up to 1.
        point,
        ball,
        pair,
        /// A line chooses among so many double pushes.
        doubles,
        /// The factor on exploration with an empty board. With a full one it is 1.
        late_exploration,
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Knowledge {
    pub tuning: Tuning,
    pub calibration: Calibration,
    pub tonga: TongaConstants,
    pub balls: BallsConstants,
    pub network: &'static [Row],
}

impl Knowledge {
    /// From lines of a name and a number, and from little-endian floats. The weights are never freed.
    pub fn read(constants: &str, network: &[u8]) -> Self {
        let floats = network.as_chunks().0.as_chunks::<HIDDEN>().0;
        let rows: Vec<_> = floats.iter().map(|row| Row(row.map(f32::from_le_bytes))).collect();
        let mut knowledge = Self { network: rows.leak(), ..Self::default() };
        for line in constants.lines() {
            let (name, number) = line.split_once(' ').expect("a name and a number");
            *knowledge.constant(name) = number.parse().expect("a number");
        }
        knowledge
    }

    pub fn constant(&mut self, name: &str) -> &mut f32 {
        let Self { tuning, calibration, tonga, balls, .. } = self;
        let all = [tuning.named(), calibration.named(), tonga.named(), balls.named()];
        let found = all.into_iter().flatten().find(|(known, _)| *known == name);
        found.unwrap_or_else(|| panic!("no constant is called {name}")).1
    }
}
