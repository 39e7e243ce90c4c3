//! Who has entered. An erased player counts as withdrawn, with no write here.

use crate::game::{Name, PlayerId, Rating, TournamentId};
use crate::store::columns::{column, keyword, optional};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Error, Result, Transaction};
use crate::tournament::{Demotion, Entrant, Withdrawal};
use std::time::Duration;

/// A player as they are called now. An erased one has neither an id nor a name.
#[derive(Clone, Default)]
pub struct Identity {
    pub id: Option<PlayerId>,
    pub name: Option<Name>,
}

/// A player's entry, if they have one, and whether the organiser has removed them.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub entrant: Option<Entrant>,
    pub was_removed: bool,
}

pub(super) fn entrant(
    seed: Option<i32>,
    (withdrawn, because): (bool, Option<String>),
    checked_in: bool,
    demotion: i32,
) -> Result<Entrant> {
    let because = because.as_deref().map_or(Ok(Withdrawal::Request), keyword)?;
    let demotion = Demotion::from_repr(demotion).ok_or(Error::Corrupt("entrant"))?;
    Ok(Entrant {
        seed: optional(seed)?,
        withdrawal: withdrawn.then_some(because),
        checked_in,
        demotion,
    })
}

/// One for each of `players`, in order.
pub async fn look_up(
    connection: &mut Connection,
    id: TournamentId,
    players: &[PlayerKey],
) -> Result<Vec<Known>> {
    let rows = sqlx::query!(
        r#"select seed, withdrawn as "withdrawn?", withdrawn_because, checked_in as "checked_in?", demotion as "demotion?",
                  exists (select from removals where tournament_id = $1 and player = key) as "was_removed!"
           from unnest($2::bigint[]) with ordinality as wanted (key, number)
           left join lateral (select * from entrants where tournament_id = $1 and player = key offset 0) as e on true
           order by number"#,
        id.0,
        &column(players, |key| key.0),
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| {
        let found = row.withdrawn.zip(row.demotion).map(|(withdrawn, demotion)| {
            entrant(
                row.seed,
                (withdrawn, row.withdrawn_because),
                row.checked_in == Some(true),
                demotion,
            )
        });
        Ok(Known { entrant: found.transpose()?, was_removed: row.was_removed })
    })
    .collect()
}

pub async fn find(
    connection: &mut Connection,
    id: TournamentId,
    player: PlayerKey,
) -> Result<Option<Entrant>> {
    Ok(look_up(connection, id, &[player]).await?.pop().and_then(|it| it.entrant))
}

/// Stores active entries, and clears any removal of their players. With `seeds_the_rest`, those with no seed get the
/// next free ones.
pub async fn put(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    entries: &[(PlayerKey, Entrant)],
    seeds_the_rest: bool,
) -> Result<()> {
    sqlx::query!(
        "with forgiven as (delete from removals where tournament_id = $1 and player = any ($2))
         insert into entrants as e (tournament_id, player, entered_at, seed, checked_in, has_come)
         select $1, player, clock_timestamp(),
                case when seed is null and $5
                     then (select max(seed) from entrants where tournament_id = $1) + row_number() over (partition by seed order by number)
                     else seed end,
                checked_in, checked_in
         from unnest($2::bigint[], $3::int[], $4::bool[]) with ordinality as entry (player, seed, checked_in, number)
         order by number
         on conflict (tournament_id, player) do update set
             withdrawn = false, withdrawn_because = null, seed = excluded.seed,
             checked_in = excluded.checked_in, has_come = e.has_come or excluded.has_come",
        id.0,
        &column(entries, |(player, _)| player.0),
        column(entries, |(_, it)| it.seed.map(u32::cast_signed)) as _,
        &column(entries, |(_, it)| it.checked_in),
        seeds_the_rest,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// Withdraws an entrant. With `frees_place` their row goes.
pub async fn withdraw(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    player: PlayerKey,
    because: Withdrawal,
    frees_place: bool,
) -> Result<()> {
    sqlx::query!(
        "with deleted as (delete from entrants where $4 and tournament_id = $1 and player = $2),
         removed as (insert into removals select $1, $2 where $3 = 'removed' on conflict do nothing)
         update entrants set withdrawn = true, withdrawn_because = $3 where not $4 and tournament_id = $1 and player = $2",
        id.0,
        player.0,
        <&str>::from(because),
        frees_place,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub async fn drop_those_not_checked_in(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
) -> Result<()> {
    sqlx::query!(
        "update entrants set withdrawn = true, withdrawn_because = 'no_show' where tournament_id = $1 and not (withdrawn or checked_in)",
        id.0
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub async fn forget_check_ins(transaction: &mut Transaction<'_>, id: TournamentId) -> Result<()> {
    sqlx::query!("update entrants set checked_in = false, has_come = false where tournament_id = $1 and checked_in", id.0)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

/// Notes that these players count as following their games for `time` more. It waits for no lock, since it is soon
/// repeated.
pub async fn note_following(
    connection: &mut Connection,
    players: &[(TournamentId, PlayerId)],
    time: Duration,
) -> Result<()> {
    sqlx::query!(
        "update entrants set following_until = now() + $3 * interval '1 second' where ctid = any (array(
             select address from unnest($1::uuid[], $2::text[]) as present (tournament, id) cross join lateral (
                 select ctid as address from entrants
                 where tournament_id = tournament and player = (select key from players where id = present.id) and not has_come
                 for no key update skip locked
             ) as own
         ))",
        &column(players, |(tournament, _)| tournament.0),
        column(players, |(_, id)| id.as_str()) as _,
        time.as_secs_f64(),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Some of those who never came, and are not demoted yet.
pub async fn absentees(
    connection: &mut Connection,
    id: TournamentId,
    limit: i64,
) -> Result<Vec<PlayerKey>> {
    let keys = sqlx::query_scalar!(
        "select player from entrants where tournament_id = $1 and not has_come and demotion = 0 limit $2",
        id.0,
        limit
    );
    Ok(keys.fetch_all(connection).await?.into_iter().map(PlayerKey).collect())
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

/// Numbers those who have not withdrawn by the seeds that they were given, then by their rating, and then by who
/// entered first.
pub async fn seed(transaction: &mut Transaction<'_>, id: TournamentId) -> Result<()> {
    sqlx::query!(
        "with seeded as (
             select array_agg(player order by seed, coalesce((select rating from standings where player = e.player), $2) desc, entered_at, player) as players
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
pub async fn all(
    connection: &mut Connection,
    id: TournamentId,
) -> Result<Vec<(PlayerKey, Entrant)>> {
    let rows = sqlx::query!(
        r#"select player, seed, withdrawn or (select id is null from players where key = player) as "withdrawn!",
                  withdrawn_because, checked_in, demotion
           from entrants where tournament_id = $1 order by seed, entered_at, player"#,
        id.0,
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| {
        let withdrawal = (row.withdrawn, row.withdrawn_because);
        Ok((PlayerKey(row.player), entrant(row.seed, withdrawal, row.checked_in, row.demotion)?))
    })
    .collect()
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
