//! Ending and voiding games: each gets its place in one order, and is counted in the same commit.

use super::write::{Landed, Update, write_rows};
use crate::game::Change;
use crate::store::columns::column;
use crate::store::{Result, Transaction, stats, tournaments};

/// As [`super::write`], for changes that end their games.
pub async fn write(
    transaction: &mut Transaction<'_>,
    updates: &[Update<'_>],
) -> Result<Vec<Landed>> {
    let reserved = stats::ledger::reserve(transaction, updates.len()).await?;
    let mut written = write_rows(transaction, updates, Some(*reserved.end_seqs.start())).await?;
    if !written.is_empty() {
        sqlx::query!(
            "with numbered as (
                 update seats set (end_seq, ended_at) = (select end_seq, ended_at from games where id = game_id) where game_id = any ($1)
             ),
             withdrawn as (delete from searches where game_id = any ($1)),
             unlisted as (delete from lobby where game_id = any ($1))
             insert into matchmade_aborts (player, ended_at, game_id)
             select player, ended_at, id
             from games g cross join lateral (
                 select player from seats
                 where game_id = g.id and seat = case when forfeit then 3 - winner else aborted_by end offset 0
             ) as s
             where id = any ($1) and matchmade and started_at is not null and player is not null",
            &column(&written, |it| it.id.0)
        )
        .execute(&mut **transaction)
        .await?;
        let mut counted =
            stats::count_new_endings(transaction, reserved.end_seqs, &reserved.time_zone).await?;
        stats::rankings::update(transaction, &counted.players).await?;
        written.iter_mut().for_each(|it| it.rating_changes = counted.rating_changes.remove(&it.id));
        if updates.iter().any(|it| it.change.game.tournament.is_some()) {
            tournaments::results::count_endings(transaction, &column(&written, |it| it.id)).await?;
        }
    }
    Ok(written)
}

/// Stores a change that voids its game, and takes the game out of every figure. Returns false if
/// the game has moved on or is locked.
pub async fn write_voiding(transaction: &mut Transaction<'_>, change: &Change) -> Result<bool> {
    // Its moves are read again below. If they cannot be, that must show before other endings wait for us.
    if change.game.ply() > 0 {
        super::moves::openings(transaction, &[change.game.id]).await?;
    }
    let reserved = stats::ledger::reserve(transaction, 1).await?;
    if write_rows(transaction, &[change.into()], None).await?.is_empty() {
        return Ok(false);
    }
    let (id, end_seq) = (change.game.id.0, *reserved.end_seqs.start());
    sqlx::query!("insert into voidings (game_id, end_seq) values ($1, $2)", id, end_seq)
        .execute(&mut **transaction)
        .await?;
    let counted = stats::count_all(transaction, reserved.end_seqs, &reserved.time_zone).await?;
    stats::rankings::update(transaction, &counted.players).await?;
    if change.game.tournament.is_some() {
        tournaments::results::count_voiding(transaction, change.game.id, end_seq).await?;
    }
    Ok(true)
}
