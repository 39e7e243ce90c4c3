use crate::store::{Connection, Result};
use std::ops::RangeInclusive;

/// Adds the games with these `end_seq` numbers to every figure.
pub async fn count(
    connection: &mut Connection,
    endings: RangeInclusive<i64>,
    time_zone: &str,
) -> Result<()> {
    sqlx::query_file!("src/store/stats/add_totals.sql", endings.start(), endings.end(), time_zone)
        .execute(connection)
        .await?;
    Ok(())
}
