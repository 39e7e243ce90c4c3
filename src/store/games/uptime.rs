//! The record of when moves could last be stored, and of the outages in which they could not.

use crate::game::{GameId, Time, Uptime};
use crate::store::{Connection, Result};
use sqlx::Executor;
use uuid::Uuid;

/// Fails if a join or a game's last move could not be stored now because a table or the ledger is locked.
pub async fn check_ending_locks(connection: &mut Connection) -> Result<()> {
    connection.execute(include_str!("ending_locks.sql")).await?;
    Ok(())
}

/// What a heartbeat finds.
#[derive(Clone, Copy)]
pub struct Beat {
    /// The length of the outage that this heartbeat has ended, if there was one and any game is in play.
    pub outage_seconds: Option<f64>,
    /// When its statement began.
    pub now: Time,
    /// No outage has ended after this.
    pub last_outage: Option<Time>,
    pub has_due_games: bool,
    pub has_games_to_credit: bool,
}

/// Records that moves can be stored now, in a commit as durable as theirs.
pub async fn record_alive(connection: &mut Connection, record_outages: bool) -> Result<Beat> {
    let beat = sqlx::query_file_as!(
        Beat,
        "src/store/games/heartbeat.sql",
        record_outages,
        Uptime::LONGEST_GAP.as_seconds_f64(),
        Uptime::GRACE.as_seconds_f64(),
        Uuid::max(),
    );
    Ok(beat.fetch_one(connection).await?)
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
