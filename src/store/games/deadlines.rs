//! Finding the games whose time is up, and the bots that have not moved.

use crate::game::{Game, GameId, Time};
use crate::store::columns::column;
use crate::store::{Connection, Result};

/// Takes up to `limit` games whose `wake_at` has come. Any instance may take them again after
/// [`Game::LEASE`]. Time counts only as far as moves are known to have been storable.
pub async fn lease(connection: &mut Connection, limit: u16) -> Result<Vec<GameId>> {
    let leased = sqlx::query_scalar!(
        "update games set wake_at = now() + $2 * interval '1 second'
         where id = any (array(
             select id from games where wake_at <= (select least(alive_at, now()) from uptime)
             order by wake_at limit $1 for no key update skip locked
         ))
         returning id",
        i64::from(limit),
        Game::LEASE.as_seconds_f64(),
    );
    Ok(leased.fetch_all(connection).await?.into_iter().map(GameId).collect())
}

/// Lets each game sleep until [its next wake-up](Game::wake_at) as of the time beside it. One that has
/// changed since keeps its lease, and is looked at again after that.
pub async fn reschedule(connection: &mut Connection, games: &[(&Game, Time)]) -> Result<()> {
    sqlx::query!(
        "with unchanged as materialized (
             select next.wake_at, held.address
             from unnest($1::uuid[], $2::bigint[], $3::timestamptz[]) as next (id, version, wake_at)
             cross join lateral (
                 select ctid as address from games g where g.id = next.id and g.version = next.version
                 for no key update skip locked
             ) as held
         )
         update games set wake_at = unchanged.wake_at from unchanged where games.ctid = address",
        &column(games, |(game, _)| game.id.0),
        &column(games, |(game, _)| game.version),
        column(games, |(game, now)| game.wake_at(*now)) as _,
    )
    .execute(connection)
    .await?;
    Ok(())
}
