//! [`Board`]'s pushes, restated for SIMD and bit-manipulation instructions.

use fearless_simd::{Simd, SimdBase, u64x4};

use super::Way;
use super::board::{Bitboard, Board, Pushes};

/// A lane for each way, in the order of [`Way::ALL`].
#[derive(Clone, Copy)]
struct Ways<S, const N: usize>(S);

impl<S: Simd, const N: usize> Ways<S, N> {
    const STRIDE: u64 = N as u64 + 1;

    #[inline(always)]
    fn lanes(self, values: [u64; 4]) -> u64x4<S> {
        u64x4::from_slice(self.0, &values)
    }

    #[inline(always)]
    fn by_axis(self, rank: u64, file: u64) -> u64x4<S> {
        self.lanes([rank, rank, file, file])
    }

    /// A rotation moves some lanes up and others down.
    #[inline(always)]
    fn ahead(self, cells: u64x4<S>, steps: u64) -> u64x4<S> {
        let (rank, file) = (steps, steps * Self::STRIDE);
        cells >> self.lanes([rank, 64 - rank, file, 64 - file])
            | cells << self.lanes([64 - rank, rank, 64 - file, file])
    }

    #[inline(always)]
    fn back(self, cells: u64x4<S>, steps: u64) -> u64x4<S> {
        let (rank, file, all) = (steps, steps * Self::STRIDE, Board::<u64, N>::ALL as u64);
        let left = (Board::<u64, N>::ROW >> steps) as u64 * Board::<u64, N>::COLUMN as u64;
        let cells = cells & self.lanes([left, left << rank, all >> file, all << file & all]);
        cells << self.lanes([rank, 64 - rank, file, 64 - file])
            | cells >> self.lanes([64 - rank, rank, 64 - file, file])
    }

    #[inline(always)]
    fn packed(self, mut planes: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
        let mut gaps = self.back(!planes[0], 1);
        for stage in 0..Board::<u64, N>::STAGES {
            let mut odd = gaps;
            for doubling in 0..Board::<u64, N>::STAGES {
                odd ^= self.back(odd, 1 << doubling);
            }
            for plane in &mut planes {
                *plane = (*plane & !odd) | self.ahead(*plane & odd, 1 << stage);
            }
            gaps &= !odd;
        }
        planes
    }

    #[inline(always)]
    fn pushes_through(self, cells: u64x4<S>) -> u64 {
        let (size, all, column) = (N as u64, Board::<u64, N>::ALL, Board::<u64, N>::COLUMN);
        let carried = (cells + self.by_axis(all as u64, 0)) >> self.by_axis(size, 0);
        let mut marks = carried & self.by_axis(column as u64, all as u64);
        for doubling in 0..Board::<u64, N>::STAGES {
            marks |= marks >> self.by_axis(size << doubling, Self::STRIDE << doubling);
        }
        let row = Board::<u64, N>::ROW as u64;
        let pushes = (marks & row) << self.lanes([0, size, 2 * size, 3 * size]);
        (pushes[0] | pushes[1]) | (pushes[2] | pushes[3])
    }

    #[inline(always)]
    fn spread(self, [a, b, c, d]: [u64; 4]) -> [u64x4<S>; 4] {
        [self.lanes([a; 4]), self.lanes([b; 4]), self.lanes([c; 4]), self.lanes([d; 4])]
    }

    #[inline(always)]
    fn pushes(self, planes: [u64; 4]) -> Pushes {
        let [a, b, c, d] = self.spread(planes);
        let [w, x, y, z] = self.packed([a, b, c, d]);
        let (along, across) = (self.by_axis(1, Self::STRIDE), self.by_axis(Self::STRIDE, 1));
        let within = w >> along & !((x ^ x >> along) | (y ^ y >> along) | (z ^ z >> along));
        let after = a >> across & !((x ^ b >> across) | (y ^ c >> across) | (z ^ d >> across));
        let before = a << across & !((x ^ b << across) | (y ^ c << across) | (z ^ d << across));
        Pushes {
            moving: self.pushes_through(w ^ a),
            collecting: self.pushes_through(w & (within | after | before)),
        }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Gathers the balls of a line of `size` cells, and puts them back at its low or high end.
    #[inline]
    fn slide(avx2: Avx2, planes: [u64; 4], line: u64, size: u32, to_high_end: bool) -> [u64; 4] {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        let (balls, mut pushed) = (planes[0] & line, planes);
        let gaps = (size - balls.count_ones()) * u32::from(to_high_end);
        for plane in &mut pushed {
            *plane = (*plane & !line) | _pdep_u64(_pext_u64(*plane, balls) << gaps, line);
        }
        pushed
    }
);

impl<W: Bitboard, const N: usize> Board<W, N> {
    /// The same as [`Self::pushed`] for the way and the line of an action.
    #[inline(always)]
    pub fn pushed_in<S: Simd>(self, _simd: S, push: usize) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _simd.level().as_avx2().filter(|_| size_of::<W>() == size_of::<u64>()) {
            let (planes, line) =
                (Board::<u64, N>::narrow(self.widen()).0, Self::LINES[push] as u64);
            let pushed = slide(avx2, planes, line, N as u32, push / N % 2 == 1);
            return Self::narrow(Board::<u64, N>(pushed).widen());
        }
        self.pushed(Way::ALL[push / N % 4], push % N)
    }

