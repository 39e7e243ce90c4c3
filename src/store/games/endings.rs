//! Ending games: each gets its place in one order, and is counted in the same commit.

use crate::game::{Change, GameId};
use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction, games, stats};

/// As [`games::write`], for changes that end their games.
pub async fn write(transaction: &mut Transaction<'_>, changes: &[&Change]) -> Result<Vec<GameId>> {
    // This row stays locked until the commit, so numbers become visible in their order.
    let numbers = sqlx::query!(
        r#"update ledger set last_end_seq = last_end_seq + $1::bigint
           returning last_end_seq - $1 as "after!", last_end_seq as last, time_zone"#,
        i64::try_from(changes.len()).unwrap_or(i64::MAX),
    )
    .fetch_one(&mut **transaction)
    .await?;

    let written = games::write_numbered(transaction, changes, Some(numbers.after)).await?;
    if !written.is_empty() {
        sqlx::query!(
            "update seats set end_seq = (select end_seq from games where id = game_id)
             where game_id = any ($1)",
            &column(&written, |id| id.0)
        )
        .execute(&mut **transaction)
        .await?;
        let players =
            stats::count(transaction, numbers.after + 1..=numbers.last, &numbers.time_zone).await?;
        stats::rankings::update(transaction, &players).await?;
    }
    Ok(written)
}

/// Every game that is numbered up to this has been committed.
pub async fn last_end_seq(connection: &mut Connection) -> Result<i64> {
    Ok(sqlx::query_scalar!("select last_end_seq from ledger").fetch_one(connection).await?)
}
