//! What Expert has learned about a game, and the files that `make train` writes it to.
//!
//! Each file begins with a heading line. In `NAME.txt`, each further line has a constant's name, its
//! value at the start of a game, and its value at the end. The heading of `NAME.bin` gives the
//! network's shape, and its weights follow as little-endian 16-bit integers. `NAME-calibration.bin`
//! and `tonga-value.bin` have that layout with 32-bit floats.

use std::path::Path;

use thiserror::Error;

use super::{Calibration, Expertise};

/// Names a folder of such files, to use instead of those that are built in.
const VARIABLE: &str = "TONGA_BALLS_WEIGHTS";

const CONSTANTS_HEADING: &str = "tonga-balls constants 2";
const NETWORK_HEADING: &str = "tonga-balls network 1";

#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct WeightsError(String);

/// Numbers that training can list by name.
pub trait Constants: Copy + Default + Send + Sync {
    fn named(&mut self) -> Vec<(&'static str, &mut f32)>;

    /// Interpolates each number linearly towards `late`, by a `lateness` from 0 to 1.
    fn towards(&self, late: &Self, lateness: f32) -> Self;
}

/// Declares a struct of [`Constants`].
macro_rules! constants {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name { $($(#[$field_doc])* pub $field: f32,)* }

        impl $crate::search::expert::Constants for $name {
            fn named(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($field), &mut self.$field)),*]
            }

            fn towards(&self, late: &Self, lateness: f32) -> Self {
                Self { $($field: self.$field + (late.$field - self.$field) * lateness,)* }
            }
        }
    };
}
pub(crate) use constants;

constants! {
    /// The constants of the tree search.
    pub struct Tuning {
        /// The constant of UCB1.
        exploration,
        /// At a node with `n` visits, `exploration` is `1 + exploration_growth √n` times as large.
        exploration_growth,
        /// A node is evaluated this many times before it gets children.
        expansion_visits,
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
        /// A child starts as if it had this many visits at its first-play urgency (FPU), which is its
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
        /// A node with this many cells in play goes to the solver after its first visit. Each doubling
        /// of its visits allows `cells_per_doubling` more.
        solver_cells,
        cells_per_doubling,
        /// The solver's limit on a node: this many of its own nodes for each visit.
        solver_nodes,
    }
}

impl Tuning {
    /// The most cells in play that the solver is tried on, in a position with these `visits`. It is
    /// the inverse of the tree's `solver_visits`.
    pub fn solver_reach(&self, visits: f32) -> f32 {
        self.solver_cells + self.cells_per_doubling * libm::log2f(visits)
    }
}

/// The contents of one game's files.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub constants: &'a str,
    /// One for each of [`Expertise::NETWORK_FILES`].
    pub networks: &'a [&'a [u8]],
    pub calibration: &'a [u8],
}

pub struct Knowledge<G: Expertise> {
    pub tuning: Tuning,
    pub constants: G::Constants,
    /// Their values at the end of a game. In between they are *tapered*, as in chess programs.
    late: (Tuning, G::Constants),
    pub network: &'static G::Network,
    pub calibration: &'static Calibration,
}

impl<G: Expertise> Clone for Knowledge<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Expertise> Copy for Knowledge<G> {}

impl<G: Expertise> Knowledge<G> {
    /// From the folder that the environment names, or else from these files.
    pub fn load(game: G, name: &str, built_in: Files) -> Result<Self, WeightsError> {
        match std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) {
            Some(folder) => Self::from_folder(game, Path::new(&folder), name)
                .map_err(|error| WeightsError(format!("{VARIABLE}: {error}"))),
            None => Self::read(game, built_in),
        }
    }

    pub fn from_folder(game: G, folder: &Path, name: &str) -> Result<Self, WeightsError> {
        let constants = read_file(folder, name, ".txt")?;
        Self::blank(game, folder, name)?
            .with_constants(&String::from_utf8_lossy(&constants))
            .map_err(|error| WeightsError(format!("{}: {error}", folder.join(name).display())))
    }

    /// With the folder's networks, and every constant at 0.
    pub fn blank(game: G, folder: &Path, name: &str) -> Result<Self, WeightsError> {
        let networks = G::NETWORK_FILES.iter().map(|ending| read_file(folder, name, ending));
        let networks = networks.collect::<Result<Vec<_>, _>>()?;
        let networks: Vec<_> = networks.iter().map(Vec::as_slice).collect();
        Self::of_networks(game, &networks, &read_file(folder, name, "-calibration.bin")?)
            .map_err(|error| WeightsError(format!("{}: {error}", folder.join(name).display())))
    }

    fn read(game: G, files: Files) -> Result<Self, WeightsError> {
        Self::of_networks(game, files.networks, files.calibration)?.with_constants(files.constants)
    }

    fn with_constants(mut self, text: &str) -> Result<Self, WeightsError> {
        let mut lines = text.lines();
        if lines.next() != Some(CONSTANTS_HEADING) {
            return Err(WeightsError(format!(
                "the constants must begin with {CONSTANTS_HEADING:?}"
            )));
        }
        let given: Vec<_> = lines.filter_map(|line| line.split_once(' ')).collect();
        for (name, values) in self.named() {
            let line = given.iter().find(|line| line.0 == name);
            let mut numbers = line.map_or("", |line| line.1).split(' ').map(str::parse);
            for value in values {
                let number = numbers.next().and_then(Result::ok);
                *value = number.ok_or_else(|| WeightsError(format!("{name} needs two numbers")))?;
            }
        }
        Ok(self)
    }

    /// The networks are never freed.
    fn of_networks(game: G, networks: &[&[u8]], calibration: &[u8]) -> Result<Self, WeightsError> {
        let (tuning, constants, late) = Default::default();
        let network = Box::leak(Box::new(game.read_network(networks)?));
        let calibration = Box::leak(Box::new(Calibration::read(calibration)?));
        Ok(Self { tuning, constants, late, network, calibration })
    }

    /// With `tuning` and `constants` as they suit this phase of the game.
    pub fn at(&self, state: &G::State) -> Self {
        let lateness = G::lateness(state).clamp(0.0, 1.0);
        Self {
            tuning: self.tuning.towards(&self.late.0, lateness),
            constants: self.constants.towards(&self.late.1, lateness),
            ..*self
        }
    }

    /// Each constant's name, and its numbers at the start and at the end.
    pub fn named(&mut self) -> Vec<(&'static str, [&mut f32; 2])> {
        let early = self.tuning.named().into_iter().chain(self.constants.named());
        let late = self.late.0.named().into_iter().chain(self.late.1.named());
        early.zip(late).map(|((name, early), (_, late))| (name, [early, late])).collect()
    }

    /// The file of the constants.
    pub fn constants_text(mut self) -> String {
        let lines = self
            .named()
            .into_iter()
            .map(|(name, [early, late])| format!("{name} {early} {late}\n"));
        format!("{CONSTANTS_HEADING}\n{}", lines.collect::<String>())
    }
}

