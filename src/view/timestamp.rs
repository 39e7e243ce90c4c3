use crate::game::Time;
use chrono::{Datelike, SecondsFormat, Timelike};
use serde::{Serialize, Serializer};

/// A time in RFC 3339, in UTC, always with three decimals so that times sort as text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timestamp(pub Time);

impl Timestamp {
    /// Appends the JSON that `Serialize` gives, with no allocation.
    pub(super) fn write_json(self, out: &mut Vec<u8>) {
        match self.quoted() {
            Some(text) => out.extend_from_slice(&text),
            None => drop(serde_json::to_writer(out, &self)),
        }
    }

    /// `None` for a leap second, or a year that has not four digits.
    fn quoted(self) -> Option<[u8; 26]> {
        let time = self.0.naive_utc();
        let (Ok(year @ ..10_000), millis @ ..1000) =
            (u32::try_from(time.year()), time.nanosecond() / 1_000_000)
        else {
            return None;
        };
        let mut text = *b"\"0000-00-00T00:00:00.000Z\"";
        for (places, mut number) in [
            (1..5, year),
            (6..8, time.month()),
            (9..11, time.day()),
            (12..14, time.hour()),
            (15..17, time.minute()),
            (18..20, time.second()),
            (21..24, millis),
        ] {
            for digit in text[places].iter_mut().rev() {
                (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
            }
        }
        Some(text)
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.quoted().as_ref().and_then(|text| str::from_utf8(&text[1..25]).ok()) {
            Some(text) => serializer.serialize_str(text),
            None => serializer.serialize_str(&self.0.to_rfc3339_opts(SecondsFormat::Millis, true)),
        }
    }
}
