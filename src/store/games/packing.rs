//! Moving ended games from `live_moves` to `packed_moves`.

use super::packed::{self, BareMove, Packed};
use crate::game::GameId;
use crate::store::backfills::{self, Task};
use crate::store::columns::{edge, seat};
use crate::store::{Error, Result, Transaction};
use std::ops::RangeInclusive;

/// About 30,000 moves of 8x8 games, and at worst 400,000.
const ENDINGS_AT_ONCE: i64 = 200;

/// Packs the next games to have ended. Returns whether there may be more.
pub async fn pack_new(transaction: &mut Transaction<'_>) -> Result<bool> {
    let next = sqlx::query!(
        r#"with next as materialized (
               select end_seq as after, least(end_seq + $1, (select last_end_seq from ledger)) as last from followers
               where task = 'packing' and end_seq < (select last_end_seq from ledger) for update skip locked
           )
           update followers set end_seq = next.last from next where task = 'packing'
           returning next.after + 1 as "first!", next.last as "last!""#,
        ENDINGS_AT_ONCE,
    );
    let Some(next) = next.fetch_optional(&mut **transaction).await? else { return Ok(false) };
    pack(transaction, next.first..=next.last).await?;
    Ok(next.last - next.first + 1 == ENDINGS_AT_ONCE)
}

/// Packs some of the games that had ended before there was packing. Returns whether it did.
pub async fn pack_old(transaction: &mut Transaction<'_>) -> Result<bool> {
    let Some(endings) = backfills::take(transaction, Task::Packing, ENDINGS_AT_ONCE).await? else {
        return Ok(false);
    };
    pack(transaction, endings).await.map(|()| true)
}

async fn pack(transaction: &mut Transaction<'_>, endings: RangeInclusive<i64>) -> Result<()> {
    let rows = sqlx::query!(
        r#"delete from live_moves where game_id = any (array(select id from games where end_seq between $1 and $2))
           returning game_id, ply, seat, orientation, "row", col, closed_before, closed_after, played_at"#,
        endings.start(),
        endings.end(),
    );
    let mut rows = rows.fetch_all(&mut **transaction).await?;
    // Sorting and packing so many moves would hold up the other jobs.
    let games = tokio::task::spawn_blocking(move || {
        rows.sort_unstable_by_key(|row| (row.game_id, row.ply));
        let mut games = Vec::new();
        for rows in rows.chunk_by(|a, b| a.game_id == b.game_id) {
            let moves = rows.iter().map(|row| {
                Ok(BareMove {
                    seat: seat(row.seat)?,
                    edge: edge(&row.orientation, row.row, row.col)?,
                    closed: [row.closed_before, row.closed_after],
                    played_at: row.played_at,
                })
            });
            games.extend(Packed::new(GameId(rows[0].game_id), &moves.collect::<Result<Vec<_>>>()?));
        }
        Ok(games)
    });
    let games = games.await.unwrap_or(Err(Error::Corrupt("move")))?;
    if games.is_empty() { Ok(()) } else { packed::insert(transaction, &games).await }
}
