//! The `players` table.

pub mod blocks;
pub mod directory;
pub mod erasure;
pub mod pairs;
pub mod rematch_offers;
pub mod suspension;

use crate::game::{GameId, Name, Place, PlayerId, Time};
use crate::rules::Seat;
use crate::store::columns::{column, optional};
use crate::store::{Connection, Result, Transaction};
use sqlx::AssertSqlSafe;
use std::collections::HashMap;

/// Our own number for a player, which outlives the erasure of their id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerKey(pub i64);

pub struct Player {
    pub key: PlayerKey,
    pub name: Option<Name>,
    pub created_at: Time,
    pub is_suspended: bool,
    /// When that ends by itself.
    pub suspended_until: Option<Time>,
}

#[derive(sqlx::FromRow)]
struct PlayerRow {
    key: i64,
    id: String,
    name: Option<String>,
    created_at: Time,
    is_suspended: bool,
    suspended_until: Option<Time>,
}

impl PlayerRow {
    fn into_player(self) -> Result<Player> {
        Ok(Player {
            key: PlayerKey(self.key),
            name: optional(self.name)?,
            created_at: self.created_at,
            is_suspended: self.is_suspended,
            suspended_until: self.suspended_until.filter(|_| self.is_suspended),
        })
    }
}

/// The player with this id, who is created if need be, and gets `name` if they have none. Their
/// row stays locked, so they cannot be erased before the transaction ends.
pub async fn register(
    transaction: &mut Transaction<'_>,
    id: &PlayerId,
    name: Option<&Name>,
) -> Result<Player> {
    let row = sqlx::query_as!(
        PlayerRow,
        r#"insert into players as p (id, name) values ($1, $2)
           on conflict (id) do update set name = coalesce(p.name, excluded.name)
           returning key, id as "id!", name, created_at, (suspended_until > now()) is true as "is_suspended!",
                     nullif(suspended_until, 'infinity') as suspended_until"#,
        id.as_str(),
        name.map(Name::as_str),
    );
    row.fetch_one(&mut **transaction).await?.into_player()
}

/// Locks these players in the order of their ids, as [`seat_all`] does, and registers those who are
/// new. That includes any who was erased meanwhile, whom the caller can tell by the new key.
pub async fn lock_all(transaction: &mut Transaction<'_>, ids: &[&PlayerId]) -> Result<()> {
    let statement = AssertSqlSafe(lock_all_statement("$1::text[]"));
    sqlx::query(statement).bind(column(ids, |id| id.as_str())).execute(&mut **transaction).await?;
    Ok(())
}

/// `ids` is SQL for an array.
pub(super) fn lock_all_statement(ids: &str) -> String {
    // `where false` locks a row without writing a new version of it.
    format!(
        r#"insert into players (id) select id from unnest({ids}) as id order by id collate "C"
           on conflict (id) do update set name = players.name where false"#
    )
}

/// Locks those of these players who exist, in the same order as [`lock_all`]. Returns one for each id.
pub async fn lock_known(
    transaction: &mut Transaction<'_>,
    ids: &[&PlayerId],
) -> Result<Vec<Option<Player>>> {
    let rows = sqlx::query_as!(
        PlayerRow,
        r#"select key, id as "id!", name, created_at, (suspended_until > now()) is true as "is_suspended!",
                  nullif(suspended_until, 'infinity') as suspended_until
           from players where id = any ($1) order by id for no key update"#,
        column(ids, |id| id.as_str()) as _,
    );
    let mut rows: HashMap<_, _> = rows
        .fetch_all(&mut **transaction)
        .await?
        .into_iter()
        .map(|row| (row.id.clone(), row))
        .collect();
    ids.iter().map(|id| rows.remove(id.as_str()).map(PlayerRow::into_player).transpose()).collect()
}

/// As [`lock_known`], for one.
pub async fn lock_by_id(
    transaction: &mut Transaction<'_>,
    id: &PlayerId,
) -> Result<Option<Player>> {
    Ok(lock_known(transaction, &[id]).await?.pop().flatten())
}

