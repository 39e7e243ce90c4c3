use super::standings;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use std::ops::RangeInclusive;

/// Adds the games with these `end_seq` numbers to the totals, standings and ratings, and returns the
/// players whose standing changed. Live endings and rebuilds both count with this.
pub async fn count(
    connection: &mut Connection,
    endings: RangeInclusive<i64>,
    time_zone: &str,
) -> Result<Vec<PlayerKey>> {
    sqlx::query_file!("src/store/stats/add_totals.sql", endings.start(), endings.end(), time_zone)
        .execute(&mut *connection)
        .await?;
    standings::advance(connection, endings).await
}
