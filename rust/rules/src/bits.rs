//! Sets of up to 128 small numbers, as bits.

/// The members of a set, ascending.
#[derive(Clone, Copy, Debug)]
pub struct Members(pub u128);

impl Iterator for Members {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let member = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(member)
    }
}

/// The member with `index` smaller ones, which must exist.
#[inline]
pub fn nth_member(set: u128, index: usize) -> usize {
    let (low, high) = (set as u64, (set >> 64) as u64);
    let in_low = low.count_ones() as usize;
    let (mut word, mut index, mut member) =
        if index < in_low { (low, index, 0) } else { (high, index - in_low, 64) };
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
