//! Tournaments, their entrants and their pairings.
//!
//! Whoever changes a tournament locks its row first, and players after it. An ending never locks it.

pub mod arena;
pub mod entrants;
pub mod events;
pub mod pairings;
pub mod results;
mod row;

use crate::game::{Event, GameId, PlayerId, Time, TournamentId, time_ordered_id};
use crate::store::columns::column;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Error, Result, Transaction};
use crate::tournament::{Status, Tournament};
use row::TournamentRow;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;

pub async fn insert(connection: &mut Connection, tournament: &Tournament) -> Result<()> {
    sqlx::query!(
        "insert into tournaments select * from jsonb_populate_record(null::tournaments, $1)",
        Json(TournamentRow::new(tournament)) as _
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Stores the next version of a tournament that is locked.
pub async fn update(transaction: &mut Transaction<'_>, tournament: &mut Tournament) -> Result<()> {
    tournament.version += 1;
    sqlx::query!(
        "update tournaments t
         set (rounds, status, round, players, version, wake_at, seen_seq, started_at, ended_at) =
             (c.rounds, c.status, c.round, c.players, c.version, c.wake_at, c.seen_seq, c.started_at, c.ended_at)
         from jsonb_populate_record(null::tournaments, $2) as c where t.id = $1",
        tournament.id.0,
        Json(TournamentRow::new(tournament)) as _,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub async fn find(connection: &mut Connection, id: TournamentId) -> Result<Option<Tournament>> {
    let row = sqlx::query_scalar!("select to_jsonb(t) from tournaments t where id = $1", id.0);
    row.fetch_optional(connection).await?.flatten().map(TournamentRow::read).transpose()
}

/// What a tournament is locked for.
#[derive(Clone, Copy)]
pub enum Lock {
    /// Pairing an arena's searches, which holds off only `Progress`.
    Searches,
    Entries,
    /// Starting it, pairing a round, or ending it. This holds off everything.
    Progress,
}

pub async fn lock(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    lock: Lock,
) -> Result<Option<Tournament>> {
    let statement = match lock {
        Lock::Searches => sqlx::query!("select from tournaments where id = $1 for key share", id.0),
        Lock::Entries => {
            sqlx::query!("select from tournaments where id = $1 for no key update", id.0)
        }
        Lock::Progress => sqlx::query!("select from tournaments where id = $1 for update", id.0),
    };
    statement.execute(&mut **transaction).await?;
    // Apart from the lock, since one that has waited may return the row as it was before.
    find(transaction, id).await
}

/// The newest before `before`. Needs a planned transaction.
pub async fn list(
    connection: &mut Connection,
    statuses: &[Status],
    player: Option<&PlayerId>,
    before: Option<TournamentId>,
    limit: i64,
) -> Result<Vec<Tournament>> {
    let rows = sqlx::query_scalar!(
        r#"select to_jsonb(t) as "row!" from tournaments t
           where id < $1 and (cardinality($2::text[]) = 0 or status = any ($2))
             and ($3::text is null or id = any (array(
                 select tournament_id from entrants where player = (select key from players where id = $3)
             )))
           order by id desc limit $4"#,
        before.map_or(Uuid::max(), |id| id.0),
        column(statuses, <&str>::from) as _,
        player.map(PlayerId::as_str),
        limit,
    );
    rows.fetch_all(connection).await?.into_iter().map(TournamentRow::read).collect()
}

/// Those whose time has come, or in whose rounds a game has ended since they were last seen to.
pub async fn due(connection: &mut Connection) -> Result<Vec<TournamentId>> {
    let due = sqlx::query_scalar!(
        r#"select id as "id!" from tournaments where wake_at <= now()
           union
           select id from tournaments t where status = 'running' and format <> 'arena'
             and seen_seq < (select max(end_seq) from tournament_games where tournament_id = t.id)"#
    );
    Ok(due.fetch_all(connection).await?.into_iter().map(TournamentId).collect())
}

/// The number of the last ending or voiding among its games, or 0.
pub async fn last_end_seq(connection: &mut Connection, id: TournamentId) -> Result<i64> {
    let last = sqlx::query_scalar!(
        "select max(end_seq) from tournament_games where tournament_id = $1",
        id.0
    );
    Ok(last.fetch_one(connection).await?.unwrap_or(0))
}

/// Some of its games that have not ended.
pub async fn in_play(
    connection: &mut Connection,
    id: TournamentId,
    limit: i64,
) -> Result<Vec<GameId>> {
    let ids = sqlx::query_scalar!(
        "select game_id from tournament_games where tournament_id = $1 and end_seq is null order by end_seq limit $2",
        id.0,
        limit
    );
    Ok(ids.fetch_all(connection).await?.into_iter().map(GameId).collect())
}

/// What a delivery keeps of its event. The winners' ids are looked up when it is sent, so an erasure reaches them.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    tournament: TournamentRow,
    winners: Vec<i64>,
}

/// Stores an event for the entrants' streams, and for the webhooks that name it. A delivery's `game_id` is the tournament's id.
pub async fn announce(
    transaction: &mut Transaction<'_>,
    tournament: &Tournament,
    event: Event,
    winners: &[PlayerKey],
    at: Time,
) -> Result<()> {
    sqlx::query!(
        "insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
         select id, $1, $2, $3, $4, $4, $5 from webhooks where $3 = any (events) and disabled_at is null",
        time_ordered_id(at, rand::random()),
        tournament.id.0,
        <&str>::from(event),
        at,
        Json(Snapshot { tournament: TournamentRow::new(tournament), winners: column(winners, |key| key.0) }) as _,
    )
    .execute(&mut **transaction)
    .await?;
    events::insert(transaction, tournament, event).await
}

/// The tournament as a delivery has kept it, and those of its winners who have not been erased.
pub async fn load_as_of(
    connection: &mut Connection,
    snapshot: &str,
) -> Result<(Tournament, Vec<PlayerId>)> {
    let Snapshot { tournament, winners } =
        serde_json::from_str(snapshot).map_err(|_| Error::Corrupt("delivery"))?;
    let winners =
        entrants::identities(connection, &column(&winners, |key| PlayerKey(*key))).await?;
    Ok((tournament.into_tournament()?, winners.into_iter().filter_map(|it| it.id).collect()))
}
