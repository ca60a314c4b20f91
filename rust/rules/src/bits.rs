//! Sets of small numbers, such as actions or seats, as the bits of a word.

/// The members of a set, ascending.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// The `index`-th lowest member, from 0, which must exist. A binary search without branches.
#[inline(always)]
pub fn nth_member(mut word: u64, mut index: usize) -> usize {
    let mut member = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let below = (word & ((1 << width) - 1)).count_ones() as usize;
        let skip = usize::from(index >= below);
        word >>= skip * width;
        index -= skip * below;
        member += skip * width;
    }
    member
}

/// Writes for each index of `out` whether it is in the set.
#[inline]
pub fn spread<T: From<bool>>(set: u128, out: &mut [T]) {
    const BITS: [[bool; 8]; 256] = {
        let (mut table, mut index) = ([[false; 8]; 256], 0);
        while index < 8 * 256 {
            table[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
            index += 1;
        }
        table
    };
    let bytes = set.to_le_bytes();
    let (chunks, rest) = out.as_chunks_mut();
    for (chunk, byte) in chunks.iter_mut().zip(bytes) {
        *chunk = BITS[usize::from(byte)].map(T::from);
    }
    for (bit, value) in rest.iter_mut().enumerate() {
        *value = T::from(bytes[chunks.len()] >> bit & 1 == 1);
    }
}
