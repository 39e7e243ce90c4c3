use super::Time;
use serde::{Deserialize, Serialize};
use std::fmt;
use uuid::{Builder, Uuid};

/// A UUIDv7 made from the game's `created_at`, so ids sort as games were created.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct GameId(pub Uuid);

impl GameId {
    pub fn new(created_at: Time, random: u64) -> Self {
        Self(time_ordered_id(created_at, random))
    }

    /// The least id of a game created at `time` or later.
    pub fn first_at(time: Time) -> Self {
        Self::new(time, 0)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A UUIDv7, as a game's id is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TournamentId(pub Uuid);

/// A UUIDv7. Of `random`, 62 bits are used: the 12 after the milliseconds hold the microseconds.
pub fn time_ordered_id(time: Time, random: u64) -> Uuid {
    let millis = u64::try_from(time.timestamp_millis()).unwrap_or(0);
    let micros = (time.timestamp_subsec_micros() % 1000) as u16;
    let mut rest = [0; 10];
    rest[..2].copy_from_slice(&micros.to_be_bytes());
    rest[2..].copy_from_slice(&random.to_be_bytes());
    Builder::from_unix_timestamp_millis(millis, &rest).into_uuid()
}
