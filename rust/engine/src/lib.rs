//! Many games and deep search.
//!
//! Each module uses only those listed before it: [`runtime`]; [`search`], which knows a game only by
//! its traits; [`tonga`] and [`balls`], which implement those traits; [`batch`], [`simulate`],
//! [`selfplay`] and [`contest`].

pub mod balls;
pub mod batch;
pub mod contest;
pub mod runtime;
pub mod search;
pub mod selfplay;
pub mod simulate;
pub mod tonga;

pub use kernels::{self as kernel, on_kernel};

/// Builds all that would otherwise be built at its first use, so that no fork finds it half done.
pub fn prepare() {
    use rules::balls::Balls;
    use rules::tonga::Tonga;
    use search::{Heuristics, Playable};

    rules::balls::prepare();
    <Tonga as Playable>::Heuristics::knowledge(Tonga::default());
    <Balls as Playable>::Heuristics::knowledge(Balls::default());
}
