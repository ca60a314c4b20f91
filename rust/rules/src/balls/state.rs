//! A Balls position: whose action it is, which actions are legal, and what follows them.

use fearless_simd::{Simd, SimdBase};

use super::board::{Bitboard, Board, Planes, Pushes, bit_of, cell_of};
use super::wide::widely;
use super::{Balls, BallsMove, MAX_COLORS};
use crate::bits::{members, nth_member};
use crate::error::IllegalMove;
use crate::grid::{Square, Symmetry};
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

/// The balls on the board and in the trays, who acts next, and the rules.
///
/// ```
/// use tonga_balls_rules::balls::{Balls, Phase};
/// use tonga_balls_rules::{State, board_text};
///
/// // 5 | r . o . r
/// // 4 | . . . . .
/// //     a b c d e
/// let game = Balls::new(2, 5, None, false)?;
/// let cells = board_text::read(&game, "r.o.r/...../...../...../.....")?;
/// let state = game.position(&cells, 0, None)?;
///
/// // No single push collects, so the orange ball is pushed out of the way first.
/// let state = state.play(state.action_of("cD".parse()?)?)?;
/// assert_eq!((state.phase(), state.to_move()), (Phase::SecondPush, 0));
/// let state = state.play(state.action_of("5L".parse()?)?)?;
/// assert_eq!(state.tray(0), [2, 0, 0, 0, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BallsState {
    pub(super) planes: Planes<u128>,
    pub(super) trays: [[u8; MAX_COLORS]; MAX_PLAYERS],
    /// A bit for each legal action. It follows from the other fields.
    pub(super) legal: u64,
    pub(super) game: Balls,
    pub(super) to_move: u8,
    pub(super) turn: u8,
    pub(super) phase: Phase,
}

impl BallsState {
    /// Seat 0's turn with empty trays, and the legal actions still to be found.
    pub(super) fn without_legal(game: Balls, cells: &[Option<u8>]) -> Self {
        let mut planes = [0; 4];
        for (row, colors) in cells.chunks(game.size()).enumerate() {
            let mut bits = [0u16; 4];
            for (column, color) in colors.iter().enumerate() {
                let code = color.map_or(0, |color| color << 1 | 1);
                for (index, bits) in bits.iter_mut().enumerate() {
                    *bits |= u16::from(code >> index & 1) << column;
                }
            }
            for (plane, bits) in planes.iter_mut().zip(bits) {
                *plane |= u128::from(bits) << bit_of(row * game.size(), game.size());
            }
        }
        Self::dealt(game, planes)
    }

    #[inline]
    pub(super) fn dealt(game: Balls, planes: Planes<u128>) -> Self {
        let trays = Default::default();
        Self { planes, trays, legal: 0, game, to_move: 0, turn: 0, phase: Phase::Turn }
    }

    pub(super) fn with_legal_found(mut self) -> Self {
        widely!(simd => with_board!(self.game.size(), self.planes, |board| self.find_legal(simd, board)));
        self
    }

    /// A state from its parts, which must be those of one that play has reached.
    pub fn assembled(
        game: Balls,
        planes: Planes<u128>,
        trays: [[u8; MAX_COLORS]; MAX_PLAYERS],
        [to_move, turn]: [u8; 2],
        phase: Phase,
    ) -> Self {
        Self { planes, trays, legal: 0, game, to_move, turn, phase }.with_legal_found()
    }

