//! Reading untrusted JSON, and the two JSON record formats: ours and AbstractPlay's.

mod abstractplay;
mod document;
mod extent;
mod lines;
mod objects;
mod values;

pub use document::Document;
pub(crate) use lines::write;
pub(crate) use objects::Objects;
pub(crate) use values::as_index;
pub use values::{EndingFields, Pairs, Whole, whole};
