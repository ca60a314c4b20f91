//! A small number in each of many games, and the arithmetic on it.

use crate::MAX_LANES;
use crate::simd::InstructionSet;
use crate::simd::lanes::{Lanes, borrows, majority, or_both, or_differing, parity, select};

/// Binary digits, the lowest first, with a lane for each game. Arithmetic wraps.
///
/// ```text
/// digit 0 |  1  0  1
/// digit 1 |  0  1  1
/// value      1  2  3
/// ```
#[derive(Clone, Copy)]
pub struct Number<S: InstructionSet, const DIGITS: usize>(pub [Lanes<S>; DIGITS]);

impl<S: InstructionSet, const DIGITS: usize> Number<S, DIGITS> {
    /// The same value in every game.
    #[inline(always)]
    pub fn all(simd: S, value: usize) -> Self {
        let mut digits = [Lanes::none(simd); DIGITS];
        for (place, digit) in digits.iter_mut().enumerate() {
            *digit = Lanes::all(simd, value >> place & 1 == 1);
        }
        Self(digits)
    }

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([Lanes::none(simd); DIGITS])
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.0[0].simd()
    }

    /// With the high digits dropped, or zeros added.
    #[inline(always)]
    pub fn resized<const OTHER: usize>(&self) -> Number<S, OTHER> {
        let mut resized = Number::zero(self.simd());
        resized.0[..DIGITS.min(OTHER)].copy_from_slice(&self.0[..DIGITS.min(OTHER)]);
        resized
    }

    #[inline(always)]
    pub fn is_positive(&self) -> Lanes<S> {
        Lanes::union(&self.0)
    }

    #[inline(always)]
    pub fn differs(&self, other: &Self) -> Lanes<S> {
        let mut differs = self.0[0] ^ other.0[0];
        for place in 1..DIGITS {
            differs = or_differing(differs, self.0[place], other.0[place]);
        }
        differs
    }

    /// In plain logic, which the compiler simplifies when `other` is a constant.
    #[inline(always)]
    pub fn equals(&self, other: &Self) -> Lanes<S> {
        let mut equals = !(self.0[0] ^ other.0[0]);
        for place in 1..DIGITS {
            equals &= !(self.0[place] ^ other.0[place]);
        }
        equals
    }

    #[inline(always)]
    pub fn is_below(&self, other: &Self) -> Lanes<S> {
        let mut borrow = !self.0[0] & other.0[0];
        for place in 1..DIGITS {
            borrow = borrows(self.0[place], other.0[place], borrow);
        }
        borrow
    }

    /// This number where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub fn or_else(mut self, mask: Lanes<S>, other: &Self) -> Self {
        for place in 0..DIGITS {
            self.0[place] = select(mask, self.0[place], other.0[place]);
        }
        self
    }

    /// This number where `mask` is set, and 0 elsewhere.
    #[inline(always)]
    pub fn only(mut self, mask: Lanes<S>) -> Self {
        for digit in &mut self.0 {
            *digit &= mask;
        }
        self
    }

    /// Becomes `other` where `mask` is set, given that it is 0 there.
    #[inline(always)]
    pub fn take(&mut self, mask: Lanes<S>, other: &Self) {
        for place in 0..DIGITS {
            self.0[place] = or_both(self.0[place], mask, other.0[place]);
        }
    }

    /// Becomes `step` times the place of the one bit that is set, given that it is 0 there.
    #[inline(always)]
    pub fn take_place(&mut self, bits: &[Lanes<S>], step: usize) {
        for (place, &bit) in bits.iter().enumerate() {
            self.take(bit, &Self::all(bit.simd(), place * step));
        }
    }

    /// The two numbers, exchanged where `mask` is set.
    #[inline(always)]
    pub fn swapped(mask: Lanes<S>, a: Self, b: Self) -> (Self, Self) {
        (b.or_else(mask, &a), a.or_else(mask, &b))
    }

    /// A full adder: adds two bits to the digit at `place`, and returns the carry.
    #[inline(always)]
    fn full_add(&mut self, place: usize, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
        let digit = self.0[place];
        self.0[place] = parity(digit, a, b);
        majority(digit, a, b)
    }

    #[inline(always)]
    fn carry_from(&mut self, place: usize, mut carry: Lanes<S>) {
        for digit in &mut self.0[place..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    #[inline(always)]
    pub fn increment(&mut self, mask: Lanes<S>) {
        self.carry_from(0, mask);
    }

    #[inline(always)]
    pub fn decrement(&mut self, mut borrow: Lanes<S>) {
        for digit in &mut self.0 {
            (*digit, borrow) = (*digit ^ borrow, !*digit & borrow);
        }
    }

    /// Adds a number that has no more digits.
    #[inline(always)]
    pub fn add<const OTHER: usize>(&mut self, other: &Number<S, OTHER>) {
        let mut carry = self.0[0] & other.0[0];
        self.0[0] ^= other.0[0];
        for place in 1..OTHER {
            carry = self.full_add(place, other.0[place], carry);
        }
        self.carry_from(OTHER, carry);
    }

    /// Long multiplication, from the highest digit of `other` down.
    #[inline(always)]
    pub fn times<const OTHER: usize>(&self, other: &Number<S, OTHER>) -> Self {
        let mut product = Self::zero(self.simd());
        for &digit in other.0.iter().rev() {
            product.0.copy_within(..DIGITS - 1, 1);
            product.0[0] = Lanes::none(self.simd());
            product.add(&self.only(digit));
        }
        product
    }

    #[inline(always)]
    pub fn minus(mut self, other: &Self) -> Self {
        let mut borrow = Lanes::none(self.simd());
        for place in 0..DIGITS {
            let digit = self.0[place];
            self.0[place] = parity(digit, other.0[place], borrow);
            borrow = borrows(digit, other.0[place], borrow);
        }
        self
    }

    /// Adds four bits to the two lowest digits, and returns the carry.
    #[inline(always)]
    fn add_four(&mut self, [a, b, c, d]: [Lanes<S>; 4]) -> Lanes<S> {
        let (first, second) = (self.full_add(0, a, b), self.full_add(0, c, d));
        self.full_add(1, first, second)
    }

    /// Adds how many of the bits are set.
    #[inline(always)]
    pub fn count_four(&mut self, bits: [Lanes<S>; 4]) {
        let carry = self.add_four(bits);
        self.carry_from(2, carry);
    }

    /// The same as counting each four, with half as many carries to pass along.
    #[inline(always)]
    pub fn count_eight(&mut self, first: [Lanes<S>; 4], second: [Lanes<S>; 4]) {
        let (first, second) = (self.add_four(first), self.add_four(second));
        let carry = self.full_add(2, first, second);
        self.carry_from(3, carry);
    }

    /// Adds how many of the bits are set.
    #[inline(always)]
    pub fn count<const BITS: usize>(&mut self, bits: &[Lanes<S>; BITS]) {
        let (fours, rest) = bits.as_chunks::<4>();
        let (eights, last_four) = fours.as_chunks::<2>();
        for &[first, second] in eights {
            self.count_eight(first, second);
        }
        if let &[four] = last_four {
            self.count_four(four);
        }
        if let &[a, b, ..] = rest {
            let carry = self.full_add(0, a, b);
            self.carry_from(1, carry);
        }
        if BITS % 2 == 1 {
            self.increment(bits[BITS - 1]);
        }
    }

    /// Becomes half of the sum, rounded down. The sum may have one digit more.
    #[inline(always)]
    pub fn average_with(&mut self, other: &Self) {
        let mut carry = self.0[0] & other.0[0];
        for place in 1..DIGITS {
            carry = self.full_add(place, other.0[place], carry);
            self.0[place - 1] = self.0[place];
        }
        self.0[DIGITS - 1] = carry;
    }

    /// One game's number.
    #[inline(always)]
    pub fn at(&self, lane: usize) -> u8 {
        self.0.iter().rev().fold(0, |number, digit| number << 1 | u8::from(digit.at(lane)))
    }

    /// The low byte of each game's number, in the order of the games.
    #[inline(always)]
    pub fn bytes(&self) -> [u8; MAX_LANES] {
        let mut rows = self.resized::<8>().0;
        // Transposing each 8×8 block of bits leaves game `8m + j` in byte `m` of row `j`.
        for (step, mask) in [(4, 0x0f_u64), (2, 0x33), (1, 0x55)] {
            let mask = Lanes::each_word(self.simd(), !0 / 255 * mask);
            for pair in 0..4 {
                let low = pair / step * 2 * step + pair % step;
                let moved = (rows[low] >> step as u32 ^ rows[low + step]) & mask;
                rows[low + step] ^= moved;
                rows[low] ^= moved << step as u32;
            }
        }
        // Three perfect shuffles then interleave the eight rows.
        for _ in 0..3 {
            let before = rows;
            for row in 0..4 {
                (rows[2 * row], rows[2 * row + 1]) = before[row].interleave(before[row + 4]);
            }
        }
        let mut bytes = [0; MAX_LANES];
        for (row, chunk) in rows.iter().zip(bytes.chunks_exact_mut(8 * S::WORDS)) {
            chunk.copy_from_slice(bytemuck::cast_slice(row.words()));
        }
        bytes
    }
}
