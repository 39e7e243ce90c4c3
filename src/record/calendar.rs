//! Dates and times in records and filters.

use super::text::word;
use crate::game::Time;
use chrono::{NaiveDate, NaiveDateTime};

/// Refuses a date whose year is of the Persian or the Hijri calendar, which would else pass for one
/// six centuries ago.
pub fn check_calendar(text: &str) -> Result<(), &'static str> {
    let is_persian_year = |part: &str| {
        part.len() == 4 && part.parse().is_ok_and(|year: u16| (1300..1500).contains(&year))
    };
    let text = word(text);
    let date = text.split(['t', ' ']).next().unwrap_or_default();
    if date.split(['-', '/', '.']).any(is_persian_year) {
        return Err(
            "this is a Persian or Hijri date; give it in the Gregorian calendar, such as 2026-12-25",
        );
    }
    Ok(())
}

/// An RFC 3339 time, or what spreadsheets make of one. With no zone it is UTC, and with no time it is
/// noon, which falls on that date in nearly every zone.
pub(super) fn time(text: &str) -> Option<Time> {
    let text = word(text).to_uppercase();
    text.parse().ok().or_else(|| {
        let text = text.replace('/', "-").replace('T', " ");
        // With the year anywhere but first, the day and the month could be either way round.
        text.split('-').next().filter(|year| year.len() == 4)?;
        let with_time = ["%F %T%.f", "%F %R"]
            .iter()
            .find_map(|format| NaiveDateTime::parse_from_str(&text, format).ok());
        Some(
            with_time
                .or_else(|| NaiveDate::parse_from_str(&text, "%F").ok()?.and_hms_opt(12, 0, 0))?
                .and_utc(),
        )
    })
}
