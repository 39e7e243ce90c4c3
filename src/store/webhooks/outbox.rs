//! Sending deliveries: claiming those that are due, and noting how it went.

use super::deliveries::message_id;
use crate::game::{Event, GameId, Time};
use crate::store::columns::{column, keyword};
use crate::store::{Connection, Result, Transaction};
use std::time::Duration;
use uuid::Uuid;

/// How long a claim on deliveries lasts. Each round renews it. Once it has run out, another instance may send them.
const LEASE: Duration = Duration::from_secs(10);

/// An enabled webhook, as sending needs it.
#[derive(Clone)]
pub struct Endpoint {
    pub id: Uuid,
    pub url: String,
    /// Its secret, and for a day after a rotation the one before it.
    pub secrets: Vec<Vec<u8>>,
}

/// A delivery that this instance is to send now.
pub struct Due {
    pub webhook_id: Uuid,
    pub id: Uuid,
    /// Its `webhook-id`.
    pub message_id: Uuid,
    pub game_id: GameId,
    pub event: Event,
    pub created_at: Time,
    /// A redelivery changes this.
    due_at: Time,
    /// How many attempts there have been in all. `tries` counts those since it was last queued.
    attempts: i32,
    pub tries: i32,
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
    pub took: Duration,
    /// `None` if it is not to be sent again.
    pub retry_in: Option<Duration>,
}

pub async fn has_due(connection: &mut Connection) -> Result<bool> {
    let found = sqlx::query_scalar!(
        r#"select exists (
               select from webhooks w
               where disabled_at is null and (select min(next_attempt_at) from deliveries where webhook_id = w.id and next_attempt_at is not null) <= now()
           ) as "found!""#
    );
    Ok(found.fetch_one(connection).await?)
}

/// The transaction of one round. Its commit does not wait for the disk, which it leaves to moves: if a
/// crash loses it, some deliveries are sent twice, and none is lost.
pub async fn begin_round(connection: &mut Connection) -> Result<Transaction<'_>> {
    let mut transaction = Transaction::begin(connection).await?;
    sqlx::query!("set local synchronous_commit = off").execute(&mut *transaction).await?;
    Ok(transaction)
}

/// Leases due deliveries that nobody is sending, until the instance has `at_once` for each webhook.
/// `in_flight` has the webhook and the id of each that it is still sending.
pub async fn claim(
    transaction: &mut Transaction<'_>,
    instance: Uuid,
    in_flight: &[(Uuid, Uuid)],
    at_once: i32,
) -> Result<(Vec<Endpoint>, Vec<Due>)> {
    // Instances take turns, so that the next statement sees every other's lease.
    let endpoints = sqlx::query!(
        "select id, url, secret, case when rotated_at > now() - interval '24 hours' then previous_secret end as previous_secret
         from webhooks, pg_advisory_xact_lock(hashtextextended('dotbox outbox', 'ledger'::regclass::oid::bigint)) where disabled_at is null"
    );
    let endpoints =
        endpoints.fetch_all(&mut **transaction).await?.into_iter().map(|row| Endpoint {
            id: row.id,
            url: row.url,
            secrets: [row.secret].into_iter().chain(row.previous_secret).collect(),
        });
    let endpoints: Vec<_> = endpoints.collect();
    let rows = sqlx::query_file!(
        "src/store/webhooks/claim.sql",
        instance,
        &column(&endpoints, |it| it.id),
        at_once,
        &column(in_flight, |(webhook_id, _)| *webhook_id),
        &column(in_flight, |(_, id)| *id),
        LEASE.as_secs_f64(),
    );
    let due = rows.fetch_all(&mut **transaction).await?.into_iter().map(|row| {
        let event = keyword(&row.event)?;
        Ok(Due {
            webhook_id: row.webhook_id,
            id: row.id,
            game_id: GameId(row.game_id),
            message_id: message_id(row.id, row.has_derived_id, event, row.game_id),
            event,
            created_at: row.created_at,
            due_at: row.due_at,
            attempts: row.attempts,
            tries: row.tries,
            kept: row.kept,
        })
    });
    Ok((endpoints, due.collect::<Result<_>>()?))
}

/// Counts each attempt, once however often this is repeated. A delivery that was queued again meanwhile stays due.
pub async fn record(connection: &mut Connection, sent: &[Sent]) -> Result<()> {
    sqlx::query_file!(
        "src/store/webhooks/record.sql",
        &column(sent, |it| it.due.webhook_id),
        &column(sent, |it| it.due.id),
        &column(sent, |it| it.due.game_id.0),
        &column(sent, |it| it.due.due_at),
        &column(sent, |it| it.due.attempts),
        column(sent, |it| it.attempt.status.map(u16::cast_signed)) as _,
        // Postgres refuses a NUL, and a round that cannot be recorded stops the outbox.
        column(sent, |it| it.attempt.error.as_ref().map(|error| error.replace('\0', ""))) as _,
        &column(sent, |it| it.took.as_secs_f64()),
        column(sent, |it| it.retry_in.map(|delay| delay.as_secs_f64())) as _,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Puts a delivery off for a minute, without counting an attempt.
pub async fn postpone(connection: &mut Connection, due: &Due) -> Result<()> {
    sqlx::query!(
        "update deliveries set next_attempt_at = now() + interval '1 minute'
         where (webhook_id, id, game_id) = ($1, $2, $3)",
        due.webhook_id,
        due.id,
        due.game_id.0,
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
