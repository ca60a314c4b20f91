//! JSON from strangers, and the two forms of records that are JSON.

mod values;

pub use values::{EndingFields, Pairs, Whole, whole};
