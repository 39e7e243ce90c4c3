//! The `tokens` table.

use crate::game::{GameId, PlayerId, StaffName, Time};
use crate::rules::Seat;
use crate::store::columns::{checked, column, optional_seat, seat_number};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::time::Duration;
use strum::{EnumString, IntoStaticStr, VariantArray};
use utoipa::ToSchema;

pub type TokenHash = [u8; 32];

/// What a player's token may do besides playing its games. `create_games` also lets it take the
/// open seats of others' games. `moderate` and `organise` are for staff alone.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Deserialize,
    Serialize,
    ToSchema,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Permission {
    CreateGames,
    Matchmaking,
    Tournaments,
    Moderate,
    Organise,
}

impl Permission {
    pub const fn is_for_staff(self) -> bool {
        matches!(self, Self::Moderate | Self::Organise)
    }
}

/// A set of permissions. `None` is all that a player can have, also those that later releases add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permissions(pub Option<Vec<Permission>>);

impl Permissions {
    pub fn has(&self, permission: Permission) -> bool {
        self.0.as_ref().map_or(!permission.is_for_staff(), |listed| listed.contains(&permission))
    }

    pub fn list(&self) -> Vec<Permission> {
        Permission::VARIANTS.iter().copied().filter(|it| self.has(*it)).collect()
    }

    fn names(&self) -> Option<Vec<&'static str>> {
        self.0.as_ref().map(|_| self.list().iter().map(<&str>::from).collect())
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
    Staff {
        name: StaffName,
        allow: Permissions,
    },
    /// With no seat, only for watching.
    Game {
        id: GameId,
        series: GameId,
        seat: Option<Seat>,
    },
}

/// What a new token is to be for.
pub enum TokenScope {
    Player(PlayerId, Permissions),
    Staff(StaffName, Permissions),
    Game(GameId, Option<Seat>),
}

pub struct Issued {
    pub expires_at: Time,
    /// What a lookup would find, if the token is a player's.
    pub of_player: Option<ValidToken>,
}

/// Stores a token. Its player is registered if need be, and locked, so that
/// their erasure comes wholly before or after.
pub async fn insert(
    connection: &mut Connection,
    hash: &TokenHash,
    scope: &TokenScope,
    ttl_seconds: i32,
) -> Result<Issued> {
    let (mut player, mut game_id, mut seat, mut staff, mut allow) = Default::default();
    match scope {
        TokenScope::Player(id, own) => (player, allow) = (Some(id.as_str()), own.names()),
        TokenScope::Staff(name, own) => (staff, allow) = (Some(name.as_str()), own.names()),
        TokenScope::Game(id, own) => (game_id, seat) = (Some(id.0), own.map(seat_number)),
    }
    let row = sqlx::query!(
        r#"with registered as (
             insert into players as p (id) select $2::text where $2 is not null
             on conflict (id) do update set name = p.name returning key
         )
         insert into tokens (hash, player, game_id, seat, expires_at, allow, staff)
         values ($1, (select key from registered), $3, $4::smallint, now() + $5::int * interval '1 second', $6, $7)
         returning expires_at, player, (select count from sign_outs) as "revocations!""#,
        hash,
        player,
        game_id,
        seat,
        ttl_seconds,
        allow as _,
        staff,
    )
    .fetch_one(connection)
    .await?;
    let of_player = match (scope, row.player) {
        (TokenScope::Player(id, allow), Some(key)) => Some(ValidToken {
            grant: Grant::Player { key: PlayerKey(key), id: id.clone(), allow: allow.clone() },
            life: Duration::from_secs(ttl_seconds.unsigned_abs().into()),
            as_of: Revocations(row.revocations),
        }),
        _ => None,
    };
    Ok(Issued { expires_at: row.expires_at, of_player })
}

/// The number of commits so far that have revoked tokens, which is in `sign_outs`. If it has not changed
/// since a token was looked up, that token has not been revoked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revocations(pub i64);

/// A token that is still good.
pub struct ValidToken {
    pub grant: Grant,
    pub life: Duration,
    pub as_of: Revocations,
}

/// Adds one to the number of revocations. Call it last in its transaction, since all revocations lock the one row.
pub async fn count_revocation(connection: &mut Connection) -> Result<()> {
    sqlx::query!("update sign_outs set count = count + 1").execute(connection).await?;
    Ok(())
}

