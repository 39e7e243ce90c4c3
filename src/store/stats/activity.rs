//! How many players play, are new, and come back.

use crate::store::{Connection, Result};
use chrono::{NaiveDate, Weekday};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Period {
    Day,
    /// One that begins on this day.
    Week(Weekday),
}

impl Period {
    pub const fn days(self) -> i32 {
        if matches!(self, Self::Day) { 1 } else { 7 }
    }
}

#[derive(Clone, Copy)]
pub struct Activity {
    pub first_day: NaiveDate,
    pub active: i64,
    pub new: i64,
    pub retained: i64,
}

/// Every period in which a player finished a game, oldest first. This sums many rows, so it needs a planned
/// transaction.
pub async fn by_period(connection: &mut Connection, period: Period) -> Result<Vec<Activity>> {
    let weekday = if let Period::Week(day) = period { day } else { Weekday::Mon };
    let rows = sqlx::query_file_as!(
        Activity,
        "src/store/stats/activity.sql",
        period.days(),
        weekday.num_days_from_monday().cast_signed()
    );
    Ok(rows.fetch_all(connection).await?)
}