    /// The same as [`Self::pushes`], with all four ways in one vector where they fit.
    #[inline(always)]
    pub fn pushes_in<S: Simd>(&self, simd: S) -> Pushes {
        if size_of::<W>() > size_of::<u64>() || S::u64s::LEN < 4 {
            return self.pushes();
        }
        Ways::<S, N>(simd).pushes(Board::<u64, N>::narrow(self.widen()).0)
    }

    /// The same as [`Self::first_pushes`] of the `moving` pushes, where no push collects.
    ///
    /// The second push must then meet what the first has changed. So it crosses the first's line,
    /// or runs right beside it.
    #[inline(always)]
    pub(super) fn openers(&self, moving: u64) -> u64 {
        // Nine games in ten end with no two balls of one colour, which is quick to see.
        if self.count_colors(self.balls()).iter().all(|&count| count < 2) {
            return 0;
        }
        let [left, right, up, down] = Way::ALL;
        moving
            & (self.openers_along([left, right], [up, down])
                | self.openers_along([up, down], [left, right]))
    }

    #[inline(always)]
    fn openers_along(&self, ways: [Way; 2], crossing: [Way; 2]) -> u64 {
        const LANES: usize = 16;
        let both = [self.packed(ways[0]), self.packed(ways[1])];
        let mut lines = [W::EMPTY; LANES];
        for (line, cells) in lines[..N].iter_mut().enumerate() {
            *cells = Self::line(ways[0], line);
        }
        let mut firsts = 0;
        for (side, packed) in both.iter().enumerate() {
            let beside =
                packed.meets_across(&both[0], ways[0]) | packed.meets_across(&both[1], ways[0]);
            // The compiler vectorizes this loop if its length is a whole number of vectors.
            let mut met = [W::EMPTY; LANES];
            for line in 0..if size_of::<W>() == size_of::<u64>() { 8 } else { N } {
                let pushed = self.with_cells_of(*packed, lines[line]);
                met[line] = (beside & lines[line])
                    | pushed.meeting(pushed.packed(crossing[0]), crossing[0])
                    | pushed.meeting(pushed.packed(crossing[1]), crossing[1]);
            }
            for (line, &cells) in met[..N].iter().enumerate() {
                firsts |= u64::from(cells != W::EMPTY) << ((ways[0] as usize + side) * N + line);
            }
        }
        firsts
    }
}

/// Detects the processor's features now, so that a later fork cannot interrupt the detection.
pub fn prepare() {
    std::hint::black_box(fearless_simd::Level::new());
}

/// Runs `$body` with AVX2 and its bit instructions, if the processor has them.
macro_rules! widely {
    ($simd:ident => $body:expr) => {{
        let level = fearless_simd::Level::new();
        match () {
            #[cfg(target_arch = "x86_64")]
            () => if let Some($simd) = level.as_avx2() {
                fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
            } else {
                let $simd = level.as_sse2().expect("SSE2 is the baseline of x86-64");
                fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
            },
            #[cfg(not(target_arch = "x86_64"))]
            () => fearless_simd::dispatch!(level, $simd => $body),
        }
    }};
}
pub(super) use widely;

#[cfg(test)]
mod tests {
    use crate::balls::{Balls, Way};
    use crate::random::{Coins, Purpose, Rng};
    use crate::{Game, State, with_board};

    #[test]
    fn the_pushes_are_those_of_the_plain_rules() {
        let (mut rng, mut doubles) = (Rng::new(1, 0, Purpose::Search), 0);
        for index in 0..3000 {
            let game = Balls::new(2, 5 + index % 3 * 2, None, false).unwrap();
            let mut state = game.start(&mut Coins::new(1, index as u64));
            while let Some(action) = state.random_action(&mut rng) {
                state = state.after(action);
                with_board!(game.size(), state.planes(), |board| {
                    let pushes = board.pushes();
                    assert_eq!(widely!(simd => board.pushes_in(simd)), pushes);
                    for push in 0..game.pass() {
                        let (way, line) = game.split(push);
                        let pushed = widely!(simd => board.pushed_in(simd, push.into()));
                        assert_eq!(pushed, board.pushed(way, line));
                        let ways = Way::ALL.as_chunks::<2>().0[way as usize / 2];
                        if pushes.collecting >> push & 1 == 0 {
                            let seconds =
                                pushed.second_pushes(ways, &ways.map(|way| board.packed(way)));
                            assert_eq!(seconds, pushed.pushes().collecting);
                        }
                    }
                    if pushes.collecting == 0 {
                        assert_eq!(board.openers(pushes.moving), board.first_pushes(pushes.moving));
                        doubles += 1;
                    }
                });
            }
        }
        assert!(doubles > 9000);
    }
}
