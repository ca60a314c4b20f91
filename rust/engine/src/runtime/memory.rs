//! Checking how much memory is available, since a failed allocation aborts the process.

use std::hint::black_box;

/// The address space that a thread may take: its stack, and an arena of glibc's allocator.
const THREAD_BYTES: usize = 80 << 20;

/// Reserves address space, which costs no real memory until it is written to.
fn probe(bytes: usize) -> Option<Vec<u8>> {
    let mut space = Vec::new();
    black_box(&mut space).try_reserve_exact(bytes).ok()?;
    Some(space)
}

/// How many of `wanted` more threads can start and still leave room for small allocations.
pub fn room_for_threads(wanted: usize) -> usize {
    let held: Vec<_> = (0..wanted).map_while(|_| probe(THREAD_BYTES)).collect();
    held.len()
}

/// Whether the system would allocate `bytes` now.
pub fn has_room(bytes: usize) -> bool {
    probe(bytes).is_some()
}

/// How many of `wanted` items of `size` bytes to reserve, and still leave some memory free.
pub fn room_for(mut wanted: usize, size: usize) -> usize {
    while wanted > 0 && !has_room(with_spare(wanted.saturating_mul(size))) {
        wanted /= 2;
    }
    wanted
}

/// Adds headroom: a native process keeps as much again for its other work. WebAssembly gets only
/// 1 MiB, because it has no other work and never releases the memory that a probe took.
fn with_spare(bytes: usize) -> usize {
    bytes.saturating_add(if cfg!(target_family = "wasm") { 1 << 20 } else { bytes })
}

/// An empty list with room for `capacity` items, or for none if the system refuses. A tree never
/// grows past its capacity, so it is never copied, and only the pages that it touches use memory.
pub fn reserved<T>(capacity: usize) -> Vec<T> {
    let mut items = Vec::new();
    let _ = items.try_reserve_exact(capacity);
    items
}
