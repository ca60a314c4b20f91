//! What is known of the islands of many states, as the rows of arrays.

use rules::tonga::{MAX_ISLANDS, TongaState};
use rules::{Cells, Game, State};

use super::islands::{ByCell, Islands};
use crate::kernel::Kernel;
use crate::on_kernel;

/// With at least this many states, a block on the kernel is quicker than the rules.
pub(super) const MIN_BLOCK: usize = 48;

/// With at least this many children of one position, a table of its cells is quicker than either.
const MIN_SIBLINGS: usize = 8;

/// Appends `count` sizes for each state and colour: largest first, then zeros.
pub fn island_sizes<T: From<u8>>(
    kernel: Kernel,
    states: &[TongaState],
    count: usize,
    out: &mut Vec<T>,
) {
    let mut rows = vec![0; states.len() * 2 * count];
    if states.len() >= MIN_BLOCK {
        kernel.island_sizes(states, count, &mut rows);
    } else {
        for (at, row) in rows.chunks_mut(count).enumerate() {
            let sizes = states[at / 2].island_sizes(at % 2);
            row.iter_mut().zip(sizes).for_each(|(out, size)| *out = size);
        }
    }
    out.extend(rows.into_iter().map(T::from));
}

/// Appends each state's two scores.
pub fn scores(kernel: Kernel, states: &[TongaState], out: &mut Vec<i32>) {
    let Some(game) = states.first().map(State::game) else { return };
    let (mut islands, mut done) = (<[Islands; 2]>::default(), 0);
    let with_head_start = |color: usize, score: u16| i32::from(score + game.head_start().of(color));
    while done < states.len() {
        let rest = &states[done..];
        let Some(parent) = parent_of(rest) else {
            let others = (1..rest.len()).step_by(MIN_SIBLINGS);
            let end = { others }.find(|&at| parent_of(&rest[at..]).is_some()).unwrap_or(rest.len());
            let mut sizes = Vec::<u8>::new();
            island_sizes(kernel, &rest[..end], 3, &mut sizes);
            let colors = sizes.as_chunks::<3>().0.iter().enumerate();
            out.extend(colors.map(|(at, sizes)| with_head_start(at % 2, game.score(sizes))));
            done += end;
            continue;
        };
        on_kernel!(kernel, simd => {
            let mut tables = [ByCell::default(); 2];
            for color in 0..2 {
                islands[color].catch_up(simd, game.size(), parent[color]);
                tables[color] = islands[color].all_scores_after(simd, game);
            }
            for state in rest {
                let Some(cells) = new_cells(parent, state) else { break };
                out.extend([0, 1].map(|color| with_head_start(color, tables[color].cells()[cells[color]])));
                done += 1;
            }
        });
    }
}

/// The stones of the position that the first states are children of, if they are.
fn parent_of(states: &[TongaState]) -> Option<[Cells; 2]> {
    let siblings = states.get(..MIN_SIBLINGS)?;
    let shared = |color| siblings.iter().fold(!Cells::NONE, |all, state| all & state.stones(color));
    let parent = [shared(0), shared(1)];
    siblings.iter().all(|state| new_cells(parent, state).is_some()).then_some(parent)
}

/// The one stone of each colour that a state has more than its parent.
#[inline(always)]
fn new_cells(parent: [Cells; 2], state: &TongaState) -> Option<[usize; 2]> {
    let [white, black] = [0, 1].map(|color| (state.stones(color) ^ parent[color]).0);
    let is_one_more = |new: u128, old: Cells| new.is_power_of_two() & (new & old.0 == 0);
    (is_one_more(white, parent[0]) & is_one_more(black, parent[1]))
        .then(|| [white.trailing_zeros() as usize, black.trailing_zeros() as usize])
}

/// Appends, for each state, colour and cell, what a stone there would add to the score.
pub fn gains(kernel: Kernel, states: &[TongaState], out: &mut Vec<i32>) {
    let mut islands = <[Islands; 2]>::default();
    on_kernel!(kernel, simd => for state in states {
        let (game, mut is_empty) = (state.game(), [0; 128]);
        rules::bits::spread::<i32>(state.empty().0, &mut is_empty[..game.num_cells()]);
        for (color, islands) in islands.iter_mut().enumerate() {
            islands.catch_up(simd, game.size(), state.stones(color));
            let now = i32::from(islands.score(game));
            let after = islands.all_scores_after(simd, game);
            let cells = after.cells().iter().zip(&is_empty[..game.num_cells()]);
            out.extend(cells.map(|(&after, is_empty)| (i32::from(after) - now) & -is_empty));
        }
    });
}

/// Appends, for each state and cell, the place of its island in [`TongaState::islands`], or −1.
pub fn island_labels(states: &[TongaState], out: &mut Vec<i8>) {
    let mut islands = Vec::with_capacity(MAX_ISLANDS);
    for state in states {
        let first = out.len();
        out.resize(first + state.game().num_cells(), -1);
        for color in 0..2 {
            islands.extend(state.game().geometry().islands(state.stones(color)));
            islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
            for (label, island) in (0..).zip(islands.drain(..)) {
                island.iter().for_each(|cell| out[first + cell] = label);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::random::{Purpose, Rng};
    use rules::tonga::{Scoring, Ties, Tonga};

    use super::*;

    #[test]
    fn more_single_stones_than_the_sorted_list_holds_still_count() {
        let game = Tonga::new(11, true, 3, Scoring::Sum, Ties::Draw).unwrap();
        let (singles, links) = ((0..70).step_by(2), (13..60).step_by(2));
        let (mut islands, mut stones) = (Islands::default(), Cells::NONE);
        for cell in singles.chain(links) {
            stones |= Cells::single(cell);
            on_kernel!(Kernel::available()[0], simd => islands.catch_up(simd, 11, stones));
            assert_eq!(islands.score(game), game.score(&game.geometry().island_sizes(stones)));
        }
    }

    #[test]
    fn scores_and_gains_are_those_of_the_rules_on_every_kernel() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for case in 0..81 {
            let (islands, scoring) = (1 + case / 9 % 3, Scoring::ALL[case / 27]);
            let game = Tonga::new(3 + case % 9, true, islands, scoring, Ties::Draw).unwrap();
            let (mut state, mut states) = (TongaState::start(game), Vec::new());
            while let Some(action) = state.random_action(&mut rng) {
                let children = state.actions().map(|action| state.after(action));
                states.extend(children.step_by(1 + rng.below(9)).take(rng.below(30)));
                states.push(state);
                state = state.after(action);
            }
            let score = |stones| i32::from(game.score(&game.geometry().island_sizes(stones)));
            let (mut expected, mut gained) = (Vec::new(), Vec::new());
            for (state, color) in states.iter().flat_map(|state| [(state, 0), (state, 1)]) {
                let stones = state.stones(color);
                expected.push(score(stones));
                let after = |cell| score(stones | Cells::single(cell) & state.empty());
                gained.extend((0..game.num_cells()).map(|cell| after(cell) - score(stones)));
            }
            for kernel in Kernel::available() {
                let (mut found, mut found_gains) = (Vec::new(), Vec::new());
                scores(kernel, &states, &mut found);
                gains(kernel, &states, &mut found_gains);
                assert!(found == expected && found_gains == gained, "{} {game:?}", kernel.name());
            }
        }
    }
}
