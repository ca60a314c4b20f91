//! The network that gives each seat's chance of the win, from the trays and the balls that are left.
//!
//! A position has a few of some hundred *features*, and each feature has a row of weights. The rows'
//! sum goes through a ReLU to an output for each seat, in a layer that depends on how many balls are
//! live. All sums are of integers. `train/balls_network.py` has the same network in floats.

use rules::balls::{Balls, BallsState, MAX_COLORS};
use rules::{Game, MAX_PLAYERS, State, with_board};

use crate::balls::counts::Counts;
use crate::search::expert::{WeightsError, read_weights};
use crate::search::policy::exp2;

const HIDDEN: usize = 32;

/// A weight of 1, and the largest that cannot make a sum overflow.
const ONE: f32 = 512.0;
const MAX_WEIGHT: i16 = 1792;

const MAX_FEATURES: usize = MAX_COLORS + 2 * MAX_PLAYERS + 2;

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
    inputs: [u16; MAX_FEATURES],
    count: usize,
    /// The first of an output layer's rows, of which each seat has one.
    output: usize,
}

/// How many rows the network for this number of players has.
const fn row_count(players: usize) -> usize {
    (OUTPUT_LAYERS + POINTS + BALLS) * players
        + TOTALS
        + CHOICES
        + LIVE * 3usize.pow(players as u32)
}

impl Inputs {
    #[inline(always)]
    pub fn new(
        game: Balls,
        trays: &[Counts; MAX_PLAYERS],
        mover: usize,
        left: Counts,
        choices: u32,
    ) -> Self {
        let (players, live, zeros) = (game.players(), left.alive(left), [0; MAX_PLAYERS]);
        let mut inputs =
            Self { players, live, leftovers: *trays, points: zeros, balls: zeros, choices };
        for place in 0..players {
            let seat =
                if mover + place < players { mover + place } else { mover + place - players };
            inputs.leftovers[place] = trays[seat].leftovers();
            inputs.points[place] =
                trays[seat].triples().total() + i64::from(game.head_start().of(seat));
            inputs.balls[place] = trays[seat].total();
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

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; HIDDEN]);

/// The output layers' rows, and then the features'.
pub struct Network(Vec<Row>);

impl Network {
    pub fn read(file: &[u8], players: usize) -> Result<Self, WeightsError> {
        let shape = format!("balls players={players} hidden={HIDDEN}");
        let weights = read_weights(file, &shape, row_count(players) * HIDDEN)?;
        let row =
            |row: &[i16; HIDDEN]| Row(row.map(|weight| weight.clamp(-MAX_WEIGHT, MAX_WEIGHT)));
        Ok(Self(weights.as_chunks().0.iter().map(row).collect()))
    }

    /// From the mover's seat on.
    #[inline(always)]
    pub fn shares(&self, features: &Features, players: usize) -> [f32; MAX_PLAYERS] {
        let (mut hidden, mut logits) = ([0i16; HIDDEN], [0.0; MAX_PLAYERS]);
        for &feature in &features.inputs[..features.count] {
            for (sum, weight) in hidden.iter_mut().zip(self.0[usize::from(feature)].0) {
                *sum += weight;
            }
        }
        hidden.iter_mut().for_each(|sum| *sum = (*sum).max(0));
        for (logit, Row(weights)) in logits.iter_mut().zip(&self.0[features.output..][..players]) {
            let products = hidden.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
            *logit = products.sum::<i32>() as f32 / (ONE * ONE);
        }
        softmax(logits, players)
    }
}

pub const ROW_LENGTH: usize = 1 + MAX_FEATURES;

/// For training: appends each state's output layer and its features, filled up with −1. All are −1
/// unless it is the start of a turn.
pub fn rows(states: &[BallsState], out: &mut Vec<i16>) {
    for state in states {
        let (game, end) = (state.game(), out.len() + ROW_LENGTH);
        let left =
            with_board!(game.size(), state.planes(), |board| Counts::on(&board, board.balls()));
        if state.phase() == rules::balls::Phase::Turn && !state.is_over() {
            let (trays, choices) = (Counts::of_trays(state), state.collecting().count_ones());
            let found = Inputs::new(game, &trays, state.to_move(), left, choices).features();
            out.push(found.output as i16);
            out.extend(found.inputs[..found.count].iter().map(|row| row.cast_signed()));
        }
        out.resize(end, -1);
    }
}

/// From logits in bits, of which the first `players` count.
#[inline(always)]
fn softmax(mut logits: [f32; MAX_PLAYERS], players: usize) -> [f32; MAX_PLAYERS] {
    for (seat, logit) in logits.iter_mut().enumerate() {
        *logit = if seat < players { *logit } else { -1e9 };
    }
    let top = logits[0].max(logits[1]).max(logits[2].max(logits[3]));
    logits.iter_mut().for_each(|logit| *logit = exp2((*logit - top).max(-40.0)));
    let scale = ((logits[0] + logits[1]) + (logits[2] + logits[3])).recip();
    logits.iter_mut().for_each(|odds| *odds *= scale);
    logits
}
