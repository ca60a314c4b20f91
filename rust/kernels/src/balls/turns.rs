//! Whose action it is in each game, the choice of an action, and the trays.

use rules::balls::deal::framed;
use rules::balls::{Balls, BallsState, MAX_COLORS, Phase};
use rules::bits::members;
use rules::{Game, MAX_PLAYERS, State};

use super::pushes::{self, Pushes, Taken};
use super::stragglers::{STRAGGLERS, Straggler};
use super::{Ball, Boards};
use crate::actions::Actions;
use crate::simd::InstructionSet;
use crate::simd::draw::{BlockCoins, Toss, nth_set};
use crate::simd::lanes::{Lanes, select};
use crate::simd::number::Number;

/// A bit for each seat.
type Seats<S> = [Lanes<S>; MAX_PLAYERS];

/// Actions are drawn from groups of four: `size` groups of pushes, and one for the pass.
pub const fn action_groups(size: usize) -> usize {
    size + 1
}

pub struct Turns<S: InstructionSet> {
    pub trays: [[Number<S, 5>; MAX_COLORS]; MAX_PLAYERS],
    pub length: Number<S, 8>,
    pub stragglers: Vec<Straggler>,
    game: Balls,
    mover: Seats<S>,
    owner: Seats<S>,
    forced: Lanes<S>,
    second_push: Lanes<S>,
}

/// The rest of the circuit's state just before a draw, which the stragglers take over.
struct Leftover<'a, S: InstructionSet, const N: usize, const D: usize> {
    boards: &'a Boards<S, D>,
    /// The boards of the games in `undo`.
    before: &'a [[Ball<S, D>; N]; N],
    undo: Lanes<S>,
    untried: &'a Pushes<S, N>,
    may_pass: Lanes<S>,
}

impl<S: InstructionSet> Turns<S> {
    #[inline(always)]
    pub fn first(simd: S, game: Balls) -> Self {
        let (none, seat) = (Lanes::none(simd), Number::all(simd, 1).0);
        let (trays, length) = ([[Number::zero(simd); MAX_COLORS]; MAX_PLAYERS], Number::zero(simd));
        let stragglers = Vec::new();
        Self {
            trays,
            length,
            stragglers,
            game,
            mover: seat,
            owner: seat,
            forced: none,
            second_push: none,
        }
    }

    /// Lets `games`, which have not begun, go on from `state`.
    #[inline(always)]
    pub fn resume(&mut self, state: &BallsState, games: Lanes<S>) {
        let simd = games.simd();
        self.mover = Number::all(simd, 1 << state.to_move()).or_else(games, &Number(self.mover)).0;
        self.owner = Number::all(simd, 1 << state.turn()).or_else(games, &Number(self.owner)).0;
        self.forced |= games & Lanes::all(simd, state.phase() == Phase::Forced);
        self.second_push |= games & Lanes::all(simd, state.phase() == Phase::SecondPush);
        for seat in 0..self.game.players() {
            for (held, &count) in self.trays[seat].iter_mut().zip(state.tray(seat)) {
                held.take(games, &Number::all(simd, count.into()));
            }
        }
    }

    /// Plays every game but the stragglers to its end. `N` is the size, and `GROUPS` its [`action_groups`].
    ///
    /// A double push is found by rejection sampling. Its first push is made on trial. If the next
    /// step finds no collecting push, it takes that push back and draws among the untried ones.
    #[inline(always)]
    pub fn play_out<const N: usize, const GROUPS: usize, const D: usize>(
        &mut self,
        boards: &mut Boards<S, D>,
        mut coins: BlockCoins<S>,
        mut actions: Option<&mut Actions>,
    ) {
        let simd = coins.simd();
        let none = Lanes::none(simd);
        let [mut moving, mut collecting, mut untried] = [[[none; N]; 4]; 3];
        let mut before = [[Ball::zero(simd); N]; N];
        let (mut playing, mut on_trial) = (!none, none);
        loop {
            simd.vectorize(
                #[inline(always)]
                || pushes::find(boards, &mut moving, &mut collecting),
            );
            let can_collect = Lanes::union(collecting.as_flattened());
            let undo = on_trial & !can_collect;
            self.length.increment(on_trial & can_collect);
            let may_double = self.forced | !can_collect;
            for way in 0..4 {
                for line in 0..N {
                    let fresh = select(may_double, moving[way][line], collecting[way][line]);
                    untried[way][line] = playing & select(undo, untried[way][line], fresh);
                }
            }
            playing = Lanes::union(untried.as_flattened());
            let claims = Lanes::all(simd, self.game.claims());
            let may_pass = claims & playing & !may_double & !self.second_push;
            if playing.population() <= STRAGGLERS {
                let left = Leftover { boards, before: &before, undo, untried: &untried, may_pass };
                return self.hand_over(playing, left, &coins);
            }
            let (chosen, passed) = choose::<S, N, GROUPS>(&mut untried, may_pass, &mut coins);
            if let Some(actions) = &mut actions {
                // A push that is taken back leaves the length as it was, so the next overwrites it.
                record_actions(actions, self.length, chosen.as_flattened(), passed);
            }
            let collected = simd.vectorize(
                #[inline(always)]
                || {
                    pushes::make(boards, &mut before, undo, &chosen);
                    self.fill_trays(&pushes::collect::<S, N, D>(boards))
                },
            );
            on_trial = playing & !passed & !collected;
            self.second_push = on_trial;
            self.length.increment(passed | collected);
            self.move_on(passed, collected);
        }
    }

