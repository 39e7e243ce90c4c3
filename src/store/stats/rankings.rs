//! Keeping the all-time leaderboards equal to the view `leaderboard_due`.

use crate::store::columns::column;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};

/// Brings the entries of some players up to date. The ledger must be locked.
async fn update(transaction: &mut Transaction<'_>, players: &[PlayerKey]) -> Result<()> {
    if players.is_empty() {
        return Ok(());
    }
    let statement = concat!(
        "with due as (select * from leaderboard_due where player = any ($1::bigint[])), ",
        include_str!("rank.sql")
    );
    sqlx::query(statement).bind(column(players, |key| key.0)).execute(&mut **transaction).await?;
    Ok(())
}

/// As [`update`], for players who have been erased or suspended, or are back. It locks the ledger.
pub async fn update_visibility(
    transaction: &mut Transaction<'_>,
    players: &[PlayerKey],
) -> Result<()> {
    if !players.is_empty() {
        sqlx::query!("update ledger set hidings = hidings + 1").execute(&mut **transaction).await?;
    }
    update(transaction, players).await
}

/// Takes up to `limit` ratings that have become provisional off the board, and returns how many.
pub async fn delete_lapsed(connection: &mut Connection, limit: i64) -> Result<u64> {
    let lapsed = sqlx::query_scalar!(
        "select player from leaderboard_entries where until <= now() limit $1",
        limit
    )
    .fetch_all(&mut *connection)
    .await?;
    if !lapsed.is_empty() {
        let mut transaction = Transaction::begin(connection).await?;
        super::ledger::lock(&mut transaction).await?;
        update(&mut transaction, &column(&lapsed, |key| PlayerKey(*key))).await?;
        transaction.commit().await?;
    }
    Ok(lapsed.len() as u64)
}
