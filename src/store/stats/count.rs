//! Counting endings and voidings. Live ones and rebuilds both count with this, in one order.

use super::{standings, voiding};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use std::ops::RangeInclusive;

/// Adds the games with these `end_seq` numbers to the totals, standings and ratings, and returns the
/// players whose standing changed. No voiding may be among the numbers.
pub async fn count_endings(
    connection: &mut Connection,
    endings: RangeInclusive<i64>,
    time_zone: &str,
) -> Result<Vec<PlayerKey>> {
    add_totals(connection, &endings, time_zone, 1).await?;
    standings::advance(connection, endings).await
}

/// Takes the game of the voiding numbered `end_seq` out again, and returns the players whose standing
/// changed.
pub async fn count_voiding(
    connection: &mut Connection,
    end_seq: i64,
    time_zone: &str,
) -> Result<Vec<PlayerKey>> {
    let voided = voiding::find(connection, end_seq).await?;
    add_totals(connection, &(voided.ended_seq..=voided.ended_seq), time_zone, -1).await?;
    voiding::take_out(connection, &voided).await
}

/// Counts whatever has these numbers, in their order.
pub async fn count_all(
    connection: &mut Connection,
    numbers: RangeInclusive<i64>,
    time_zone: &str,
) -> Result<()> {
    let (mut next, last) = numbers.into_inner();
    let voidings = sqlx::query_scalar!(
        "select end_seq from voidings where end_seq between $1 and $2 order by 1",
        next,
        last
    );
    for end_seq in voidings.fetch_all(&mut *connection).await? {
        count_endings(connection, next..=end_seq - 1, time_zone).await?;
        count_voiding(connection, end_seq, time_zone).await?;
        next = end_seq + 1;
    }
    count_endings(connection, next..=last, time_zone).await.map(drop)
}

async fn add_totals(
    connection: &mut Connection,
    endings: &RangeInclusive<i64>,
    time_zone: &str,
    sign: i32,
) -> Result<()> {
    sqlx::query_file!(
        "src/store/stats/add_totals.sql",
        endings.start(),
        endings.end(),
        time_zone,
        sign
    )
    .execute(connection)
    .await?;
    Ok(())
}
