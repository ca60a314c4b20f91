//! A whole state, rules included, as one URL-safe string: `tonga1-…` or `balls1-…`.
//!
//! The digit is the format's version. The rest is unpadded URL-safe Base64 of these bytes:
//!
//! - Tonga: size, diagonal, islands, scoring, ties; then the cells, 2 bits each.
//! - Balls: players, size, colours, claims, mover, turn, phase; each seat's count of each colour;
//!   then the cells, 4 bits each.
//!
//! Only a game with a head start has version 2, which adds each seat's points after the options.
//!
//! A cell is 0 if it is empty, or else its colour plus 1. Cells fill a byte from its low bits.
//! Users store these strings, so a version, once released, is read for good.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;

use crate::balls::{Balls, Phase};
use crate::error::{ParseError, ReadError};
use crate::grid::is_blank;
use crate::tonga::{Scoring, Ties, Tonga};
use crate::{AnyState, Game, State};

const NEWEST: u32 = 2;
const TONGA_CELL_BITS: usize = 2;
const BALLS_CELL_BITS: usize = 4;

pub fn dump(state: &AnyState) -> String {
    let (name, version, bytes) = to_bytes(state);
    format!("{name}{version}-{}", BASE64.encode(bytes))
}

pub fn load(text: &str) -> Result<AnyState, ReadError> {
    ParseError::check_length(text)?;
    let (head, body) = text.trim_matches(is_blank).split_once('-').ok_or(ParseError::Dump)?;
    let (name, version) = head.split_at_checked(5).ok_or(ParseError::Dump)?;
    let from_bytes = match name {
        "tonga" => tonga_from_bytes,
        "balls" => balls_from_bytes,
        _ => return Err(ParseError::Dump.into()),
    };
    let version = match version.parse() {
        Ok(known @ 1..=NEWEST) => known,
        Ok(newer @ 1..) => return Err(ParseError::DumpVersion(newer).into()),
        _ => return Err(ParseError::Dump.into()),
    };
    let bytes = BASE64.decode(body).map_err(|_| ParseError::Dump)?;
    let state = from_bytes(&bytes, version).ok_or(ParseError::Dump)??;
    // One comparison refuses surplus bytes, stray bits and flags other than 0 and 1.
    let is_as_written = to_bytes(&state) == (name, version, bytes);
    if is_as_written { Ok(state) } else { Err(ParseError::Dump.into()) }
}

/// The game's name, the format's version and the bytes.
fn to_bytes(state: &AnyState) -> (&'static str, u32, Vec<u8>) {
    match state {
        AnyState::Tonga(state) => {
            let game = state.game();
            let mut bytes = vec![game.size() as u8, game.diagonal().into(), game.islands() as u8];
            bytes.extend([game.scoring() as u8, game.ties() as u8]);
            let version = pack_head_start(game, &mut bytes);
            pack_cells(state, TONGA_CELL_BITS, &mut bytes);
            ("tonga", version, bytes)
        }
        AnyState::Balls(state) => {
            let game = state.game();
            let mut bytes = vec![game.players() as u8, game.size() as u8, game.colors() as u8];
            bytes.push(game.claims().into());
            let version = pack_head_start(game, &mut bytes);
            bytes.extend([state.to_move() as u8, state.turn() as u8, state.phase() as u8]);
            bytes.extend((0..game.players()).flat_map(|seat| state.tray(seat)));
            pack_cells(state, BALLS_CELL_BITS, &mut bytes);
            ("balls", version, bytes)
        }
    }
}

/// `None` if the bytes have the wrong form; an error if they describe what cannot occur.
type Loaded = Option<Result<AnyState, crate::error::InvalidPosition>>;

fn tonga_from_bytes(bytes: &[u8], version: u32) -> Loaded {
    let (options, rest) = bytes.split_first_chunk()?;
    let [size, diagonal, islands, scoring, ties] = options.map(usize::from);
    let (scoring, ties) = (*Scoring::ALL.get(scoring)?, *Ties::ALL.get(ties)?);
    let game = Tonga::new(size, diagonal == 1, islands, scoring, ties).ok()?;
    let (game, cells) = unpack_head_start(game, version, rest)?;
    let cells = unpack_cells(&game, TONGA_CELL_BITS, cells)?;
    Some(game.position(&cells, None).map(AnyState::Tonga))
}

fn balls_from_bytes(bytes: &[u8], version: u32) -> Loaded {
    let (options, rest) = bytes.split_first_chunk()?;
    let [players, size, colors, claims] = options.map(usize::from);
    let game = Balls::new(players, size, Some(colors), claims == 1).ok()?;
    let (game, rest) = unpack_head_start(game, version, rest)?;
    let (seats_and_phase, rest) = rest.split_first_chunk()?;
    let [to_move, turn, phase] = seats_and_phase.map(usize::from);
    let phase = *Phase::ALL.get(phase)?;
    let (trays, cells) = rest.split_at_checked(players * colors)?;
    let trays: Vec<Vec<usize>> =
        trays.chunks(colors).map(|tray| tray.iter().map(|&n| n.into()).collect()).collect();
    let cells = unpack_cells(&game, BALLS_CELL_BITS, cells)?;
    let state = game.position(&cells, turn, Some(&trays));
    Some(state.and_then(|state| state.in_phase(phase, to_move)).map(AnyState::Balls))
}

/// Returns the version that the game needs.
fn pack_head_start(game: impl Game, bytes: &mut Vec<u8>) -> u32 {
    let head_start = game.head_start();
    let Some(points) = head_start.listed(game.players()) else { return 1 };
    bytes.extend(points);
    2
}

fn unpack_head_start<G: Game>(game: G, version: u32, bytes: &[u8]) -> Option<(G, &[u8])> {
    if version == 1 {
        return Some((game, bytes));
    }
    let (points, rest) = bytes.split_at_checked(game.players())?;
    let points: Vec<_> = points.iter().copied().map(usize::from).collect();
    Some((game.with_head_start(&points).ok()?, rest))
}

fn pack_cells<S: State>(state: &S, width: usize, bytes: &mut Vec<u8>) {
    let (start, cells) = (bytes.len(), state.game().num_cells());
    bytes.resize(start + (cells * width).div_ceil(8), 0);
    for cell in 0..cells {
        let code = state.color_at(cell).map_or(0, |color| color + 1);
        bytes[start + cell * width / 8] |= code << (cell * width % 8);
    }
}

fn unpack_cells<G: Game>(game: &G, width: usize, bytes: &[u8]) -> Option<Vec<Option<u8>>> {
    (0..game.num_cells())
        .map(|cell| {
            let code = bytes.get(cell * width / 8)? >> (cell * width % 8) & ((1 << width) - 1);
            (usize::from(code) <= game.palette().len()).then(|| code.checked_sub(1))
        })
        .collect()
}
