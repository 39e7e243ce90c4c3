//! Ending games: each gets its place in one order, and is counted in the same commit.

use super::write::write_rows;
use crate::game::{Change, GameId};
use crate::store::columns::column;
use crate::store::{Result, Transaction, stats};

/// As [`super::write`], for changes that end their games.
pub async fn write(transaction: &mut Transaction<'_>, changes: &[&Change]) -> Result<Vec<GameId>> {
    let reserved = stats::ledger::reserve(transaction, changes.len()).await?;
    let written = write_rows(transaction, changes, Some(*reserved.end_seqs.start())).await?;
    if !written.is_empty() {
        sqlx::query!(
            "update seats set end_seq = (select end_seq from games where id = game_id)
             where game_id = any ($1)",
            &column(&written, |id| id.0)
        )
        .execute(&mut **transaction)
        .await?;
        let players = stats::count(transaction, reserved.end_seqs, &reserved.time_zone).await?;
        stats::rankings::update(transaction, &players).await?;
    }
    Ok(written)
}
