//! The bots, the solver, and everything that plays many games.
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

/// Initializes every lazy table and network, so that a forked child never inherits one half built.
pub fn prepare() -> Result<(), search::expert::WeightsError> {
    rules::balls::prepare();
    tonga::expert::KNOWLEDGE.as_ref().map_err(Clone::clone)?;
    balls::expert::KNOWLEDGE.as_ref().map(drop).map_err(Clone::clone)
}
