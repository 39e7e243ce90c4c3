//! The events of tournaments, for webhooks and for their players' streams.

use super::entrants;
use super::row::TournamentRow;
use crate::game::{Event, Time, time_ordered_id};
use crate::store::columns::{column, keyword};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Error, Result, Transaction};
use crate::tournament::Tournament;
use serde::Deserialize;
use sqlx::types::Json;

pub struct Happening {
    /// It grows with each of a tournament's events.
    pub id: i64,
    pub event: Event,
    pub tournament: Tournament,
}

/// What is kept of an event. The winners' ids are looked up when it is sent, so an erasure reaches them.
#[derive(Deserialize)]
struct Snapshot {
    tournament: TournamentRow,
    winners: Vec<i64>,
}

/// Stores an event for the entrants' streams, and for the webhooks that name it. A delivery's `game_id` is the
/// tournament's id.
pub async fn announce(
    transaction: &mut Transaction<'_>,
    tournament: &Tournament,
    event: Event,
    at: Time,
) -> Result<()> {
    sqlx::query!(
        "with stored as (
             insert into tournament_events (at, tournament_id, event, tournament)
             select clock_timestamp(), id, $3, jsonb_build_object('tournament', $5::jsonb, 'winners', coalesce(winner_keys, '{}'))
             from tournaments where id = $2
             returning tournament as snapshot
         )
         insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
         select id, $1, $2, $3, $4, $4, snapshot from webhooks, stored where $3 = any (events) and disabled_at is null",
        time_ordered_id(at, rand::random()),
        tournament.id.0,
        <&str>::from(event),
        at,
        Json(TournamentRow::new(tournament)) as _,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// The tournament as an event has kept it, with those of its winners who have not been erased.
pub async fn load_as_of(connection: &mut Connection, snapshot: &str) -> Result<Tournament> {
    let Snapshot { tournament, winners } =
        serde_json::from_str(snapshot).map_err(|_| Error::Corrupt("event"))?;
    let mut tournament = tournament.into_tournament()?;
    if !winners.is_empty() {
        let winners =
            entrants::identities(connection, &column(&winners, |key| PlayerKey(*key))).await?;
        tournament.winners = Some(winners.into_iter().filter_map(|it| it.id).collect());
    }
    Ok(tournament)
}

/// The events that may have been committed after `since`, in order, each with those of `players` who had entered by
/// then.
pub async fn of_players(
    connection: &mut Connection,
    players: &[PlayerKey],
    since: Time,
) -> Result<Vec<(Happening, Vec<PlayerKey>)>> {
    // An event is dated before its commit, which may first have a large round to store.
    let rows = sqlx::query!(
        r#"select id, event, tournament::text as "snapshot!", entered.players as "players!"
           from tournament_events e cross join lateral (
               select array_agg(player) as players from entrants
               where tournament_id = e.tournament_id and player = any ($1) and entered_at <= e.at
           ) as entered
           where at > $2::timestamptz - interval '1 minute' and entered.players is not null"#,
        &column(players, |key| key.0),
        since,
    );
    let mut rows = rows.fetch_all(&mut *connection).await?;
    rows.sort_by_key(|row| row.id);
    let mut happenings = Vec::new();
    for row in rows {
        let (event, tournament) =
            (keyword(&row.event)?, load_as_of(connection, &row.snapshot).await?);
        happenings.push((
            Happening { id: row.id, event, tournament },
            column(&row.players, |key| PlayerKey(*key)),
        ));
    }
    Ok(happenings)
}

/// Deletes up to `limit` events that are over an hour old, and returns how many.
pub async fn delete_old(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query!(
        "delete from tournament_events where id = any (array(
             select id from tournament_events where at < now() - interval '1 hour' limit $1 for update skip locked
         ))",
        limit,
    );
    Ok(deleted.execute(connection).await?.rows_affected())
}