    #[inline(never)]
    fn hand_over<const N: usize, const D: usize>(
        &mut self,
        playing: Lanes<S>,
        left: Leftover<S, N, D>,
        coins: &BlockCoins<S>,
    ) {
        let words = playing.words().iter().enumerate();
        for lane in words.flat_map(|(word, &lanes)| members(lanes).map(move |bit| 64 * word + bit))
        {
            let (is_undone, mut planes) = (left.undo.at(lane), [0; 4]);
            for row in (0..N).rev() {
                let cells = if is_undone {
                    &left.before[row]
                } else {
                    &left.boards[framed(row * N, N)..][..N]
                };
                let mut of_row = [0u32; 4];
                for (column, ball) in cells.iter().enumerate() {
                    let code = (2 * u32::from(ball.at(lane))).saturating_sub(1);
                    (0..4).for_each(|plane| of_row[plane] |= (code >> plane & 1) << column);
                }
                (0..4).for_each(|at| planes[at] = planes[at] << (N + 1) | u128::from(of_row[at]));
            }
            let mut trays = [[0; MAX_COLORS]; MAX_PLAYERS];
            for (tray, held) in trays.iter_mut().zip(&self.trays).take(self.game.players()) {
                (0..self.game.colors()).for_each(|color| tray[color] = held[color].at(lane));
            }
            let seats =
                [&self.mover, &self.owner].map(|seats| Number(*seats).at(lane).ilog2() as u8);
            // The circuit forgets the phase during a trial. `Forced` allows every double.
            let phase = match is_undone {
                true if self.game.claims() => Phase::Forced,
                false if self.second_push.at(lane) => Phase::SecondPush,
                false if self.forced.at(lane) => Phase::Forced,
                false if seats[0] != seats[1] => Phase::Claim,
                _ => Phase::Turn,
            };
            let actions = left.untried.as_flattened().iter().chain([&left.may_pass]);
            let candidates = actions.rev().fold(0, |set, bit| set << 1 | u64::from(bit.at(lane)));
            let (length, coins) = (self.length.at(lane), coins.of_lane(lane));
            let straggler =
                Straggler { lane, planes, trays, seats, phase, length, candidates, coins };
            self.stragglers.push(straggler);
        }
    }

    /// Gives the mover the balls, and returns the games in which there are any.
    #[inline(always)]
    fn fill_trays<const D: usize>(&mut self, taken: &Taken<S, D>) -> Lanes<S> {
        let mut any = Lanes::none(self.forced.simd());
        // With a constant code, matching a colour takes one instruction instead of three.
        macro_rules! each_color {
            ($($color:literal)*) => {$(
                if $color < self.game.colors().min((1 << D) - 2) {
                    any |= self.fill_tray(taken, $color);
                }
            )*};
        }
        each_color!(0 1 2 3 4 5 6 7);
        any
    }

    #[inline(always)]
    fn fill_tray<const D: usize>(&mut self, taken: &Taken<S, D>, color: usize) -> Lanes<S> {
        let simd = self.forced.simd();
        let (code, mut count) = (Ball::all(simd, color + 1), Number::<S, 5>::zero(simd));
        for slots in taken {
            let mut matching = [Lanes::none(simd); 9];
            for slot in 0..9 {
                matching[slot] = slots[slot].equals(&code);
            }
            count.count(&matching);
        }
        for seat in 0..self.game.players() {
            self.trays[seat][color].add(&count.only(self.mover[seat]));
        }
        count.is_positive()
    }

    #[inline(always)]
    fn move_on(&mut self, passed: Lanes<S>, collected: Lanes<S>) {
        let (mover, owner) = (self.mover, self.owner);
        self.forced = Lanes::none(passed.simd());
        for seat in 0..self.game.players() {
            let next = self.game.seat_after(seat);
            self.owner[next] = select(collected, owner[seat], owner[next]);
            self.mover[next] =
                select(collected, owner[seat], select(passed, mover[seat], mover[next]));
            self.forced |= passed & mover[seat] & owner[next];
        }
    }
}

#[inline(never)]
fn record_actions<S: InstructionSet>(
    actions: &mut Actions,
    plies: Number<S, 8>,
    pushes: &[Lanes<S>],
    passed: Lanes<S>,
) {
    passed.simd().vectorize(
        #[inline(always)]
        || {
            let mut action = Number::<S, 6>::all(passed.simd(), pushes.len()).only(passed);
            action.take_place(pushes, 1);
            actions.put(&plies, &action.resized());
        },
    );
}

/// Draws one of the pushes, which is struck off, or the pass.
#[inline(always)]
fn choose<S: InstructionSet, const N: usize, const GROUPS: usize>(
    untried: &mut Pushes<S, N>,
    may_pass: Lanes<S>,
    coins: &mut BlockCoins<S>,
) -> (Pushes<S, N>, Lanes<S>) {
    let mut groups = [[Lanes::none(may_pass.simd()); 4]; GROUPS];
    groups.as_flattened_mut()[..4 * N].copy_from_slice(untried.as_flattened());
    groups[N][0] = may_pass;
    let mut count = Number([may_pass]).resized();
    for group in &groups[..N] {
        count.count_four(*group);
    }
    let (in_group, in_place) = nth_set(&groups, &coins.below(&count));
    let mut chosen = *untried;
    for group in 0..N {
        for place in 0..4 {
            let push = in_group[group] & in_place[place];
            chosen.as_flattened_mut()[4 * group + place] = push;
            untried.as_flattened_mut()[4 * group + place] ^= push;
        }
    }
    (chosen, in_group[N])
}
