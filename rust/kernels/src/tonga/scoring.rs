//! From the islands' sizes to each game's scores and winners.

use rules::tonga::{Scoring, Ties, Tonga};
use rules::{Game, HeadStart, Outcome};

use super::islands::{Size, Sizes};
use crate::simd::InstructionSet;
use crate::simd::lanes::Lanes;
use crate::simd::number::Number;
use crate::{Block, MAX_LANES};

/// The highest score is the product of three islands of 20, and a head start of 100.
type Score<S> = Number<S, 13>;

pub struct Verdicts<S: InstructionSet> {
    scores: [Score<S>; 2],
    /// The winners in the two lowest digits, and the depth of the tie-break above them.
    verdict: Number<S, 8>,
}

impl<S: InstructionSet> Verdicts<S> {
    #[inline(always)]
    pub fn new(game: Tonga, [white, black]: &mut [Sizes<S>; 2]) -> Self {
        let mut scores = [score(game, white), score(game, black)];
        let simd = scores[0].simd();
        if game.head_start() != HeadStart::NONE {
            for (seat, score) in scores.iter_mut().enumerate() {
                score.add(&Number::<S, 7>::all(simd, game.head_start().of(seat).into()));
            }
        }
        let (mut tied, mut white_loses) =
            (!scores[0].differs(&scores[1]), scores[0].is_below(&scores[1]));
        let mut depths = Size::zero(simd);
        match game.ties() {
            Ties::Draw => {}
            Ties::SecondPlayer => {
                (white_loses, depths.0[0], tied) = (white_loses | tied, tied, Lanes::none(simd));
            }
            Ties::NextIsland => {
                let (mut open, mut depth) = (tied, 0);
                while open.any() {
                    let (white, black) = (white.next(), black.next());
                    let decided = open & white.differs(&black);
                    depth += 1;
                    depths.take(decided, &Number::all(simd, depth));
                    white_loses |= decided & white.is_below(&black);
                    tied ^= decided;
                    open &= tied & white.is_positive();
                }
            }
        }
        let mut verdict = Number([!white_loses, white_loses | tied]).resized();
        verdict.0[2..].copy_from_slice(&depths.0);
        Self { scores, verdict }
    }

    /// Writes a seat's score in each game.
    #[inline(always)]
    pub fn scores(&self, seat: usize, out: &mut [u16]) {
        let (score, out) = (&self.scores[seat], &mut out[..Lanes::<S>::COUNT]);
        for (out, low) in out.iter_mut().zip(&score.bytes()) {
            *out = u16::from(*low);
        }
        let high = Number([score.0[8], score.0[9], score.0[10], score.0[11], score.0[12]]);
        if high.is_positive().any() {
            for (out, high) in out.iter_mut().zip(&high.bytes()) {
                *out |= u16::from(*high) << 8;
            }
        }
    }

    #[inline(always)]
    pub fn winners(&self) -> [u8; MAX_LANES] {
        self.verdict.resized::<2>().bytes()
    }

    #[inline(always)]
    pub fn write(&self, lengths: &Number<S, 6>, block: &mut Block) {
        let (mut scores, verdicts) = ([[0; MAX_LANES]; 2], self.verdict.bytes());
        self.scores(0, &mut scores[0]);
        self.scores(1, &mut scores[1]);
        block.lengths = lengths.bytes();
        for (lane, outcome) in block.outcomes[..Lanes::<S>::COUNT].iter_mut().enumerate() {
            *outcome = Outcome {
                scores: [scores[0][lane], scores[1][lane], 0, 0],
                winners: verdicts[lane] & 3,
                tie_break_depth: verdicts[lane] >> 2,
            };
        }
    }
}

/// Takes the islands that score out of `sizes`.
#[inline(always)]
fn score<S: InstructionSet>(game: Tonga, sizes: &mut Sizes<S>) -> Score<S> {
    let first = sizes.next();
    let mut score: Score<S> = first.resized();
    if game.scoring() == Scoring::Squares {
        score = score.times(&first);
    }
    for _ in 1..game.islands() {
        let mut size = sizes.next();
        match game.scoring() {
            Scoring::Sum => score.add(&size),
            Scoring::Squares => score.add(&size.resized::<13>().times(&size)),
            Scoring::Product => {
                size.0[0] |= !size.is_positive();
                score = score.times(&size);
            }
        }
    }
    score
}
