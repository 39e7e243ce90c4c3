use crate::game::Time;
use chrono::SecondsFormat;
use serde::{Serialize, Serializer};

/// A time in RFC 3339, in UTC, always with three decimals so that times sort as text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timestamp(pub Time);

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_rfc3339_opts(SecondsFormat::Millis, true))
    }
}
