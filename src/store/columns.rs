//! Conversions between our types and the values of columns.

use super::{Error, Result};
use crate::rules::{Edge, Orientation, Outcome, Seat};
use std::str::FromStr;

pub fn seat_number(seat: Seat) -> i16 {
    u8::from(seat).into()
}

pub fn seat(number: i16) -> Result<Seat> {
    Seat::try_from(i64::from(number)).map_err(|_| Error::Corrupt("seat"))
}

pub fn optional_seat(number: Option<i16>) -> Result<Option<Seat>> {
    number.map(seat).transpose()
}

/// How a finished game with this `winner` ended.
pub fn outcome(winner: Option<i16>) -> Result<Outcome> {
    Ok(optional_seat(winner)?.map_or(Outcome::Draw, Outcome::Win))
}

pub fn edge(orientation: &str, row: i16, col: i16) -> Result<Edge> {
    let orientation =
        if orientation == "h" { Orientation::Horizontal } else { Orientation::Vertical };
    Ok(Edge { orientation, row: checked(row)?, col: checked(col)? })
}

/// A stored word as the enum that it names.
pub fn keyword<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| Error::Corrupt("keyword"))
}

/// A stored value as a narrower or validated type.
pub fn checked<T: TryFrom<S>, S>(stored: S) -> Result<T> {
    T::try_from(stored).map_err(|_| Error::Corrupt(std::any::type_name::<T>()))
}

pub fn optional<T: TryFrom<S>, S>(stored: Option<S>) -> Result<Option<T>> {
    stored.map(checked).transpose()
}

/// One field of many rows, as an array for `unnest`.
pub fn column<'a, R, T>(rows: &'a [R], field: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

/// A `bytea`. As JSON it is the text that Postgres reads as one.
#[derive(Clone, Default, PartialEq, sqlx::Type)]
#[sqlx(transparent)]
pub struct Bytea(pub Vec<u8>);

impl serde::Serialize for Bytea {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("\\x{}", hex::encode(&self.0)))
    }
}

impl<'de> serde::Deserialize<'de> for Bytea {
    fn deserialize<D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> std::result::Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = text
            .strip_prefix("\\x")
            .map_or_else(|| from_escapes(&text), |digits| hex::decode(digits).ok());
        bytes.map(Self).ok_or_else(|| serde::de::Error::custom("not a bytea"))
    }
}

/// Decodes Postgres's `escape` form, which deliveries of stored format 1 have if `bytea_output` was `escape`.
fn from_escapes(mut text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((plain, escaped)) = text.split_once('\\') {
        let (byte, rest) = match escaped.strip_prefix('\\') {
            Some(rest) => (b'\\', rest),
            None => (u8::from_str_radix(escaped.get(..3)?, 8).ok()?, escaped.get(3..)?),
        };
        bytes.extend(plain.bytes().chain([byte]));
        text = rest;
    }
    bytes.extend(text.bytes());
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{from_value, json};

    #[test]
    fn a_bytea_is_read_in_both_of_its_forms() {
        for text in [r"\x00415cff42", r"\000A\\\377B"] {
            assert_eq!(from_value::<Bytea>(json!(text)).unwrap().0, b"\0A\\\xffB");
        }
        for text in [r"\x004", r"\xzz", r"\00", r"\400"] {
            assert!(from_value::<Bytea>(json!(text)).is_err());
        }
    }
}
