//! A message's name and values, independent of any language.

use std::borrow::Cow;

use rules::AnyMove;
use rules::grid::Cell;

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// The name of the Fluent message.
    pub kind: &'static str,
    /// That message's variables.
    pub values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(i64),
    /// The same in every language: a move, a cell, a name, or a key that picks a variant.
    Text(Cow<'static, str>),
    Fact(Fact),
    /// Worded like "3, 2 and 1".
    List(Vec<Value>),
}

/// A [`Fact`] from its kind and its values, as in `fact!("occupied", cell = "e5")`.
#[macro_export]
macro_rules! fact {
    ($kind:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Fact {
            kind: $kind,
            values: vec![$((stringify!($name), $crate::Value::from($value))),*],
        }
    };
}

macro_rules! values_from {
    ($($($type:ty),* => |$value:ident| $made:expr;)*) => {$($(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $made
            }
        }
    )*)*};
}

values_from! {
    u8, u16, i32, usize => |number| Self::Number(number as i64);
    &'static str, String => |text| Self::Text(text.into());
    Cell, AnyMove => |notation| notation.to_string().into();
    Fact => |fact| Self::Fact(fact);
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