/// As [`register`], for the players of these seats, in the order of their ids so that two such calls
/// cannot deadlock. It gives each unnamed seat its player's name, and returns the key for each seat.
pub async fn seat_all(
    transaction: &mut Transaction<'_>,
    places: &mut [&mut Place],
) -> Result<Vec<Option<PlayerKey>>> {
    let seated: Vec<_> =
        places.iter().filter_map(|place| Some((place.player_id()?, place.name.as_ref()))).collect();
    if seated.is_empty() {
        return Ok(vec![None; places.len()]);
    }
    let rows = sqlx::query!(
        r#"insert into players as p (id, name)
           select distinct on (id collate "C") id, name
           from unnest($1::text[], $2::text[]) with ordinality as seat (id, name, number)
           order by id collate "C", name is null, number
           on conflict (id) do update set name = coalesce(p.name, excluded.name)
           returning id as "id!", key, name"#,
        column(&seated, |(id, _)| id.as_str()) as _,
        column(&seated, |(_, name)| name.map(Name::as_str)) as _,
    );
    let rows: HashMap<_, _> = rows
        .fetch_all(&mut **transaction)
        .await?
        .into_iter()
        .map(|row| (row.id, (row.key, row.name)))
        .collect();
    name_seats(places, &rows)
}

/// As [`seat_all`], for the seats of a rematch of the game `earlier`. Returns `None` if one of its players has been
/// erased, which may not have reached that game's version yet.
pub async fn seat_again(
    transaction: &mut Transaction<'_>,
    earlier: GameId,
    places: &mut [&mut Place],
) -> Result<Option<Vec<Option<PlayerKey>>>> {
    let rows = sqlx::query!(
        "select id, key, name from players where key = any (array(select player from seats where game_id = $1))
         order by id for no key update",
        earlier.0,
    );
    let rows = rows.fetch_all(&mut **transaction).await?.into_iter();
    let rows: Option<_> = rows.map(|row| Some((row.id?, (row.key, row.name)))).collect();
    rows.map(|rows| name_seats(places, &rows)).transpose()
}

/// `rows` has each player's key and name by their id.
fn name_seats(
    places: &mut [&mut Place],
    rows: &HashMap<String, (i64, Option<String>)>,
) -> Result<Vec<Option<PlayerKey>>> {
    let seat = |place: &mut &mut Place| {
        let Some((key, name)) = place.player_id().and_then(|id| rows.get(id.as_str())) else {
            return Ok(None);
        };
        place.name = place.name.take().or(optional(name.clone())?);
        Ok(Some(PlayerKey(*key)))
    };
    places.iter_mut().map(seat).collect()
}

pub async fn find(connection: &mut Connection, id: &PlayerId) -> Result<Option<Player>> {
    let row = sqlx::query_as!(
        PlayerRow,
        r#"select key, id as "id!", name, created_at, (suspended_until > now()) is true as "is_suspended!",
                  nullif(suspended_until, 'infinity') as suspended_until
           from players where id = $1"#,
        id.as_str()
    );
    row.fetch_optional(connection).await?.map(PlayerRow::into_player).transpose()
}

/// Who has these seats of a game, erased or not.
pub async fn in_seats(
    connection: &mut Connection,
    game: GameId,
    seats: [Option<Seat>; 2],
) -> Result<[Option<PlayerKey>; 2]> {
    let players =
        sqlx::query_scalar!("select player from seats where game_id = $1 order by seat", game.0);
    let players = players.fetch_all(connection).await?;
    Ok(seats.map(|seat| players.get(seat?.index())?.map(PlayerKey)))
}

/// Locks the player, so that they cannot be erased before the transaction ends. Returns false if
/// they have been already.
pub async fn lock(transaction: &mut Transaction<'_>, key: PlayerKey) -> Result<bool> {
    let row = sqlx::query!(
        "select key from players where key = $1 and id is not null for no key update",
        key.0
    )
    .fetch_optional(&mut **transaction)
    .await?;
    Ok(row.is_some())
}

pub async fn rename(connection: &mut Connection, key: PlayerKey, name: &Name) -> Result<()> {
    sqlx::query!("update players set name = $2 where key = $1", key.0, name.as_str())
        .execute(connection)
        .await?;
    Ok(())
}
