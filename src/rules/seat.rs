use serde::{Deserialize, Serialize};
use std::fmt;
#[cfg(feature = "server")]
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

/// One of the two sides of a game. In JSON it is the number 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "i64")]
pub enum Seat {
    /// Seat 1.
    One,
    /// Seat 2.
    Two,
}

/// A number that is neither 1 nor 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be 1 or 2, not {0}")]
pub struct SeatError(i64);

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 or 1, for arrays that have an entry for each seat.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as u8 + 1
    }
}

impl TryFrom<i64> for Seat {
    type Error = SeatError;

    fn try_from(number: i64) -> Result<Self, SeatError> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(SeatError(number)),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(formatter)
    }
}

#[cfg(feature = "server")]
impl utoipa::PartialSchema for Seat {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(1))
            .maximum(Some(2))
            .description(Some("One of the two sides of a game: 1 or 2."))
            .into()
    }
}

#[cfg(feature = "server")]
impl utoipa::ToSchema for Seat {}
