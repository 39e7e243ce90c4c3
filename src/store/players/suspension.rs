//! Suspensions.

use super::PlayerKey;
use crate::game::{GameId, Reason, Time, TournamentId};
use crate::rules::Seat;
use crate::store::columns::seat;
use crate::store::stats::rankings;
use crate::store::{Connection, Result, Transaction};

/// Suspends a player until `until`, or with none until it is lifted. Returns false if that changes nothing.
pub async fn put(
    transaction: &mut Transaction<'_>,
    player: PlayerKey,
    until: Option<Time>,
) -> Result<bool> {
    let changed = sqlx::query!(
        "update players set suspended_until = coalesce($2::timestamptz, 'infinity')
         where key = $1 and suspended_until is distinct from coalesce($2::timestamptz, 'infinity')",
        player.0,
        until,
    );
    Ok(changed.execute(&mut **transaction).await?.rows_affected() > 0)
}

/// Whether the player's last suspension was given for this reason.
pub async fn was_for(
    connection: &mut Connection,
    player: PlayerKey,
    reason: &Reason,
) -> Result<bool> {
    let is_same = sqlx::query_scalar!(
        "select reason = $2 from audit_log where player = $1 and action = 'player.suspend' order by id desc limit 1",
        player.0,
        reason.as_str(),
    );
    Ok(is_same.fetch_optional(connection).await? == Some(Some(true)))
}

pub async fn lift(transaction: &mut Transaction<'_>, player: PlayerKey) -> Result<()> {
    sqlx::query!("update players set suspended_until = null where key = $1", player.0)
        .execute(&mut **transaction)
        .await?;
    rankings::update_visibility(transaction, &[player]).await
}

/// Puts the players whose suspensions have run out back on the leaderboards.
pub async fn clear_ended(connection: &mut Connection) -> Result<()> {
    let mut transaction = Transaction::begin(connection).await?;
    let cleared = sqlx::query_scalar!(
        "update players set suspended_until = null
         where key = any (array(select key from players where suspended_until <= now() order by id for no key update))
         returning key"
    );
    let cleared: Vec<_> =
        cleared.fetch_all(&mut *transaction).await?.into_iter().map(PlayerKey).collect();
    rankings::update_visibility(&mut transaction, &cleared).await?;
    transaction.commit().await
}

/// The tournaments that are not over, and from which the player has not withdrawn, in the order in which to lock them.
pub async fn tournaments_of(
    connection: &mut Connection,
    player: PlayerKey,
) -> Result<Vec<TournamentId>> {
    let ids = sqlx::query_scalar!(
        "select tournament_id from entrants
         where player = $1 and not withdrawn and (select ended_at is null from tournaments where id = tournament_id) order by 1",
        player.0
    );
    Ok(ids.fetch_all(connection).await?.into_iter().map(TournamentId).collect())
}

/// The player's games that wait for a player, and those in which they have offered a rematch, each with their seat.
pub async fn open_offers(
    connection: &mut Connection,
    player: PlayerKey,
) -> Result<Vec<(GameId, Seat)>> {
    let rows = sqlx::query!(
        r#"select game_id as "game_id!", seat as "seat!: i16" from seats
           where player = $1 and end_seq is null and (select status = 'waiting' from games where id = game_id)
           union all
           select game_id, (select seat from seats where game_id = o.game_id and player = $1) from rematch_offers o where player = $1"#,
        player.0
    );
    rows.fetch_all(connection)
        .await?
        .into_iter()
        .map(|row| Ok((GameId(row.game_id), seat(row.seat)?)))
        .collect()
}
