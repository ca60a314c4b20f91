//! A whole state, rules included, as one URL-safe string: `tonga1-…` or `balls1-…`.
//!
//! The digit is the format's version. The rest is unpadded URL-safe Base64 of these bytes:
//!
//! - The options. Tonga: size, diagonal, islands, scoring, ties. Balls: players, size, colours, claims.
//! - In version 2, which only a game with a head start has: each seat's points.
//! - The [packed](crate::packed) state.
//!
//! Users store these strings, so a version, once released, is read for good.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;

use crate::balls::Balls;
use crate::error::{InvalidPosition, ParseError, ReadError};
use crate::grid::is_blank;
use crate::packed::Packing;
use crate::tonga::{Scoring, Ties, Tonga};
use crate::{AnyState, Game, State};

const NEWEST: u32 = 2;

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
    // One comparison refuses flags other than 0 and 1, and a head start of no points.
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
            ("tonga", write_rest(game, state, &mut bytes), bytes)
        }
        AnyState::Balls(state) => {
            let game = state.game();
            let mut bytes = vec![game.players() as u8, game.size() as u8, game.colors() as u8];
            bytes.push(game.claims().into());
            ("balls", write_rest(game, state, &mut bytes), bytes)
        }
    }
}

/// `None` if the bytes have the wrong form; an error if they describe what cannot occur.
type Loaded = Option<Result<AnyState, InvalidPosition>>;

fn tonga_from_bytes(bytes: &[u8], version: u32) -> Loaded {
    let (options, rest) = bytes.split_first_chunk()?;
    let [size, diagonal, islands, scoring, ties] = options.map(usize::from);
    let (scoring, ties) = (*Scoring::ALL.get(scoring)?, *Ties::ALL.get(ties)?);
    let game = Tonga::new(size, diagonal == 1, islands, scoring, ties).ok()?;
    read_rest(game, version, rest)
}

fn balls_from_bytes(bytes: &[u8], version: u32) -> Loaded {
    let (options, rest) = bytes.split_first_chunk()?;
    let [players, size, colors, claims] = options.map(usize::from);
    let game = Balls::new(players, size, Some(colors), claims == 1).ok()?;
    read_rest(game, version, rest)
}

/// Appends what follows the options, and returns the version that the game needs.
fn write_rest<G: Packing>(game: G, state: &G::State, bytes: &mut Vec<u8>) -> u32 {
    let head_start = game.head_start();
    let points = head_start.listed(game.players());
    bytes.extend(points.unwrap_or_default());
    let first = bytes.len();
    bytes.resize(first + game.packed_len(), 0);
    game.pack(state, &mut bytes[first..]);
    if points.is_some() { 2 } else { 1 }
}

fn read_rest<G: Packing<State: Into<AnyState>>>(
    mut game: G,
    version: u32,
    mut bytes: &[u8],
) -> Loaded {
    if version > 1 {
        let points = bytes.split_off(..game.players())?;
        let points: Vec<_> = points.iter().copied().map(usize::from).collect();
        game = game.with_head_start(&points).ok()?;
    }
    let state = (bytes.len() == game.packed_len()).then(|| game.unpack(bytes))?;
    (state != Err(InvalidPosition::Bytes)).then(|| state.map(Into::into))
}
