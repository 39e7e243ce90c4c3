//! Finding the changes that nobody told of.

use crate::game::{GameId, Time};
use crate::store::columns::column;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use chrono::TimeDelta;

/// A moment, and the last ending that had been committed by then.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub at: Time,
    pub end_seq: i64,
}

pub async fn checkpoint(connection: &mut Connection) -> Result<Checkpoint> {
    Ok(sqlx::query_as!(Checkpoint, r#"select now() as "at!", last_end_seq as end_seq from ledger"#)
        .fetch_one(connection)
        .await?)
}

/// A late change is dated before its commit, which may take as long as a statement may.
const COMMIT_TIME: TimeDelta = TimeDelta::seconds(10);

/// The version of each game of these players that is in play, or has ended or changed since their checkpoint.
pub async fn versions_of(
    connection: &mut Connection,
    players: &[(PlayerKey, Checkpoint)],
) -> Result<Vec<(PlayerKey, GameId, i64)>> {
    let rows = sqlx::query!(
        r#"select player as "player!", game_id as "id!", (select version from games where id = game_id) as "version!" from (
               select s.* from unnest($1::bigint[], $2::bigint[]) as p (key, end_seq) cross join lateral (
                   select player, game_id from seats where player = p.key and end_seq is null
                   union all
                   select player, game_id from seats where player = p.key and end_seq > p.end_seq
               ) as s
               union all
               select s.* from late_changes c cross join lateral (select player, game_id from seats where game_id = c.game_id offset 0) as s
               where at > $3 and s.player = any ($1)
           ) as theirs"#,
        &column(players, |(key, _)| key.0),
        &column(players, |(_, checkpoint)| checkpoint.end_seq),
        players.iter().map(|(_, checkpoint)| checkpoint.at - COMMIT_TIME).min(),
    );
    Ok(rows
        .fetch_all(connection)
        .await?
        .into_iter()
        .map(|row| (PlayerKey(row.player), GameId(row.id), row.version))
        .collect())
}

/// The version that each of these games had when a stream `opened`, or 0 if it came later. It is
/// for the games that [`versions_of`] did not list then.
pub async fn versions_at(
    connection: &mut Connection,
    games: &[GameId],
    opened: Checkpoint,
) -> Result<Vec<(GameId, i64)>> {
    let rows = sqlx::query!(
        r#"select id, case when end_seq is null or end_seq > $2 then 0 else coalesce(
                   (select min(version) - 1 from late_changes where game_id = g.id and (at > $3) is true), version
               ) end as "version!"
           from games g where id = any ($1)"#,
        &column(games, |id| id.0),
        opened.end_seq,
        opened.at - COMMIT_TIME,
    );
    Ok(rows.fetch_all(connection).await?.iter().map(|row| (GameId(row.id), row.version)).collect())
}

/// Deletes up to `limit` late changes that are over an hour old, and returns how many.
pub async fn delete_late_changes(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query!(
        "delete from late_changes where ctid = any (array(
             select ctid from late_changes where at < now() - interval '1 hour' limit $1 for update skip locked
         ))",
        limit,
    );
    Ok(deleted.execute(connection).await?.rows_affected())
}
