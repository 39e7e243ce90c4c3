//! The record of when moves could last be stored.

use crate::game::Time;
use crate::store::{Connection, Result};
use sqlx::Executor;

/// Fails if a game's last move could not be stored now because a table or the ledger is locked.
pub async fn check_ending_locks(connection: &mut Connection) -> Result<()> {
    let take_and_release = "
        begin;
        lock table seats, ledger, game_totals, opening_totals, player_totals, pair_totals, standings,
                   ratings, leaderboard_entries, leaderboard_counts in row exclusive mode;
        select from ledger for share;
        rollback";
    connection.execute(take_and_release).await?;
    Ok(())
}

/// Records that moves can be stored now, in a commit as durable as theirs. Returns the time.
pub async fn record_alive(connection: &mut Connection) -> Result<Time> {
    let update =
        sqlx::query_scalar!("update uptime set alive_at = clock_timestamp() returning alive_at");
    Ok(update.fetch_one(connection).await?)
}
