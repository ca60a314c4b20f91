//! A Balls position: whose action it is, which actions are legal, and what follows them.

use super::board::{Planes, bit_of, cell_of};
use super::{Balls, BallsMove, MAX_COLORS};
use crate::bits::{members, nth_member};
use crate::error::IllegalMove;
use crate::{
    Action, Cells, Game, MAX_PLAYERS, Outcome, Plane, Preview, State, TieBreak, with_board,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Turn,
    /// The turn's owner has passed, and another seat may collect.
    Claim,
    /// All have passed, and the owner must push.
    Forced,
    SecondPush,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Turn, Self::Claim, Self::Forced, Self::SecondPush];

    pub fn name(self) -> &'static str {
        ["turn", "claim", "forced", "second_push"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BallsState {
    planes: Planes<u128>,
    pub(super) trays: [[u8; MAX_COLORS]; MAX_PLAYERS],
    /// A bit for each legal action. It follows from the other fields.
    legal: u64,
    pub(super) game: Balls,
    pub(super) to_move: u8,
    pub(super) turn: u8,
    pub(super) phase: Phase,
}

impl BallsState {
    /// Seat 0's turn with empty trays, and the legal actions still to be found.
    pub(super) fn without_legal(game: Balls, cells: &[Option<u8>]) -> Self {
        let mut planes = [0; 4];
        for (cell, color) in cells.iter().enumerate() {
            let code = color.map_or(0, |color| color << 1 | 1);
            for (index, plane) in planes.iter_mut().enumerate() {
                *plane |= u128::from(code >> index & 1) << bit_of(cell, game.size());
            }
        }
        let trays = Default::default();
        Self { planes, trays, legal: 0, game, to_move: 0, turn: 0, phase: Phase::Turn }
    }

    #[inline]
    pub(super) fn with_legal_found(mut self) -> Self {
        let pass = u64::from(self.game.claims()) << self.game.pass();
        self.legal = with_board!(self.game.size(), self.planes, |board| {
            let pushes = board.pushes();
            let idle = pushes.moving & !pushes.collecting;
            match self.phase {
                Phase::SecondPush => pushes.collecting,
                Phase::Forced => pushes.collecting | board.first_pushes(idle),
                Phase::Turn if pushes.collecting == 0 => board.first_pushes(idle),
                Phase::Turn | Phase::Claim => pushes.collecting | pass,
            }
        });
        self
    }

    /// The board, laid out as [`super::board`] says.
    #[inline]
    pub fn planes(&self) -> Planes<u128> {
        self.planes
    }

    /// The seat's count of each colour.
    #[inline]
    pub fn tray(&self, seat: usize) -> &[u8] {
        &self.trays[seat][..self.game.colors()]
    }

    #[inline]
    pub fn balls_held(&self, seat: usize) -> u16 {
        self.trays[seat].iter().map(|&count| u16::from(count)).sum()
    }

    /// The seat whose turn it is, which is not the mover in a claim.
    #[inline]
    pub fn turn(&self) -> usize {
        self.turn.into()
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// A bit for each legal action.
    #[inline]
    pub fn legal(&self) -> u64 {
        self.legal
    }

    /// A bit for each push that moves a ball.
    pub fn moving(&self) -> u64 {
        with_board!(self.game.size(), self.planes, |board| board.pushes().moving)
    }

    /// A bit for each push that collects.
    pub fn collecting(&self) -> u64 {
        with_board!(self.game.size(), self.planes, |board| board.pushes().collecting)
    }

    #[inline]
    fn pass(&mut self) {
        self.to_move = self.game.seat_after(self.to_move()) as u8;
        self.phase = if self.to_move == self.turn { Phase::Forced } else { Phase::Claim };
    }

    #[inline]
    fn push(&mut self, push: Action) {
        let (way, line) = self.game.split(push);
        let taken = with_board!(self.game.size(), self.planes, |board| {
            let board = board.pushed(way, line);
            let touching = board.touching();
            self.planes = board.without(touching).widen();
            board.count_colors(touching)
        });
        if taken == [0; MAX_COLORS] {
            self.phase = Phase::SecondPush;
            return;
        }
        for (held, taken) in self.trays[usize::from(self.to_move)].iter_mut().zip(taken) {
            *held += taken;
        }
        self.turn = self.game.seat_after(self.turn()) as u8;
        (self.to_move, self.phase) = (self.turn, Phase::Turn);
    }
}

impl State for BallsState {
    type Game = Balls;
    type Move = BallsMove;

    #[inline]
    fn game(&self) -> Balls {
        self.game
    }

    #[inline]
    fn to_move(&self) -> usize {
        self.to_move.into()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.legal == 0
    }

    #[inline]
    fn color_at(&self, cell: usize) -> Option<u8> {
        let bit = bit_of(cell, self.game.size());
        let [ball, low, middle, high] = self.planes.map(|plane| (plane >> bit) as u8 & 1);
        (ball == 1).then_some(low | middle << 1 | high << 2)
    }

    #[inline]
    fn scores(&self) -> [u16; MAX_PLAYERS] {
        self.trays.map(|tray| tray.iter().map(|count| u16::from(count / 3)).sum())
    }

    #[inline]
    fn judge(&self) -> Outcome {
        self.game.decide(self.scores(), [0, 1, 2, 3].map(|seat| self.balls_held(seat)))
    }

    fn tie_break(&self) -> TieBreak {
        let scores = self.scores();
        let is_top = |&seat: &usize| scores.iter().all(|&score| score <= scores[seat]);
        let top_scorers = (0..self.game.players()).filter(is_top);
        TieBreak::Balls(top_scorers.map(|seat| self.balls_held(seat)).collect())
    }

    #[inline]
    fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        members(self.legal).map(|action| action as Action)
    }

    #[inline]
    fn count_actions(&self) -> usize {
        self.legal.count_ones() as usize
    }

    #[inline]
    fn nth_action(&self, index: usize) -> Option<Action> {
        (index < self.count_actions()).then(|| nth_member(self.legal, index) as Action)
    }

    #[inline]
    fn is_legal(&self, action: Action) -> bool {
        action <= self.game.pass() && self.legal >> action & 1 == 1
    }

    #[cold]
    fn refusal(&self, action: Action) -> IllegalMove {
        let is_pass = action == self.game.pass();
        match self.phase {
            _ if action > self.game.pass() => IllegalMove::OutOfRange(self.game.num_actions()),
            _ if self.is_over() => IllegalMove::GameOver,
            _ if is_pass && !self.game.claims() => IllegalMove::NoClaims,
            Phase::Forced if is_pass => IllegalMove::PassedAlready,
            _ if is_pass => IllegalMove::PassInDoublePush,
            _ if self.moving() >> action & 1 == 0 => IllegalMove::MovesNothing,
            Phase::SecondPush => IllegalMove::SecondMustCollect,
            Phase::Turn | Phase::Claim if self.collecting() != 0 => IllegalMove::MustCollect,
            _ => IllegalMove::NoSecondPush,
        }
    }

    #[inline]
    fn after(&self, action: Action) -> Self {
        debug_assert!(self.is_legal(action));
        let mut next = *self;
        if action == self.game.pass() {
            next.pass();
        } else {
            next.push(action);
        }
        next.with_legal_found()
    }

    #[inline]
    fn action_of(&self, mv: BallsMove) -> Result<Action, IllegalMove> {
        let BallsMove::Push { way, line } = mv else { return Ok(self.game.pass()) };
        let (line, size) = (usize::from(line), self.game.size());
        if line >= size {
            return Err(IllegalMove::LineOffBoard(size));
        }
        Ok(self.game.action(way, if way.is_along_rank() { size - 1 - line } else { line }))
    }

    #[inline]
    fn move_of(&self, action: Action) -> Result<BallsMove, IllegalMove> {
        if action > self.game.pass() {
            return Err(IllegalMove::OutOfRange(self.game.num_actions()));
        } else if action == self.game.pass() {
            return Ok(BallsMove::Pass);
        }
        let (way, line) = self.game.split(action);
        let line = if way.is_along_rank() { self.game.size() - 1 - line } else { line };
        Ok(BallsMove::Push { way, line: line as u8 })
    }

    fn preview(&self, action: Action) -> Preview {
        if action == self.game.pass() {
            return Preview::default();
        }
        let ((way, line), size) = (self.game.split(action), self.game.size());
        let (planes, touching) = with_board!(size, self.planes, |board| {
            let pushed = board.pushed(way, line);
            (pushed.widen(), pushed.widen()[0] ^ pushed.without(pushed.touching()).widen()[0])
        });
        let pushed = Self { planes, ..*self };
        let on_line =
            |cell: &usize| line == if way.is_along_rank() { cell / size } else { cell % size };
        let cells = |set| Cells(set).iter().map(|bit| cell_of(bit, size));
        // Balls keep their order, so the n-th of the line before is the n-th of the line after.
        let slides = cells(self.planes[0]).filter(on_line).zip(cells(planes[0]).filter(on_line));
        Preview {
            placed: Vec::new(),
            slides: slides.filter(|(from, to)| from != to).collect(),
            collected: cells(touching).filter_map(|c| Some((c, pushed.color_at(c)?))).collect(),
        }
    }

    #[inline(always)]
    fn observe(&self, seat: usize, mut put: impl FnMut(Plane)) {
        let (colors, players) = (self.game.colors(), self.game.players());
        with_board!(self.game.size(), self.planes, |board| board.observe(colors, &mut put));
        let seats = (seat..seat + players).map(|at| if at < players { at } else { at - players });
        for seat in seats.clone() {
            for &count in self.tray(seat) {
                put(Plane::Constant(count as i8));
            }
        }
        for marked in [self.to_move(), self.turn()] {
            for seat in seats.clone() {
                put(Plane::Constant((seat == marked).into()));
            }
        }
        for phase in Phase::ALL {
            put(Plane::Constant((phase == self.phase).into()));
        }
    }

    #[inline(always)]
    fn legal_runs(&self, mut put: impl FnMut(u128, usize)) {
        put(self.legal.into(), self.game.num_actions());
    }
}