fn read_file(folder: &Path, name: &str, ending: &str) -> Result<Vec<u8>, WeightsError> {
    let path = folder.join(format!("{name}{ending}"));
    std::fs::read(&path).map_err(|error| WeightsError(format!("{}: {error}", path.display())))
}

/// The `count` weights in the file of a network of this shape.
pub fn read_weights(file: &[u8], shape: &str, count: usize) -> Result<Vec<i16>, WeightsError> {
    read_numbers(file, shape, count, i16::from_le_bytes)
}

/// [`read_weights`] for a network of floats.
pub fn read_floats(file: &[u8], shape: &str, count: usize) -> Result<Vec<f32>, WeightsError> {
    read_numbers(file, shape, count, f32::from_le_bytes)
}

fn read_numbers<T, const N: usize>(
    file: &[u8],
    shape: &str,
    count: usize,
    number: fn([u8; N]) -> T,
) -> Result<Vec<T>, WeightsError> {
    let heading = format!("{NETWORK_HEADING} {shape}\n");
    match file.strip_prefix(heading.as_bytes()).map(<[u8]>::as_chunks) {
        Some((weights, [])) if weights.len() == count => {
            Ok(weights.iter().copied().map(number).collect())
        }
        _ => Err(WeightsError(format!("the network must be {heading:?} and {count} weights"))),
    }
}

#[cfg(test)]
mod tests {
    use rules::balls::Balls;
    use rules::random::Coins;
    use rules::{Game, State};

    use super::*;

    const NETWORK: &[u8] = include_bytes!("../../../weights/balls2.bin");

    #[test]
    fn constants_go_from_their_first_number_to_their_second() {
        let game = Balls::default();
        let mut knowledge = *game.knowledge();
        for (_, [early, late]) in knowledge.named() {
            (*early, *late) = (1.0, 49.0);
        }
        let mut state = game.start(&mut Coins::new(1, 0));
        while let Some(action) = state.nth_action(0) {
            let (now, gone) = (knowledge.at(&state), 48 - Balls::cells_in_play(&state));
            for value in [now.tuning.widening, now.constants.pair] {
                assert!((value - 1.0 - gone as f32).abs() < 1e-4, "{value} after {gone} balls");
            }
            state = state.after(action);
        }
    }

    #[test]
    fn files_that_do_not_fit_are_refused() {
        let (two, three) = (Balls::default(), Balls::new(3, 7, None, false).unwrap());
        let text = two.knowledge().constants_text();
        let calibration = include_bytes!("../../../weights/balls2-calibration.bin");
        let read = |game, constants: &str, network| {
            Knowledge::<Balls>::read(game, Files { constants, networks: &[network], calibration })
        };
        assert_eq!(read(two, &text, NETWORK).unwrap().constants_text(), text);
        let error = |game, text: &str, network| read(game, text, network).err().unwrap().0;
        assert!(error(two, &text.replace("virtual_loss", "x"), NETWORK).contains("virtual_loss"));
        assert!(error(two, &text.replace("constants 2", "constants 1"), NETWORK).contains("begin"));
        assert!(error(two, &text, &NETWORK[..NETWORK.len() - 2]).contains("weights"));
        assert!(error(three, &text, NETWORK).contains("players=3"));
    }
}
