//! Values that records, requests and answers all hold.

use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};
use words::{Refusal, shown};

use crate::{Ending, Record, UserText};

/// The number as an integer. 9.0 counts as 9, since spreadsheets and data frames write it so.
pub fn whole(number: &Number) -> Option<u64> {
    let is_exact = |float: &f64| float.fract() == 0.0 && (0.0..(1u64 << 53) as f64).contains(float);
    number.as_u64().or_else(|| number.as_f64().filter(is_exact).map(|float| float as u64))
}

/// At most 32 bits on every machine, so that WebAssembly refuses a number in the same words.
pub fn as_index(number: u64) -> Option<usize> {
    u32::try_from(number).ok().map(|number| number as usize)
}

/// A number that is [`whole`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Exact<T>(PhantomData<T>);

        impl<T: TryFrom<u64>> Visitor<'_> for Exact<T> {
            type Value = Whole<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number from 0 to 2^64 - 1")
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Whole<T>, E> {
                let too_large =
                    |_| E::invalid_value(Unexpected::Unsigned(number), &"a smaller number");
                number.try_into().map(Whole).map_err(too_large)
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Whole<T>, E> {
                let exact = Number::from_f64(number).as_ref().and_then(whole);
                let exact = exact.ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self));
                self.visit_u64(exact?)
            }
        }

        deserializer.deserialize_u64(Exact(PhantomData))
    }
}

/// An object that keeps the order of its keys. To read one that has a key twice is an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K, V> Pairs<K, V> {
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.iter().map(|(key, _)| key)
    }
}

impl<K, V> Default for Pairs<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> FromIterator<(K, V)> for Pairs<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: From<UserText>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<K, V>(PhantomData<(K, V)>);

        impl<'de, K: From<UserText>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
            type Value = Pairs<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pairs<K, V>, A::Error> {
                let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
                while let Some(key) = map.next_key::<UserText>()? {
                    if !seen.insert(key.clone()) {
                        let key = shown(&key.lossy());
                        return Err(Error::custom(format!("the key {key} is given twice")));
                    }
                    pairs.push((key.into(), map.next_value()?));
                }
                Ok(Pairs(pairs))
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// An early end. `seat` is a number, a list of several, or `null`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EndingFields {
    reason: String,
    #[serde(default)]
    seat: Value,
}

impl EndingFields {
    pub fn of(ending: Ending) -> Self {
        let seat = match ending.leavers()[..] {
            [] => Value::Null,
            [seat] => seat.into(),
            ref several => several.into(),
        };
        Self { reason: ending.reason.name().to_owned(), seat }
    }

    pub fn apply_to(&self, record: &mut Record) -> Result<(), Refusal> {
        let listed = match &self.seat {
            Value::Null => return record.end(self.reason.parse()?, None),
            Value::Array(several) => several.as_slice(),
            one => std::slice::from_ref(one),
        };
        let seats = listed.iter().map(|seat| as_index(whole(seat.as_number()?)?));
        let refusal = || Refusal::invalid("seat must be a seat's number, or a list of them");
        let seats: Vec<_> = seats.collect::<Option<_>>().ok_or_else(refusal)?;
        record.end(self.reason.parse()?, Some(&seats))
    }
}
