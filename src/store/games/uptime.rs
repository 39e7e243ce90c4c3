//! The record of when moves could last be stored, and of the outages in which they could not.

use crate::game::{GameId, Time, Uptime};
use crate::store::{Connection, Result};
use sqlx::Executor;
use uuid::Uuid;

/// Fails if a join or a game's last move could not be stored now because a table or the ledger is locked.
pub async fn check_ending_locks(connection: &mut Connection) -> Result<()> {
    let take_and_release = "
        begin;
        lock table players, seats, searches, lobby, late_changes, matchmade_aborts, rematch_offers, ledger, game_totals, opening_totals,
                   player_totals, pair_totals, bot_totals, active_totals, standings, ratings, leaderboard_entries,
                   leaderboard_counts, tournament_games, entrants, arena_meetings, arena_point_counts, arena_game_counts
            in row exclusive mode;
        select from ledger for share;
        rollback";
    connection.execute(take_and_release).await?;
    Ok(())
}

/// Records that moves can be stored now, in a commit as durable as theirs, unless another instance
/// has just found the disk full. With `record_outages`, a long gap since the last such record becomes
/// an outage, whose length in seconds is returned. The row's lock lets only one instance see the gap.
pub async fn record_alive(
    connection: &mut Connection,
    record_outages: bool,
) -> Result<Option<f64>> {
    let outage = sqlx::query_scalar!(
        r#"with previous as materialized (
               select alive_at from uptime
               where (full_at > now() - $2 * interval '1 second') is not true for update
           ),
           beat as (
               update uptime set alive_at = clock_timestamp() from previous
               returning previous.alive_at as began_at, uptime.alive_at as ended_at,
                         extract(epoch from uptime.alive_at - previous.alive_at)::float8 as seconds
           ),
           recorded as (
               insert into outages (ended_at, began_at, credit_ms, sweep_from)
               select ended_at, began_at, ceil((seconds + $3) * 1000), $4 from beat where $1 and seconds > $2
           )
           select seconds as "seconds!" from beat where $1 and seconds > $2"#,
        record_outages,
        Uptime::LONGEST_GAP.as_seconds_f64(),
        Uptime::GRACE.as_seconds_f64(),
        Uuid::max(),
    );
    Ok(outage.fetch_optional(connection).await?)
}

/// Fails if the disk has no megabyte to spare. It stores nothing.
pub async fn check_room(connection: &mut Connection) -> Result<()> {
    let fill = "begin; create temporary table room as select generate_series(1, 30000); rollback";
    connection.execute(fill).await?;
    Ok(())
}

/// Keeps instances that have not met the full disk yet from recording that moves can be stored.
pub async fn record_disk_full(connection: &mut Connection) -> Result<()> {
    sqlx::query!("update uptime set full_at = clock_timestamp()").execute(connection).await?;
    Ok(())
}

/// The database's time, and when its latest outage ended.
#[derive(Clone, Copy)]
pub struct ClockReading {
    pub now: Time,
    pub last_outage: Option<Time>,
}

pub async fn read_clock(connection: &mut Connection) -> Result<ClockReading> {
    let reading = sqlx::query_as!(
        ClockReading,
        r#"select clock_timestamp() as "now!", max(ended_at) as last_outage from outages"#
    );
    Ok(reading.fetch_one(connection).await?)
}

/// A part of the sweep over the games in play, newest first, that follows an outage.
pub struct Sweep {
    outage: Time,
    pub games: Vec<GameId>,
}

/// The next games of the latest outage's sweep, unless it is done. It covers earlier outages too.
pub async fn next_sweep(connection: &mut Connection, limit: i64) -> Result<Option<Sweep>> {
    // A range of one status keeps the planner to `games_unfinished`, and off the ended games.
    let row = sqlx::query!(
        r#"select ended_at, array(
               select g.id from unnest('{active,waiting}'::text[]) as wanted
               cross join lateral (
                   select id from games
                   where status <> 'finished' and status >= wanted and (status, id) < (wanted, sweep_from)
                   order by status desc, id desc limit $1
               ) as g
               order by g.id desc limit $1
           ) as "games!"
           from outages where ended_at = (select max(ended_at) from outages) and sweep_from is not null"#,
        limit,
    );
    let row = row.fetch_optional(connection).await?;
    Ok(row.map(|row| Sweep {
        outage: row.ended_at,
        games: row.games.into_iter().map(GameId).collect(),
    }))
}

/// Notes that these games have been credited. With none, the sweep is done.
pub async fn finish_sweep(connection: &mut Connection, sweep: &Sweep) -> Result<()> {
    sqlx::query!(
        "update outages set sweep_from = $2 where ended_at = $1 and (sweep_from > $2 or $2 is null)",
        sweep.outage,
        sweep.games.last().map(|id| id.0),
    )
    .execute(connection)
    .await?;
    Ok(())
}
