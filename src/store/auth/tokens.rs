//! The `tokens` table.

use crate::game::{GameId, PlayerId, Time};
use crate::rules::Seat;
use crate::store::columns::{checked, column, optional_seat, seat_number};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::time::Duration;
use strum::{IntoStaticStr, VariantArray};
use utoipa::ToSchema;

pub type TokenHash = [u8; 32];

/// What a player's token may do besides playing its games. `create_games` also lets it take the
/// open seats of others' games.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Permission {
    CreateGames,
    Matchmaking,
    Tournaments,
}

/// A set of permissions. `None` is all of them, also those that later releases add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permissions(Option<u8>);

impl Permissions {
    pub fn new(listed: Option<impl IntoIterator<Item = Permission>>) -> Self {
        Self(listed.map(|listed| listed.into_iter().fold(0, |set, it| set | 1 << it as u8)))
    }

    pub fn has(self, permission: Permission) -> bool {
        self.0.is_none_or(|set| set & 1 << permission as u8 != 0)
    }

    pub fn list(self) -> Vec<Permission> {
        Permission::VARIANTS.iter().copied().filter(|it| self.has(*it)).collect()
    }

    fn names(self) -> Option<Vec<&'static str>> {
        self.0.map(|_| self.list().iter().map(<&str>::from).collect())
    }

    fn from_names(names: Option<Vec<String>>) -> Self {
        let all = Permission::VARIANTS.iter().copied();
        Self::new(
            names.map(|names| {
                all.filter(move |it| names.iter().any(|name| name == <&str>::from(it)))
            }),
        )
    }
}

/// What a token is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    Player {
        key: PlayerKey,
        id: PlayerId,
        allow: Permissions,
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
    let (player, game_id, seat, allow) = match grant {
        Grant::Player { key, allow, .. } => (Some(key.0), None, None, allow.names()),
        Grant::Game { id, seat, .. } => (None, Some(id.0), seat.map(seat_number), None),
    };
    let expires_at = sqlx::query_scalar!(
        "insert into tokens (hash, player, game_id, seat, expires_at, allow)
         values ($1, $2, $3, $4::smallint, now() + $5::int * interval '1 second', $6)
         returning expires_at",
        hash,
        player,
        game_id,
        seat,
        ttl_seconds,
        allow as _,
    )
    .fetch_one(connection)
    .await?;
    Ok(expires_at)
}

/// How often players have been signed out. While this stays, so do their tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SignOuts(pub i64);

/// A token that is still good.
#[derive(Clone)]
pub struct ValidToken {
    pub grant: Grant,
    pub life: Duration,
    pub as_of: SignOuts,
}

/// Call it in each commit that revokes a player's tokens, and last, since they all lock its row.
pub async fn count_sign_out(connection: &mut Connection) -> Result<()> {
    sqlx::query!("update sign_outs set count = count + 1").execute(connection).await?;
    Ok(())
}

/// Those of `hashes` that are still good.
pub async fn look_up(
    connection: &mut Connection,
    hashes: &[TokenHash],
) -> Result<HashMap<TokenHash, ValidToken>> {
    let rows = sqlx::query!(
        r#"select hash, player, game_id, seat as "seat: i16", allow, expires_at, now() as "now!",
                  (select count from sign_outs) as "sign_outs!",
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
            (Some(key), Some(id), _) => Grant::Player {
                key: PlayerKey(key),
                id: checked(id)?,
                allow: Permissions::from_names(row.allow),
            },
            (_, _, Some((id, series))) => Grant::Game {
                id: GameId(id),
                series: GameId(series),
                seat: optional_seat(row.seat)?,
            },
            _ => continue,
        };
        grants.insert(
            checked(row.hash)?,
            ValidToken {
                grant,
                life: (row.expires_at - row.now).to_std().unwrap_or_default(),
                as_of: SignOuts(row.sign_outs),
            },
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

pub async fn revoke_seats(connection: &mut Connection, seats: &[(GameId, Seat)]) -> Result<()> {
    sqlx::query!(
        "delete from tokens where game_id = any ($1) and seat = ($2::smallint[])[array_position($1, game_id)]",
        &column(seats, |(game, _)| game.0),
        &column(seats, |(_, seat)| seat_number(*seat)),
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
