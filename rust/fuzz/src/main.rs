//! Feeds libFuzzer's bytes to the parser that `FUZZ_PARSER` names.
//!
//! Nothing may panic. Whatever is read must be written back in a form that reads the same, and any
//! state must play to its end.

#![no_main]

mod files;

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use rules::balls::{Balls, BallsMove};
use rules::dump;
use rules::grid::Cell;
use rules::packed::Packing;
use rules::random::{Coins, Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga};
use rules::{AnyState, Game, State, board_text};

static PARSER: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("FUZZ_PARSER").as_deref() {
        Ok("moves") => moves,
        Ok("boards") => boards,
        Ok("dumps") => dumps,
        Ok("packed") => packed,
        Ok("records") => files::records,
        Ok("requests") => files::requests,
        _ => panic!("FUZZ_PARSER must be moves, boards, dumps, packed, records or requests"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));

fn moves(bytes: &[u8]) {
    static TONGA: LazyLock<rules::tonga::TongaState> =
        LazyLock::new(|| Tonga::default().start(&mut Coins::new(1, 0)).after(40));
    static BALLS: LazyLock<rules::balls::BallsState> =
        LazyLock::new(|| Balls::default().start(&mut Coins::new(1, 0)));
    let text = String::from_utf8_lossy(bytes);
    try_move(&*TONGA, &text);
    try_move(&*BALLS, &text);
    if let Ok(cell) = text.parse::<Cell>() {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
    if let Some(Ok(push)) = text.split_once(' ').map(|(line, way)| BallsMove::push(line, way)) {
        assert_eq!(push.to_string().parse(), Ok(push));
    }
}

fn try_move<S: State>(state: &S, text: &str) {
    let Ok(mv) = text.parse::<S::Move>() else { return };
    let clean = mv.to_string();
    assert_eq!(clean.parse::<S::Move>().unwrap().to_string(), clean);
    if let Ok(action) = state.action_of(mv) {
        assert_eq!(state.move_of(action).unwrap().to_string(), clean);
        assert_eq!(state.play(action).is_ok(), state.actions().any(|legal| legal == action));
    }
}

fn boards(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for size in 3..=11 {
        let game = Tonga::new(size, size % 4 != 0, 3, Scoring::Product, Ties::NextIsland).unwrap();
        let Ok(cells) = board_text::read(&game, &text) else { continue };
        let _ = game.position(&cells, None).map(check_state);
    }
    for (size, colors) in [(5, 4), (5, 6), (7, 8), (9, 8)] {
        let game = Balls::new(3, size, Some(colors), true).unwrap();
        let Ok(cells) = board_text::read(&game, &text) else { continue };
        let _ = game.position(&cells, 1, None).map(check_state);
    }
}

/// The bytes as a dump, and as the payload of one, which Base64 would hide from the fuzzer.
fn dumps(bytes: &[u8]) {
    let payload = BASE64.encode(bytes);
    let wrapped = [format!("tonga1-{payload}"), format!("balls1-{payload}")];
    for text in wrapped.iter().map(String::as_str).chain([&*String::from_utf8_lossy(bytes)]) {
        match dump::load(text) {
            Ok(AnyState::Tonga(state)) => check_state(state),
            Ok(AnyState::Balls(state)) => check_state(state),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

/// The bytes as a packed row under rules of every size, cut or padded to the row's length.
fn packed(bytes: &[u8]) {
    for size in 3..=11 {
        let game = Tonga::new(size, size % 4 != 0, 3, Scoring::Sum, Ties::NextIsland).unwrap();
        try_row(game, bytes);
    }
    for (size, colors) in [(5, 4), (5, 6), (7, 4), (7, 6), (7, 8), (9, 4), (9, 5), (9, 8)] {
        for (players, claims) in [(2, false), (3, true), (4, true)] {
            try_row(Balls::new(players, size, Some(colors), claims).unwrap(), bytes);
        }
    }
}

/// A state has only one row, so a row that is accepted must be written back unchanged.
fn try_row<G: Packing<State: Into<AnyState>>>(game: G, bytes: &[u8]) {
    let mut row = bytes.to_vec();
    row.resize(game.packed_len(), 0);
    let Ok(state) = game.unpack(&row) else { return };
    let mut written = vec![0xff; row.len()];
    game.pack(&state, &mut written);
    assert_eq!(written, row);
    check_state(state);
}

fn check_state<S: State + Into<AnyState>>(mut state: S) {
    let game = state.game();
    let cells = (0..game.num_cells()).map(|cell| state.color_at(cell)).collect();
    assert_eq!(board_text::read(&game, &board_text::diagram(&state)), Ok(cells));
    let mut rng = Rng::new(1, 0, Purpose::Search);
    for _ in 0..=game.max_length() {
        assert_eq!(dump::load(&dump::dump(&state.into())), Ok(state.into()));
        match state.random_action(&mut rng) {
            Some(action) => state = state.play(action).unwrap(),
            None => return assert_ne!(state.outcome().unwrap().winners, 0),
        }
    }
    panic!("{state:?} does not end");
}
