//! A player's games in the order in which they ended.

use super::Filter;
use crate::game::{GameId, PlayerId, Time};
use crate::store::backfills::{self, Task};
use crate::store::{Connection, Result, Transaction};

const ENDINGS_AT_ONCE: i64 = 2000;

pub struct Ended {
    pub id: GameId,
    pub at: Time,
    /// `None` if nobody won.
    pub won: Option<bool>,
}

/// The games that pass a filter, from the last to end before `before` back to `since`.
pub async fn list(
    connection: &mut Connection,
    player: &PlayerId,
    filter: &Filter,
    since: Option<Time>,
    before: Option<(Time, GameId)>,
    limit: i64,
) -> Result<Vec<Ended>> {
    let rows = sqlx::query_file!(
        "src/store/games/list_ended.sql",
        player.as_str(),
        since,
        before.map(|(at, _)| at),
        before.map(|(_, id)| id.0).unwrap_or_default(),
        limit,
        filter.opponent.as_ref().map(PlayerId::as_str),
        filter.status_names() as _,
        filter.kind.map(<&str>::from),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        filter.voided,
        filter.tournament.map(|id| id.0),
        filter.metadata.as_ref().map(|[key, _]| key),
        filter.metadata.as_ref().map(|[_, value]| value),
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    Ok(rows.map(|row| Ended { id: GameId(row.id), at: row.ended_at, won: row.won }).collect())
}

/// Fills in `seats.ended_at` for the next games that lack it. Returns whether it did anything.
pub async fn backfill(transaction: &mut Transaction<'_>) -> Result<bool> {
    let Some(endings) = backfills::take(transaction, Task::Seats, ENDINGS_AT_ONCE).await? else {
        return Ok(false);
    };
    sqlx::query!(
        "update seats set ended_at = (select ended_at from games where id = game_id)
         where game_id = any (array(select id from games where end_seq between $1 and $2)) and num_nonnulls(player) = 1",
        endings.start(),
        endings.end(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(true)
}
