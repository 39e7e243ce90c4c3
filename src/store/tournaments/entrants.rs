//! Who has entered. An erased player counts as withdrawn, with no write here.

use crate::game::{Name, PlayerId, Rating, TournamentId};
use crate::store::columns::{column, optional};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};

pub struct Entrant {
    pub player: PlayerKey,
    pub is_seeded: bool,
    pub withdrawn: bool,
}

/// A player as they are called now. An erased one has neither an id nor a name.
#[derive(Clone, Default)]
pub struct Identity {
    pub id: Option<PlayerId>,
    pub name: Option<Name>,
}

/// Whether a player has withdrawn, or `None` if they never entered.
pub async fn has_withdrawn(
    connection: &mut Connection,
    id: TournamentId,
    player: PlayerKey,
) -> Result<Option<bool>> {
    let withdrawn = sqlx::query_scalar!(
        "select withdrawn from entrants where tournament_id = $1 and player = $2",
        id.0,
        player.0
    );
    Ok(withdrawn.fetch_optional(connection).await?)
}

/// Enters a player if need be, and says whether they have withdrawn.
pub async fn put(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    player: PlayerKey,
    withdrawn: bool,
) -> Result<()> {
    sqlx::query!(
        "insert into entrants (tournament_id, player, entered_at, withdrawn) values ($1, $2, clock_timestamp(), $3)
         on conflict (tournament_id, player) do update set withdrawn = $3",
        id.0,
        player.0,
        withdrawn,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub async fn delete(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    player: PlayerKey,
) -> Result<()> {
    sqlx::query!("delete from entrants where tournament_id = $1 and player = $2", id.0, player.0)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

/// How many have not withdrawn, counted up to `most`.
pub async fn count_active(
    connection: &mut Connection,
    id: TournamentId,
    most: u32,
) -> Result<usize> {
    let count = sqlx::query_scalar!(
        r#"select count(*) as "count!" from (
               select from entrants
               where tournament_id = $1 and not withdrawn and (select id is not null from players where key = player) limit $2
           ) as active"#,
        id.0,
        i64::from(most),
    );
    Ok(count.fetch_one(connection).await? as usize)
}

/// Numbers those who have not withdrawn by their rating, and then by who entered first.
pub async fn seed(transaction: &mut Transaction<'_>, id: TournamentId) -> Result<()> {
    sqlx::query!(
        "with seeded as (
             select array_agg(player order by coalesce((select rating from standings where player = e.player), $2) desc, entered_at, player) as players
             from entrants e where tournament_id = $1 and not withdrawn and (select id is not null from players where key = player)
         )
         update entrants set seed = array_position((table seeded), player) where tournament_id = $1",
        id.0,
        Rating::value_of(None),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// In the order of seeding. Those with no seed come last, as they entered.
pub async fn all(connection: &mut Connection, id: TournamentId) -> Result<Vec<Entrant>> {
    let rows = sqlx::query!(
        r#"select player, seed, withdrawn or (select id is null from players where key = player) as "withdrawn!"
           from entrants where tournament_id = $1 order by seed, entered_at, player"#,
        id.0,
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    Ok(rows
        .map(|row| Entrant {
            player: PlayerKey(row.player),
            is_seeded: row.seed.is_some(),
            withdrawn: row.withdrawn,
        })
        .collect())
}

/// One for each of `players`, in order.
pub async fn identities(
    connection: &mut Connection,
    players: &[PlayerKey],
) -> Result<Vec<Identity>> {
    let rows = sqlx::query!(
        "select id, name from unnest($1::bigint[]) with ordinality as wanted (player, number)
         cross join lateral (select id, name from players where key = player offset 0) as p order by number",
        &column(players, |key| key.0),
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| Ok(Identity { id: optional(row.id)?, name: optional(row.name)? })).collect()
}

/// As [`identities`], once the players are locked against erasure, in the order that every writer uses.
pub async fn lock(
    transaction: &mut Transaction<'_>,
    players: &[PlayerKey],
) -> Result<Vec<Identity>> {
    sqlx::query!(
        r#"select from players where key = any ($1) order by id collate "C" for no key update"#,
        &column(players, |key| key.0)
    )
    .execute(&mut **transaction)
    .await?;
    identities(transaction, players).await
}
