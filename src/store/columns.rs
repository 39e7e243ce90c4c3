//! Conversions between our types and the values of columns.

use super::{Error, Result};
use crate::rules::{Edge, Orientation, Seat};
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
#[derive(sqlx::Type)]
#[sqlx(transparent)]
pub struct Bytea(pub Vec<u8>);

impl serde::Serialize for Bytea {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        let digits = self.0.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let hex = digits.filter_map(|digit| char::from_digit(digit.into(), 16));
        serializer.serialize_str(&"\\x".chars().chain(hex).collect::<String>())
    }
}
