//! Values whose type depends on the game, behind Python classes that serve both games.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PerGame<T, B> {
    Tonga(T),
    Balls(B),
}

/// Runs `$body` on the value inside a [`PerGame`].
macro_rules! per_game {
    ($value:expr, |$inner:pat_param| $body:expr) => {
        match $value {
            $crate::per_game::PerGame::Tonga($inner) => $body,
            $crate::per_game::PerGame::Balls($inner) => $body,
        }
    };
}

/// The same, with the result in a [`PerGame`] again.
macro_rules! map_game {
    ($value:expr, |$inner:pat_param| $body:expr) => {
        match $value {
            $crate::per_game::PerGame::Tonga($inner) => $crate::per_game::PerGame::Tonga($body),
            $crate::per_game::PerGame::Balls($inner) => $crate::per_game::PerGame::Balls($body),
        }
    };
}

pub(crate) use {map_game, per_game};