    #[inline(always)]
    fn find_legal<S: Simd, W: Bitboard, const N: usize>(&mut self, simd: S, board: Board<W, N>) {
        let pass = u64::from(self.game.claims()) << self.game.pass();
        let pushes = board.pushes_in(simd);
        let idle = pushes.moving & !pushes.collecting;
        self.legal = match self.phase {
            Phase::SecondPush => pushes.collecting,
            Phase::Forced => pushes.collecting | board.first_pushes(idle),
            Phase::Turn if pushes.collecting == 0 => openers(simd, board, idle),
            Phase::Turn | Phase::Claim => pushes.collecting | pass,
        };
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

    /// By seat and colour, with 0 for those that the game does not have.
    #[inline]
    pub fn trays(&self) -> &[[u8; MAX_COLORS]; MAX_PLAYERS] {
        &self.trays
    }

    #[inline]
    fn triples(&self) -> [u16; MAX_PLAYERS] {
        self.trays.map(|tray| tray.iter().map(|count| u16::from(count / 3)).sum())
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

    pub fn pushes(&self) -> Pushes {
        widely!(simd => with_board!(self.game.size(), self.planes, |board| board.pushes_in(simd)))
    }

    /// A bit for each push that collects.
    pub fn collecting(&self) -> u64 {
        self.pushes().collecting
    }

    #[inline]
    fn square(&self) -> Square {
        Square::new(self.game.size(), self.game.size() + 1)
    }

    #[inline]
    fn pass(&mut self) {
        self.to_move = self.game.seat_after(self.to_move()) as u8;
        self.phase = if self.to_move == self.turn { Phase::Forced } else { Phase::Claim };
    }

    /// Makes a legal push on `board`, which is this state's.
    #[inline(always)]
    fn push<S: Simd, W: Bitboard, const N: usize>(
        &mut self,
        simd: S,
        board: Board<W, N>,
        action: Action,
    ) {
        let left = self.collect(board.pushed_in(simd, action.into()));
        self.find_legal(simd, left);
    }

    /// Ends a push that has made `board`, and returns the board that is left.
    #[inline(always)]
    pub(super) fn collect<W: Bitboard, const N: usize>(
        &mut self,
        board: Board<W, N>,
    ) -> Board<W, N> {
        let touching = board.touching();
        let left = board.without(touching);
        self.planes = left.widen();
        if touching == W::EMPTY {
            self.phase = Phase::SecondPush;
            return left;
        }
        // No count comes near 256, so one sum adds all colours.
        let tray = &mut self.trays[usize::from(self.to_move)];
        let taken = u64::from_le_bytes(board.count_colors(touching));
        *tray = (u64::from_le_bytes(*tray) + taken).to_le_bytes();
        self.turn = self.game.seat_after(self.turn()) as u8;
        (self.to_move, self.phase) = (self.turn, Phase::Turn);
        left
    }
}

/// Not inlined, because it is long and seldom needed.
#[inline(never)]
fn openers<S: Simd, W: Bitboard, const N: usize>(simd: S, board: Board<W, N>, moving: u64) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || board.openers(moving),
    )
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
        self.game.head_start().added_to(self.triples())
    }

    #[inline]
    fn judge(&self) -> Outcome {
        self.game.decide(self.triples(), [0, 1, 2, 3].map(|seat| self.balls_held(seat)))
    }

    fn judge_without(&self, leavers: u8) -> Outcome {
        let others = ((1 << self.game.players()) - 1) & !leavers;
        super::options::rank(self.scores(), [0, 1, 2, 3].map(|seat| self.balls_held(seat)), others)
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
            _ if self.pushes().moving >> action & 1 == 0 => IllegalMove::MovesNothing,
            Phase::SecondPush => IllegalMove::SecondMustCollect,
            Phase::Turn | Phase::Claim if self.collecting() != 0 => IllegalMove::MustCollect,
            _ => IllegalMove::NoSecondPush,
        }
    }

    fn after(&self, action: Action) -> Self {
        debug_assert!(self.is_legal(action));
        let mut next = *self;
        if action == self.game.pass() {
            next.pass();
            return next.with_legal_found();
        }
        widely!(simd => with_board!(self.game.size(), self.planes, |board| next.push(simd, board, action)));
        next
    }

    /// Only the default size is inlined, since each further one would lengthen the build.
    #[inline(always)]
    fn write_after<S: Simd>(&self, simd: S, action: Action, next: &mut Self) {
        if S::u64s::LEN < 4 || self.game.size() != 7 || action == self.game.pass() {
            *next = self.after(action);
        } else {
            // Changing `next` in place spares a copy, which would stall on the small stores before it.
            *next = *self;
            next.push(simd, Board::<u64, 7>::narrow(self.planes), action);
        }
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        let square = self.square();
        let planes = self.planes.map(|plane| square.image(plane, symmetry));
        Self { planes, ..*self }.with_legal_found()
    }

    fn canonical(&self) -> Self {
        Self { planes: self.square().least_image(self.planes), ..*self }.with_legal_found()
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
