//! How a contest's games begin: the order of its book, and the length of its opening.

use std::collections::TryReserveError;
use std::sync::Arc;

use rules::random::{below, mix};

use crate::kernel::{Kernel, RandomGames, Start};

const TRIAL_GAMES: usize = 1024;

/// The indices of a book, shuffled by the seed. A run that ends early then has a fair sample.
pub fn book_order(length: usize, seed: u64) -> Result<Vec<i64>, TryReserveError> {
    let (mut order, first) = (Vec::new(), mix(seed));
    order.try_reserve_exact(length)?;
    for index in 0..length {
        // Fisher and Yates's shuffle, inside out.
        order.push(index as i64);
        order.swap(index, below(mix(first.wrapping_add(index as u64)), index + 1));
    }
    Ok(order)
}

/// The share of random games that end within `actions`, estimated by playing some.
pub fn share_ended<G: RandomGames>(kernel: Kernel, mut start: Start<G>, actions: usize) -> f64 {
    if let Start::From { states, .. } = &mut start {
        let spread = (0..TRIAL_GAMES).map(|game| states[game * states.len() / TRIAL_GAMES]);
        *states = Arc::new(spread.collect());
    }
    let mut ended = 0;
    kernel.play(&start, 0, 0..TRIAL_GAMES as u64, &mut |_, lengths| {
        ended += lengths.iter().filter(|&&length| usize::from(length) <= actions).count();
    });
    ended as f64 / TRIAL_GAMES as f64
}
