//! Erasing a player, or renaming them everywhere. Their own row changes in one short commit, and their games follow in
//! batches.

use super::PlayerKey;
use crate::store::{Connection, Result, Transaction};
use uuid::Uuid;

/// Small enough that no game is locked for long.
const GAMES_AT_ONCE: i64 = 1000;

/// Blanks the id and name of a player who is [locked](super::lock) and has no game in play, and the
/// reasons for which their games were voided. From this commit on, no read shows any of those.
pub async fn begin(transaction: &mut Transaction<'_>, player: PlayerKey) -> Result<()> {
    sqlx::query!(
        "with blanked as (update players set id = null, name = null, suspended_until = null where key = $1),
         unlogged as (update audit_log set reason = null where player = $1 and reason is not null),
         blocking as (delete from blocks where player = $1),
         blocked as (delete from blocks where other = $1),
         voided as materialized (
             select id from games
             where id = any (array(
                 select game_id from seats s where player = $1 and (select true from voidings where game_id = s.game_id)
             ))
             order by id for no key update
         ),
         -- The new version keeps a change that was decided before this from writing the reason back.
         unexplained as (
             update games set void_reason = null, version = version + 1
             where id = any (array(table voided)) and void_reason is not null
         )
         insert into erasures (player, done_from) values ($1, $2) on conflict (player) do update set done_from = $2",
        player.0,
        Uuid::max(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// Begins copying a locked player's name into their games. Returns false, unless the name `is_new`, if they all have it
/// or the copying is under way.
pub async fn begin_renaming(
    transaction: &mut Transaction<'_>,
    player: PlayerKey,
    is_new: bool,
) -> Result<bool> {
    let begun = sqlx::query!(
        "insert into erasures (player, done_from) select $1, $2
         where $3 or not exists (select from erasures where player = $1)
                 and exists (select from seats where player = $1 and name is distinct from (select name from players where key = $1))
         on conflict (player) do update set done_from = $2",
        player.0,
        Uuid::max(),
        is_new,
    );
    Ok(begun.execute(&mut **transaction).await?.rows_affected() > 0)
}

/// Copies the player's name, which after an erasure is none, into the next batch of their games, newest first. Returns
/// whether any are left.
pub async fn advance(transaction: &mut Transaction<'_>, player: PlayerKey) -> Result<bool> {
    let from = sqlx::query_scalar!(
        "select done_from from erasures where player = $1 for update",
        player.0
    );
    let Some(from) = from.fetch_optional(&mut **transaction).await? else { return Ok(false) };
    // Their games now look different, so they get a new version. Locking them in order keeps the
    // erasures of two opponents from deadlocking.
    let done = sqlx::query_scalar!(
        r#"with theirs as materialized (
               select game_id, seat from seats
               where player = $1 and game_id < $2 order by game_id desc limit $3
           ),
           locked as materialized (
               select id from games where id = any (array(select game_id from theirs))
               order by id for no key update
           ),
           renewed as (
               update games set version = version + 1 where id = any (array(select id from locked))
               returning id, version, ended_at
           ),
           -- Opponents' streams hear of the games that they may still be showing.
           announced as (
               insert into late_changes select clock_timestamp(), id, version from renewed
               where ended_at > now() - interval '1 hour'
           ),
           renamed as (
               update seats set name = (select name from players where key = $1)
               where player = $1 and game_id = any (array(select id from locked))
                 and name is distinct from (select name from players where key = $1)
           ),
           unlogged as (
               update audit_log set reason = null
               where game_id = any (array(select id from locked)) and (select id is null from players where key = $1)
           )
           select game_id as "id!" from theirs order by game_id"#,
        player.0,
        from,
        GAMES_AT_ONCE,
    )
    .fetch_all(&mut **transaction)
    .await?;

    let next = done.first().filter(|_| done.len() as i64 == GAMES_AT_ONCE);
    let progress = match next {
        Some(oldest) => {
            sqlx::query!("update erasures set done_from = $2 where player = $1", player.0, oldest)
        }
        None => sqlx::query!("delete from erasures where player = $1", player.0),
    };
    progress.execute(&mut **transaction).await?;
    Ok(next.is_some())
}

/// A player whose erasure or renaming has begun and not finished.
pub async fn unfinished(connection: &mut Connection) -> Result<Option<PlayerKey>> {
    let player =
        sqlx::query_scalar!("select min(player) from erasures").fetch_one(connection).await?;
    Ok(player.map(PlayerKey))
}
