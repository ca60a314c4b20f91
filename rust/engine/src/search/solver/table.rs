//! The solvers' hash table, for transpositions and for scores. It grows with the search, up to a
//! cap, and then replaces the entries that were cheapest to find.
//!
//! An entry holds its whole key, so a collision of hashes can lose a value but never give a wrong
//! one. The table grows by linear hashing, one small segment at a time: it never pauses to move
//! everything, and never holds an old copy beside a new one.

use fearless_simd::Simd;

use crate::runtime::Meter;
use crate::runtime::memory::has_room;

const BUCKETS: usize = 128;
const WAYS: usize = 2;

/// Bytes for a segment's header, and its place in a list that may be half empty. It does not follow
/// the size of a pointer, so that a table fills up at the same node on every machine.
const SEGMENT_OVERHEAD: usize = 96;

/// A table stops growing before it takes the last memory, or the next small allocation would abort.
const SPARE_BYTES: usize = 4 << 20;
/// Segments between two checks for that spare memory: about a megabyte.
const BETWEEN_PROBES: usize = 64;

pub trait Key: Copy + Eq + Default {
    fn hash(&self) -> u64;
}

/// Folds two words into one, in which every bit depends on both.
#[inline(always)]
pub fn mix(first: u64, second: u64) -> u64 {
    // Digits of π, so that an empty set is no zero factor.
    let [a, b] = [first ^ 0x243f_6a88_85a3_08d3, second ^ 0x1319_8a2e_0370_7344].map(u128::from);
    (a * b) as u64 ^ ((a * b) >> 64) as u64
}

#[derive(Clone, Copy, Default)]
struct Entry<K, V> {
    key: K,
    value: V,
    /// The logarithm of the nodes that the value took to find; 0 in an unused entry.
    cost: u8,
}

type Bucket<K, V> = [Entry<K, V>; WAYS];

pub struct HashTable<K, V> {
    segments: Vec<Vec<Bucket<K, V>>>,
    max_segments: usize,
    /// Picks a segment from a hash. If that segment does not exist yet, the key is in the one that
    /// it will be split from.
    mask: usize,
    /// New keys until the next segment is due.
    room: usize,
}

impl<K: Key, V: Copy + Default> HashTable<K, V> {
    pub fn new(bytes: usize) -> Self {
        let segment = BUCKETS * size_of::<Bucket<K, V>>() + SEGMENT_OVERHEAD;
        Self { segments: Vec::new(), max_segments: bytes / segment, mask: 0, room: 0 }
    }

    #[inline(always)]
    fn place(&self, key: &K) -> (usize, usize) {
        let hash = key.hash() as usize;
        let segment = (hash / BUCKETS) & self.mask;
        let unsplit = segment & self.mask >> 1;
        (if segment < self.segments.len() { segment } else { unsplit }, hash % BUCKETS)
    }

    /// Starts to fetch the key's bucket, which is seldom in the processor's caches.
    #[inline(always)]
    pub fn prefetch(&self, simd: impl Simd, key: &K) {
        let (segment, bucket) = self.place(key);
        if let Some(segment) = self.segments.get(segment) {
            let start = std::ptr::from_ref(&segment[bucket]).cast::<i8>();
            for offset in [0, size_of::<Bucket<K, V>>() - 1] {
                prefetch(simd, start.wrapping_add(offset));
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        let (segment, bucket) = self.place(key);
        let bucket = &self.segments.get(segment)?[bucket];
        bucket.iter().find(|entry| entry.key == *key && entry.cost != 0).map(|entry| entry.value)
    }

    /// Stores a value that took `work` nodes to find.
    #[inline(always)]
    pub fn put(&mut self, key: K, value: V, work: u64, meter: &mut Meter) {
        if self.room == 0 {
            self.grow(meter);
        }
        let (segment, bucket) = self.place(&key);
        let Some(segment) = self.segments.get_mut(segment) else { return };
        let [first, second] = &mut segment[bucket];
        let cost = (work | 1).ilog2() as u8 + 1;
        if first.key == key {
            *first = Entry { key, value, cost: cost.max(first.cost) };
        } else if second.key == key {
            *second = Entry { key, value, cost: cost.max(second.cost) };
        } else {
            *(if first.cost <= second.cost { first } else { second }) = Entry { key, value, cost };
            self.room -= 1;
        }
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) {
        let number = self.segments.len();
        let has_spare = || !(number + 1).is_multiple_of(BETWEEN_PROBES) || has_room(SPARE_BYTES);
        let allowed =
            number < self.max_segments && has_spare() && self.segments.try_reserve(1).is_ok();
        let Some(segment) = allowed.then(|| meter.allocate(BUCKETS, Default::default())).flatten()
        else {
            self.room = usize::MAX;
            return;
        };
        self.segments.push(segment);
        self.mask = (number + 1).next_power_of_two() - 1;
        self.room = BUCKETS * WAYS / 2;
        if number > 0 {
            self.split(number & self.mask >> 1, number);
        }
    }

    fn split(&mut self, old: usize, new: usize) {
        for bucket in 0..BUCKETS {
            for way in 0..WAYS {
                let entry = self.segments[old][bucket][way];
                if entry.cost != 0 && self.place(&entry.key).0 == new {
                    self.segments[new][bucket][way] = entry;
                    self.segments[old][bucket][way] = Entry::default();
                }
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch(simd: impl Simd, address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        hint(sse2, address);
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: impl Simd, _: *const i8) {}
