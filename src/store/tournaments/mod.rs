//! Tournaments, their entrants and their pairings.
//!
//! Whoever changes a tournament locks its row first, and players after it. An ending never locks it.

pub mod arena;
pub mod entrants;
pub mod events;
pub mod pairings;
pub mod results;
mod row;
pub mod tasks;

use crate::game::{GameId, PlayerId, Time, TournamentId};
use crate::store::columns::column;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};
use crate::tournament::{Status, Tournament};
use row::TournamentRow;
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
        "update tournaments set
             (name, rounds, box_rows, box_cols, move_seconds, initial_seconds, increment_seconds, first_move_seconds, rated, entry,
              max_players, starts_at, check_in_seconds, ends_at, round_pause_seconds, max_games_per_pair, metadata,
              status, round, players, version, wake_at, seen_seq, started_at, ended_at, revision, ranks_digest) =
             (select name, rounds, box_rows, box_cols, move_seconds, initial_seconds, increment_seconds, first_move_seconds, rated, entry,
                     max_players, starts_at, check_in_seconds, ends_at, round_pause_seconds, max_games_per_pair, metadata,
                     status, round, players, version, wake_at, seen_seq, started_at, ended_at, revision, ranks_digest
              from jsonb_populate_record(null::tournaments, $2))
         where id = $1",
        tournament.id.0,
        Json(TournamentRow::new(tournament)) as _,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// Stores which endings have been acted on. That is no new version, since no reader sees it.
pub async fn note_seen(transaction: &mut Transaction<'_>, tournament: &Tournament) -> Result<()> {
    sqlx::query!(
        "update tournaments set seen_seq = $2 where id = $1",
        tournament.id.0,
        tournament.seen_seq
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// Stores the winners, and returns the ids of those who have not been erased.
pub async fn set_winners(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    winners: &[PlayerKey],
) -> Result<Vec<PlayerId>> {
    sqlx::query!(
        "update tournaments set winner_keys = $2 where id = $1",
        id.0,
        &column(winners, |key| key.0)
    )
    .execute(&mut **transaction)
    .await?;
    Ok(entrants::identities(transaction, winners)
        .await?
        .into_iter()
        .filter_map(|it| it.id)
        .collect())
}

pub struct Read {
    pub tournament: Tournament,
    /// The number of the last ending or voiding among its games, or 0.
    pub last_end_seq: i64,
    pub now: Time,
}

pub async fn read(connection: &mut Connection, id: TournamentId) -> Result<Option<Read>> {
    let row = sqlx::query!(
        r#"select to_jsonb(t) as "row!", clock_timestamp() as "now!",
                  array(select (select id from players where key = winner) from unnest(winner_keys) as winner) as "winners!: Vec<Option<String>>",
                  (select max(end_seq) from tournament_games where tournament_id = $1) as last_end_seq
           from tournaments t where id = $1"#,
        id.0
    );
    let Some(row) = row.fetch_optional(connection).await? else { return Ok(None) };
    let tournament = TournamentRow::read(row.row, row.winners)?;
    Ok(Some(Read { tournament, last_end_seq: row.last_end_seq.unwrap_or(0), now: row.now }))
}

pub async fn find(connection: &mut Connection, id: TournamentId) -> Result<Option<Tournament>> {
    Ok(read(connection, id).await?.map(|it| it.tournament))
}

/// What a tournament is locked for.
#[derive(Clone, Copy)]
pub enum Lock {
    Entries,
    /// Starting it, pairing a round, or ending it. This holds off everything, an arena's searches too.
    Progress,
}

/// Locks a tournament, and returns it with the database's time.
pub async fn lock(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    lock: Lock,
) -> Result<Option<(Tournament, Time)>> {
    let statement = match lock {
        Lock::Entries => {
            sqlx::query!("select from tournaments where id = $1 for no key update", id.0)
        }
        Lock::Progress => sqlx::query!("select from tournaments where id = $1 for update", id.0),
    };
    statement.execute(&mut **transaction).await?;
    // It is read by a second statement, since one that has waited for the lock may see data from before the wait.
    Ok(read(transaction, id).await?.map(|it| (it.tournament, it.now)))
}

/// The newest tournaments whose ids are below `before`. It needs `Store::begin_planned`.
pub async fn list(
    connection: &mut Connection,
    statuses: &[Status],
    player: Option<&PlayerId>,
    before: Option<TournamentId>,
    limit: i64,
) -> Result<Vec<Tournament>> {
    let rows = sqlx::query!(
        r#"select to_jsonb(t) as "row!",
                  array(select (select id from players where key = winner) from unnest(winner_keys) as winner) as "winners!: Vec<Option<String>>"
           from tournaments t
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
    rows.fetch_all(connection)
        .await?
        .into_iter()
        .map(|it| TournamentRow::read(it.row, it.winners))
        .collect()
}

/// The tournaments that need a step: `wake_at` has passed, a task waits, or a round's game has ended since the last
/// step.
pub async fn due(connection: &mut Connection) -> Result<Vec<TournamentId>> {
    let due = sqlx::query_scalar!(
        r#"select id as "id!" from tournaments where wake_at <= now()
           union
           (select distinct tournament_id from tournament_tasks order by 1 limit 50)
           union
           select id from tournaments t where status = 'running' and format <> 'arena'
             and seen_seq < (select max(end_seq) from tournament_games where tournament_id = t.id)"#
    );
    Ok(due.fetch_all(connection).await?.into_iter().map(TournamentId).collect())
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
