//! Sending deliveries: claiming those that are due, and noting how it went.

use crate::game::{Event, GameId, Time};
use crate::store::columns::keyword;
use crate::store::{Connection, Result};
use serde_json::Value;
use std::collections::HashMap;
use std::time::Duration;
use uuid::Uuid;

/// A delivery that this instance is to send now.
pub struct Due {
    pub webhook_id: Uuid,
    pub id: Uuid,
    pub game_id: GameId,
    pub event: Event,
    pub created_at: Time,
    /// In all, and since it was last queued. Both count this one.
    pub attempts: i32,
    pub tries: i32,
    pub url: String,
    pub secret: Vec<u8>,
    /// For [`crate::store::games::load_as_of`].
    pub game: Value,
}

/// What came of sending one.
pub struct Attempt {
    pub status: Option<u16>,
    /// `None` if it was delivered.
    pub error: Option<String>,
}

/// Leases due deliveries: for each webhook, as many as bring its `sending` up to `at_once`.
pub async fn claim(
    connection: &mut Connection,
    sending: &HashMap<Uuid, i32>,
    at_once: i32,
    lease: Duration,
) -> Result<Vec<Due>> {
    let (busy, counts): (Vec<Uuid>, Vec<i32>) = sending.iter().unzip();
    let rows = sqlx::query!(
        r#"with due as materialized (
               select w.url, w.secret, d.*
               from webhooks w
               cross join lateral (
                   select webhook_id, id, game_id from deliveries
                   where webhook_id = w.id and next_attempt_at <= now()
                   order by next_attempt_at
                   limit $3::int - coalesce(($2::int[])[array_position($1::uuid[], w.id)], 0)
                   for no key update skip locked
               ) as d
           )
           update deliveries d
           set next_attempt_at = now() + $4 * interval '1 second', last_attempt_at = now(),
               attempts = attempts + 1, tries = tries + 1
           from due
           where (d.webhook_id, d.id, d.game_id) = (due.webhook_id, due.id, due.game_id)
           returning d.webhook_id, d.id, d.game_id, event, created_at, attempts, tries, game, url, secret"#,
        &busy,
        &counts,
        at_once,
        lease.as_secs_f64(),
    )
    .fetch_all(connection)
    .await?;
    rows.into_iter()
        .map(|row| {
            Ok(Due {
                webhook_id: row.webhook_id,
                id: row.id,
                game_id: GameId(row.game_id),
                event: keyword(&row.event)?,
                created_at: row.created_at,
                attempts: row.attempts,
                tries: row.tries,
                url: row.url,
                secret: row.secret,
                game: row.game,
            })
        })
        .collect()
}

/// Ends a lease, unless it has passed to another attempt or a redelivery.
pub async fn record(
    connection: &mut Connection,
    due: &Due,
    attempt: &Attempt,
    retry_in: Option<Duration>,
) -> Result<()> {
    sqlx::query!(
        "update deliveries
         set last_status = $5, last_error = $6, delivered_at = case when $6::text is null then now() end,
             next_attempt_at = now() + $7 * interval '1 second'
         where (webhook_id, id, game_id) = ($1, $2, $3) and (tries, attempts) = ($4, $8)",
        due.webhook_id,
        due.id,
        due.game_id.0,
        due.tries,
        attempt.status.map(u16::cast_signed),
        attempt.error,
        retry_in.map(|delay| delay.as_secs_f64()),
        due.attempts,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// How many deliveries wait to be sent or retried, counted up to `most` for each webhook.
pub async fn backlog(connection: &mut Connection, most: i64) -> Result<i64> {
    let waiting = sqlx::query_scalar!(
        r#"select count(*) as "waiting!" from webhooks w cross join lateral (
               select from deliveries where webhook_id = w.id and next_attempt_at is not null limit $1
           ) as waiting"#,
        most,
    );
    Ok(waiting.fetch_one(connection).await?)
}
