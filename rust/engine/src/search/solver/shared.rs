//! A transposition table that several threads may share.

use std::sync::{Arc, Mutex};

use fearless_simd::Simd;

use super::table::{HashTable, Key};
use crate::runtime::Meter;

/// Each shard has its own lock. With this many, a thread seldom waits for one.
const SHARDS_PER_THREAD: usize = 16;
const MIN_SHARD_BYTES: usize = 64 << 10;

#[repr(align(128))]
pub struct Shard<K, V>(Mutex<HashTable<K, V>>);

pub enum Transpositions<K, V> {
    Own(HashTable<K, V>),
    Shared(Arc<[Shard<K, V>]>),
}

impl<K: Key, V: Copy + Default> Transpositions<K, V> {
    /// One for each thread. Together they take no more than `bytes`.
    pub fn for_threads(threads: usize, bytes: usize) -> Vec<Self> {
        if threads == 1 {
            return vec![Self::Own(HashTable::new(bytes))];
        }
        let count = (SHARDS_PER_THREAD * threads).min(bytes / MIN_SHARD_BYTES).max(1);
        let shards: Arc<[_]> =
            (0..count).map(|_| Shard(Mutex::new(HashTable::new(bytes / count)))).collect();
        (0..threads).map(|_| Self::Shared(Arc::clone(&shards))).collect()
    }

    #[inline(always)]
    pub fn prefetch(&self, simd: impl Simd, key: &K) {
        if let Self::Own(table) = self {
            table.prefetch(simd, key);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        match self {
            Self::Own(table) => table.get(key),
            Self::Shared(shards) => shard(shards, key).lock().ok()?.get(key),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, key: K, value: V, work: u64, meter: &mut Meter) {
        match self {
            Self::Own(table) => table.put(key, value, work, meter),
            Self::Shared(shards) => put_shared(shard(shards, &key), key, value, work, meter),
        }
    }
}

/// By the high bits of the hash, which a table does not use.
#[inline(always)]
fn shard<'a, K: Key, V>(shards: &'a [Shard<K, V>], key: &K) -> &'a Mutex<HashTable<K, V>> {
    &shards[(((key.hash() >> 40) * shards.len() as u64) >> 24) as usize].0
}

#[inline(never)]
fn put_shared<K: Key, V: Copy + Default>(
    table: &Mutex<HashTable<K, V>>,
    key: K,
    value: V,
    work: u64,
    meter: &mut Meter,
) {
    if let Ok(mut table) = table.lock() {
        table.put(key, value, work, meter);
    }
}
