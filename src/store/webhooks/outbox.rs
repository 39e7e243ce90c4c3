//! Sending deliveries: claiming those that are due, and noting how it went.

use crate::game::{Event, GameId, Time};
use crate::store::columns::{column, keyword};
use crate::store::{Connection, Result};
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
    /// The webhook's secret, and for a day after a rotation the one before it.
    pub secrets: Vec<Vec<u8>>,
    /// The JSON that it keeps of its game or its tournament.
    pub kept: String,
}

/// What came of sending one.
pub struct Attempt {
    pub status: Option<u16>,
    /// `None` if it was delivered.
    pub error: Option<String>,
    /// How long the receiver asked us to wait.
    pub retry_after: Option<Duration>,
}

pub struct Sent {
    pub due: Due,
    pub attempt: Attempt,
    /// `None` if it is not to be sent again.
    pub retry_in: Option<Duration>,
}

/// Leases due deliveries: for each webhook as many as it has `room` for, or else `usual_room`.
pub async fn claim(
    connection: &mut Connection,
    room: &HashMap<Uuid, i32>,
    usual_room: i32,
    lease: Duration,
) -> Result<Vec<Due>> {
    let (busy, counts): (Vec<Uuid>, Vec<i32>) = room.iter().unzip();
    let rows = sqlx::query!(
        r#"with due as materialized (
               select w.url, w.secret, d.*,
                      case when w.rotated_at > now() - interval '24 hours' then w.previous_secret end as previous_secret
               from webhooks w
               cross join lateral (
                   select ctid as address from deliveries
                   where webhook_id = w.id and next_attempt_at <= now()
                   order by next_attempt_at
                   limit coalesce(($2::int[])[array_position($1::uuid[], w.id)], $3)
                   for no key update skip locked
               ) as d
               where w.disabled_at is null
           )
           update deliveries d
           set next_attempt_at = now() + $4 * interval '1 second', last_attempt_at = now(),
               attempts = attempts + 1, tries = tries + 1
           from due
           where d.ctid = due.address
           returning d.webhook_id, d.id, d.game_id, event, created_at, attempts, tries, url, secret, previous_secret,
                     game::text as "kept!""#,
        &busy,
        &counts,
        usual_room,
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
                secrets: [row.secret].into_iter().chain(row.previous_secret).collect(),
                kept: row.kept,
            })
        })
        .collect()
}

/// Ends leases, unless they have passed to another attempt or a redelivery.
pub async fn record(connection: &mut Connection, sent: &[Sent]) -> Result<()> {
    sqlx::query!(
        "with ended as materialized (
             select s.*, (select ctid from deliveries d where (d.webhook_id, d.id, d.game_id) = (s.webhook_id, s.id, s.game_id)) as address
             from unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::int[], $5::int[], $6::smallint[], $7::text[], $8::float8[])
                 as s (webhook_id, id, game_id, tries, attempts, status, error, retry_in)
         )
         update deliveries d
         set last_status = status, last_error = error, delivered_at = case when error is null then now() end,
             next_attempt_at = now() + retry_in * interval '1 second'
         from ended where d.ctid = address and (d.tries, d.attempts) = (ended.tries, ended.attempts)",
        &column(sent, |it| it.due.webhook_id),
        &column(sent, |it| it.due.id),
        &column(sent, |it| it.due.game_id.0),
        &column(sent, |it| it.due.tries),
        &column(sent, |it| it.due.attempts),
        column(sent, |it| it.attempt.status.map(u16::cast_signed)) as _,
        column(sent, |it| it.attempt.error.as_deref()) as _,
        column(sent, |it| it.retry_in.map(|delay| delay.as_secs_f64())) as _,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Keeps count of a webhook's run of failures. Returns true if this attempt has disabled it.
pub async fn note_health(
    connection: &mut Connection,
    webhook_id: Uuid,
    attempt: &Attempt,
) -> Result<bool> {
    if attempt.error.is_none() {
        sqlx::query!(
            "update webhooks set failing_since = null where id = $1 and failing_since is not null",
            webhook_id
        )
        .execute(connection)
        .await?;
        return Ok(false);
    }
    // A failure long after the last one begins a new run: nothing was tried in between.
    let disabled = sqlx::query_scalar!(
        r#"update webhooks set
               last_failed_at = now(),
               failing_since = case when last_failed_at > now() - interval '5 days'
                                    then coalesce(failing_since, now()) else now() end,
               disabled_at = case when auto_disable and ($2 or last_failed_at > now() - interval '5 days'
                                                           and failing_since <= now() - interval '5 days')
                                  then now() end
           where id = $1 and disabled_at is null
           returning disabled_at is not null as "disabled!""#,
        webhook_id,
        attempt.status == Some(410),
    );
    Ok(disabled.fetch_optional(connection).await? == Some(true))
}

/// How many deliveries wait to be sent or retried, counted up to `most` for each webhook.
pub async fn backlog(connection: &mut Connection, most: i64) -> Result<i64> {
    let waiting = sqlx::query_scalar!(
        r#"select count(*) as "waiting!" from webhooks w cross join lateral (
               select from deliveries where webhook_id = w.id and next_attempt_at is not null limit $1
           ) as waiting
           where w.disabled_at is null"#,
        most,
    );
    Ok(waiting.fetch_one(connection).await?)
}