/// Those of `hashes` that are still good.
pub async fn look_up(
    connection: &mut Connection,
    hashes: &[TokenHash],
) -> Result<HashMap<TokenHash, ValidToken>> {
    let rows = sqlx::query!(
        r#"select hash, player, game_id, seat as "seat: i16", staff, allow, expires_at, now() as "now!",
                  (select count from sign_outs) as "revocations!",
                  (select id from players where key = t.player) as player_id,
                  (select series from games where id = t.game_id) as series
           from tokens t
           where hash = any ($1) and (expires_at > now()) is true"#,
        hashes as _,
    )
    .fetch_all(connection)
    .await?;
    let mut found = HashMap::with_capacity(rows.len());
    for row in rows {
        let allow =
            Permissions(row.allow.map(|names| names.iter().flat_map(|it| it.parse()).collect()));
        let grant = match (row.player.zip(row.player_id), row.staff, row.game_id.zip(row.series)) {
            (Some((key, id)), ..) => Grant::Player { key: PlayerKey(key), id: checked(id)?, allow },
            (_, Some(name), _) => Grant::Staff { name: checked(name)?, allow },
            (_, _, Some((id, series))) => Grant::Game {
                id: GameId(id),
                series: GameId(series),
                seat: optional_seat(row.seat)?,
            },
            _ => continue,
        };
        let life = (row.expires_at - row.now).to_std().unwrap_or_default();
        found.insert(
            checked(row.hash)?,
            ValidToken { grant, life, as_of: Revocations(row.revocations) },
        );
    }
    Ok(found)
}

/// What is known of a token's player.
#[derive(Clone, Copy)]
pub struct Bearer {
    /// The games in play in which they hold a seat.
    pub games: i64,
    pub is_suspended: bool,
}

/// Each token that is still good.
pub type Bearers = HashMap<TokenHash, Bearer>;

/// What [`hold`] selects, for statements that read more with it.
pub(in crate::store) const BEARERS: &str = include_str!("bearers.sql");

pub(in crate::store) fn bearers(records: Vec<(TokenHash, i64, bool)>) -> Bearers {
    let bearer = |(hash, games, is_suspended)| (hash, Bearer { games, is_suspended });
    records.into_iter().map(bearer).collect()
}

/// Keeps those of these tokens that are good from being revoked until the transaction ends, and returns them.
pub async fn hold(transaction: &mut Transaction<'_>, hashes: &[TokenHash]) -> Result<Bearers> {
    let query = sqlx::query_scalar(concat!("select ", include_str!("bearers.sql"))).bind(hashes);
    Ok(bearers(query.fetch_one(&mut **transaction).await?))
}

/// Deletes a player's own tokens and those for the seats that they hold, and returns them.
pub async fn revoke_all_of(
    transaction: &mut Transaction<'_>,
    player: PlayerKey,
) -> Result<Vec<TokenHash>> {
    // A long history is walked in parts, so that no statement meets its time limit.
    const GAMES_AT_ONCE: i64 = 20_000;
    let own = sqlx::query_scalar!("delete from tokens where player = $1 returning hash", player.0);
    let mut revoked = own.fetch_all(&mut **transaction).await?;
    let mut before = Some(uuid::Uuid::max());
    while let Some(game_id) = before {
        let part = sqlx::query!(
            r#"with held as materialized (
                   select game_id, seat from seats where player = $1 and game_id < $2
                   order by game_id desc limit $3
               ),
               revoked as (
                   delete from tokens where hash = any (array(
                       select unnest(array(select hash from tokens t where t.game_id = s.game_id and t.seat = s.seat))
                       from held s
                   ))
                   returning hash
               )
               select array(table revoked) as "revoked!",
                      (select game_id from held order by game_id desc offset $3 - 1) as oldest"#,
            player.0,
            game_id,
            GAMES_AT_ONCE,
        );
        let part = part.fetch_one(&mut **transaction).await?;
        revoked.extend(part.revoked);
        before = part.oldest;
    }
    revoked.into_iter().map(checked).collect()
}

pub async fn revoke_staff(
    transaction: &mut Transaction<'_>,
    name: &StaffName,
) -> Result<Vec<TokenHash>> {
    let revoked =
        sqlx::query_scalar!("delete from tokens where staff = $1 returning hash", name.as_str());
    revoked.fetch_all(&mut **transaction).await?.into_iter().map(checked).collect()
}

/// Deletes the tokens for these games, and returns them.
pub async fn revoke_games(
    transaction: &mut Transaction<'_>,
    games: &[GameId],
) -> Result<Vec<TokenHash>> {
    let revoked = sqlx::query_scalar!(
        "delete from tokens where game_id = any ($1) returning hash",
        &column(games, |id| id.0),
    );
    revoked.fetch_all(&mut **transaction).await?.into_iter().map(checked).collect()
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
