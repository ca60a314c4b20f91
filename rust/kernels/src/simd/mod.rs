//! What circuits are built of: vector instructions, and bits, numbers and coins across many games.

#[cfg(target_arch = "x86_64")]
pub mod avx512;
pub mod draw;
mod instructions;
pub mod kernel;
pub mod lanes;
pub mod number;

pub use instructions::InstructionSet;
