//! The `tokens` table.

use crate::game::{GameId, PlayerId, Time};
use crate::rules::Seat;
use crate::store::columns::{checked, optional_seat, seat_number};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use std::collections::HashMap;
use std::time::Duration;

pub type TokenHash = [u8; 32];

/// What a token is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    Player {
        key: PlayerKey,
        id: PlayerId,
    },
    /// With no seat, only for watching.
    Game {
        id: GameId,
        series: GameId,
        seat: Option<Seat>,
    },
}

/// Stores a token and returns when it expires.
pub async fn insert(
    connection: &mut Connection,
    hash: &TokenHash,
    grant: &Grant,
    ttl_seconds: i32,
) -> Result<Time> {
    let (player, game_id, seat) = match grant {
        Grant::Player { key, .. } => (Some(key.0), None, None),
        Grant::Game { id, seat, .. } => (None, Some(id.0), seat.map(seat_number)),
    };
    let expires_at = sqlx::query_scalar!(
        "insert into tokens (hash, player, game_id, seat, expires_at)
         values ($1, $2, $3, $4::smallint, now() + $5::int * interval '1 second')
         returning expires_at",
        hash,
        player,
        game_id,
        seat,
        ttl_seconds,
    )
    .fetch_one(connection)
    .await?;
    Ok(expires_at)
}

/// Those of `hashes` that are still good, and for how long.
pub async fn look_up(
    connection: &mut Connection,
    hashes: &[TokenHash],
) -> Result<HashMap<TokenHash, (Grant, Duration)>> {
    let rows = sqlx::query!(
        r#"select hash, player, game_id, seat as "seat: i16", expires_at, now() as "now!",
                  (select id from players where key = t.player) as player_id,
                  (select series from games where id = t.game_id) as series
           from tokens t
           where hash = any ($1) and (expires_at > now()) is true"#,
        hashes as _,
    )
    .fetch_all(connection)
    .await?;
    let mut grants = HashMap::with_capacity(rows.len());
    for row in rows {
        let grant = match (row.player, row.player_id, row.game_id.zip(row.series)) {
            (Some(key), Some(id), _) => Grant::Player { key: PlayerKey(key), id: checked(id)? },
            (_, _, Some((id, series))) => Grant::Game {
                id: GameId(id),
                series: GameId(series),
                seat: optional_seat(row.seat)?,
            },
            _ => continue,
        };
        grants.insert(
            checked(row.hash)?,
            (grant, (row.expires_at - row.now).to_std().unwrap_or_default()),
        );
    }
    Ok(grants)
}

/// Deletes a player's own tokens.
pub async fn revoke_own(connection: &mut Connection, player: PlayerKey) -> Result<()> {
    sqlx::query!("delete from tokens where player = $1", player.0).execute(connection).await?;
    Ok(())
}

/// Deletes the tokens for the seats that a player holds, in batches, from their newest game back.
pub async fn revoke_held_seats(connection: &mut Connection, player: PlayerKey) -> Result<()> {
    const GAMES_AT_ONCE: i64 = 20_000;
    let mut before = Some(uuid::Uuid::max());
    while let Some(game_id) = before {
        before = sqlx::query_scalar!(
            "with held as materialized (
                 select game_id, seat from seats where player = $1 and game_id < $2
                 order by game_id desc limit $3
             ),
             revoked as (
                 delete from tokens where hash = any (array(
                     select unnest(array(select hash from tokens t where t.game_id = s.game_id and t.seat = s.seat))
                     from held s
                 ))
             )
             select game_id from held order by game_id desc offset $3 - 1",
            player.0,
            game_id,
            GAMES_AT_ONCE,
        )
        .fetch_optional(&mut *connection)
        .await?;
    }
    Ok(())
}

pub async fn revoke_seat(connection: &mut Connection, game: GameId, seat: Seat) -> Result<()> {
    sqlx::query!(
        "delete from tokens where game_id = $1 and seat = $2::smallint",
        game.0,
        seat_number(seat)
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Deletes up to `limit` expired tokens, and returns how many.
pub async fn delete_expired(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query!(
        "delete from tokens where hash = any (array(
             select hash from tokens where expires_at <= now() limit $1 for update skip locked
         ))",
        limit,
    )
    .execute(connection)
    .await?;
    Ok(deleted.rows_affected())
}
