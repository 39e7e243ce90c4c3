//! Ending and voiding games: each gets its place in one order, and is counted in the same commit.

use super::write::{Landed, Update, update_rows, with_update, write_rows};
use crate::game::{Change, GameId};
use crate::store::columns::column;
use crate::store::stats::{self, Figures};
use crate::store::{Result, Transaction, tournaments};
use std::sync::LazyLock;
use uuid::Uuid;

static UPDATE: LazyLock<String> = LazyLock::new(|| {
    with_update(include_str!("update_endings.sql"), "{assignments}, end_seq = c.number")
});

/// As [`super::write`], for changes that end their games.
pub async fn write(
    transaction: &mut Transaction<'_>,
    updates: &[Update<'_>],
) -> Result<Vec<Landed>> {
    let (written, after, time_zone): (Vec<Uuid>, i64, String) =
        update_rows(&UPDATE, updates).fetch_one(&mut **transaction).await?;
    if written.is_empty() {
        return Ok(Vec::new());
    }
    let (ids, end_seqs) =
        (column(&written, |id| GameId(*id)), after + 1..=after + updates.len() as i64);
    let mut rating_changes = stats::count_new_endings(transaction, end_seqs, &time_zone).await?;
    if updates.iter().any(|it| it.change.game.tournament.is_some()) {
        tournaments::results::count_endings(transaction, &ids).await?;
    }
    // No number of revocations is returned: the first statement may have waited for the ledger, and seen an old one.
    let landed = |id| Landed { id, revocations: None, rating_changes: rating_changes.remove(&id) };
    Ok(ids.into_iter().map(landed).collect())
}

/// Stores a change that voids its game, and takes the game out of every figure. Returns false if
/// the game has moved on or is locked.
pub async fn write_voiding(transaction: &mut Transaction<'_>, change: &Change) -> Result<bool> {
    // Its moves are read again below. If they cannot be, that must show before other endings wait for us.
    if change.game.ply() > 0 {
        super::moves::openings(transaction, &[change.game.id]).await?;
    }
    let reserved = stats::ledger::reserve(transaction, 1).await?;
    if write_rows(transaction, &[change.into()]).await?.is_empty() {
        return Ok(false);
    }
    let (id, end_seq) = (change.game.id.0, *reserved.end_seqs.start());
    sqlx::query!("insert into voidings (game_id, end_seq) values ($1, $2)", id, end_seq)
        .execute(&mut **transaction)
        .await?;
    stats::count_all(transaction, reserved.end_seqs, &reserved.time_zone, Figures::Real).await?;
    if change.game.tournament.is_some() {
        tournaments::results::count_voiding(transaction, change.game.id, end_seq).await?;
    }
    Ok(true)
}
