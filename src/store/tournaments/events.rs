//! The events of tournaments, as their players' streams read them.

use super::row::TournamentRow;
use crate::game::{Event, Time};
use crate::store::columns::{column, keyword};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};
use crate::tournament::Tournament;
use sqlx::types::Json;

pub struct Happening {
    /// It grows with each of a tournament's events.
    pub id: i64,
    pub event: Event,
    pub tournament: Tournament,
}

pub(super) async fn insert(
    transaction: &mut Transaction<'_>,
    tournament: &Tournament,
    event: Event,
) -> Result<()> {
    sqlx::query!(
        "insert into tournament_events (at, tournament_id, event, tournament) values (clock_timestamp(), $1, $2, $3)",
        tournament.id.0,
        <&str>::from(event),
        Json(TournamentRow::new(tournament)) as _,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// The events that may have been committed after `since`, in order, each with those of `players` who had entered by then.
pub async fn of_players(
    connection: &mut Connection,
    players: &[PlayerKey],
    since: Time,
) -> Result<Vec<(Happening, Vec<PlayerKey>)>> {
    // An event is dated before its commit, which may first have a large round to store.
    let rows = sqlx::query!(
        r#"select id, event, tournament, entered.players as "players!"
           from tournament_events e cross join lateral (
               select array_agg(player) as players from entrants
               where tournament_id = e.tournament_id and player = any ($1) and entered_at <= e.at
           ) as entered
           where at > $2::timestamptz - interval '1 minute' and entered.players is not null"#,
        &column(players, |key| key.0),
        since,
    );
    let mut rows = rows.fetch_all(connection).await?;
    rows.sort_by_key(|row| row.id);
    rows.into_iter()
        .map(|row| {
            let (event, tournament) = (keyword(&row.event)?, TournamentRow::read(row.tournament)?);
            Ok((
                Happening { id: row.id, event, tournament },
                column(&row.players, |key| PlayerKey(*key)),
            ))
        })
        .collect()
}

/// Deletes up to `limit` that every stream has long had, and returns how many.
pub async fn delete_old(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query!(
        "delete from tournament_events where id = any (array(
             select id from tournament_events where at < now() - interval '1 hour' limit $1 for update skip locked
         ))",
        limit,
    );
    Ok(deleted.execute(connection).await?.rows_affected())
}
