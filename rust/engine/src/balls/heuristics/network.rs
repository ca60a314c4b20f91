//! The features of the trays and of the balls that are left, from which a network gives each seat's
//! chance of the win. It has several output layers, by how many balls are live.

use rules::MAX_PLAYERS;
use rules::balls::MAX_COLORS;

use crate::balls::counts::Counts;
use crate::search::policy::exp2;

/// How many values each kind of feature has.
const LIVE: usize = 12;
const POINTS: usize = 8;
const BALLS: usize = 14;
const TOTALS: usize = 41;
const CHOICES: usize = 10;
const OUTPUT_LAYERS: usize = 12;

/// What the network sees, with the seats counted from the mover's on.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub players: usize,
    /// The balls on the board, of the colours that can still be collected.
    pub live: Counts,
    pub leftovers: [Counts; MAX_PLAYERS],
    pub points: [i64; MAX_PLAYERS],
    pub balls: [i64; MAX_PLAYERS],
    /// How many pushes collect.
    pub choices: u32,
}

/// The rows of weights that a position uses.
pub struct Features {
    inputs: [u16; MAX_COLORS + 2 * MAX_PLAYERS + 2],
    count: usize,
    /// The first of an output layer's rows, of which each seat has one.
    pub output: usize,
}

/// How many rows the network for so many players has.
pub const fn rows(players: usize) -> usize {
    (OUTPUT_LAYERS + POINTS + BALLS) * players
        + TOTALS
        + CHOICES
        + LIVE * 3usize.pow(players as u32)
}

impl Inputs {
    #[inline(always)]
    pub fn new(
        players: usize,
        trays: &[Counts; MAX_PLAYERS],
        mover: usize,
        left: Counts,
        choices: u32,
    ) -> Self {
        let (live, zeros) = (left.alive(left), [0; MAX_PLAYERS]);
        let mut inputs =
            Self { players, live, leftovers: *trays, points: zeros, balls: zeros, choices };
        for place in 0..players {
            let tray = trays
                [if mover + place < players { mover + place } else { mover + place - players }];
            inputs.leftovers[place] = tray.leftovers();
            (inputs.points[place], inputs.balls[place]) = (tray.triples().total(), tray.total());
        }
        inputs
    }

    #[inline(always)]
    pub fn features(&self) -> Features {
        let (players, total) = (self.players, self.live.total() as usize);
        let (mut inputs, mut count, mut first) = ([0; _], 0, OUTPUT_LAYERS * players);
        let mut push = |row: u16| {
            inputs[count] = row;
            count += 1;
        };
        let mut put = |value: usize, values: usize| {
            push((first + value.min(values - 1)) as u16);
            first += values;
        };
        for (counts, values) in [(&self.points, POINTS), (&self.balls, BALLS)] {
            let most = counts[..players].iter().fold(i64::MIN, |most, &count| most.max(count));
            counts[..players].iter().for_each(|count| put((most - count) as usize, values));
        }
        put(total / 2, TOTALS);
        put(self.choices as usize, CHOICES);
        // For each colour, all seats' leftovers as one number in base 3.
        let held = self.leftovers[..players].iter().fold(0, |all, own| 3 * all + own.0);
        for (live, held) in self.live.0.to_le_bytes().into_iter().zip(held.to_le_bytes()) {
            if live > 0 {
                // Of a large count, only what it leaves over a triple still matters.
                let live = usize::from(if live < 11 { live - 2 } else { 9 + live % 3 });
                push((first + LIVE * usize::from(held) + live) as u16);
            }
        }
        let layer = if total < 24 { total / 3 } else { total / 8 + 5 };
        Features { inputs, count, output: layer.min(OUTPUT_LAYERS - 1) * players }
    }
}

impl Features {
    #[inline(always)]
    pub fn inputs(&self) -> &[u16] {
        &self.inputs[..self.count]
    }
}

/// From logits in bits, of which the first `players` count.
#[inline(always)]
pub fn softmax(mut logits: [f32; MAX_PLAYERS], players: usize) -> [f32; MAX_PLAYERS] {
    for (seat, logit) in logits.iter_mut().enumerate() {
        *logit = if seat < players { *logit } else { -1e9 };
    }
    let top = logits[0].max(logits[1]).max(logits[2].max(logits[3]));
    logits.iter_mut().for_each(|logit| *logit = exp2((*logit - top).max(-40.0)));
    let scale = ((logits[0] + logits[1]) + (logits[2] + logits[3])).recip();
    logits.iter_mut().for_each(|odds| *odds *= scale);
    logits
}
