//! The version that both formats carry.

use rules::HeadStart;
use words::Refusal;

use crate::Record;

const NEWEST: u64 = 3;

/// The lowest version that can hold the record, so that earlier releases can read it if possible.
pub fn needed_by(record: &Record) -> u64 {
    match record.ending() {
        Some(ending) if ending.leavers().len() > 1 => 3,
        None if record.tags.is_empty() && record.game().head_start() == HeadStart::NONE => 1,
        _ => 2,
    }
}

pub fn check(version: u64) -> Result<(), Refusal> {
    if (1..=NEWEST).contains(&version) {
        return Ok(());
    }
    Err(Refusal::parse(format!(
        "this release reads the format up to version {NEWEST}, not {version}; \
         a newer tonga-balls may read it"
    )))
}
