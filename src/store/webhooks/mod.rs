//! The `webhooks` table.

pub mod deliveries;
pub mod outbox;

use super::columns::{column, keyword};
use super::{Connection, Result, Transaction};
use crate::game::{Event, Time};
use uuid::Uuid;

pub struct Webhook {
    pub id: Uuid,
    pub created_at: Time,
    pub url: String,
    pub secret: Vec<u8>,
    pub events: Vec<Event>,
    pub auto_disable: bool,
    pub disabled_at: Option<Time>,
}

/// Stores a webhook, unless there are `most` already.
pub async fn insert(
    transaction: &mut Transaction<'_>,
    webhook: &Webhook,
    most: i64,
) -> Result<bool> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('dotbox webhooks', 'ledger'::regclass::oid::bigint))")
        .execute(&mut **transaction)
        .await?;
    let inserted = sqlx::query!(
        "insert into webhooks (id, created_at, url, secret, events, auto_disable)
         select $1, $2, $3, $4, $5, $6 where (select count(*) from webhooks) < $7",
        webhook.id,
        webhook.created_at,
        webhook.url,
        webhook.secret,
        column(&webhook.events, |event| <&str>::from(event)) as _,
        webhook.auto_disable,
        most,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(inserted.rows_affected() == 1)
}

/// Newest first. There are only ever a few.
pub async fn all(connection: &mut Connection) -> Result<Vec<Webhook>> {
    let rows =
        sqlx::query!("select id, created_at, url, secret, events, auto_disable, disabled_at from webhooks order by id desc").fetch_all(connection).await?;
    rows.into_iter()
        .map(|row| {
            let events = row.events.iter().map(|event| keyword(event)).collect::<Result<_>>()?;
            Ok(Webhook {
                id: row.id,
                created_at: row.created_at,
                url: row.url,
                secret: row.secret,
                events,
                auto_disable: row.auto_disable,
                disabled_at: row.disabled_at,
            })
        })
        .collect()
}

/// Changes whichever settings are given, and returns whether any differed. Enabling a webhook forgets its failures.
pub async fn update(
    connection: &mut Connection,
    id: Uuid,
    enabled: Option<bool>,
    auto_disable: Option<bool>,
) -> Result<bool> {
    let updated = sqlx::query!(
        "update webhooks set
             auto_disable = coalesce($3, auto_disable),
             disabled_at = case when $2 then null when not $2 then coalesce(disabled_at, now()) else disabled_at end,
             failing_since = case when $2 and disabled_at is not null then null else failing_since end
         where id = $1 and (auto_disable <> $3 or (disabled_at is null) <> $2)",
        id,
        enabled,
        auto_disable,
    );
    Ok(updated.execute(connection).await?.rows_affected() == 1)
}

/// Returns false if there is no such webhook.
pub async fn rotate_secret(connection: &mut Connection, id: Uuid, secret: &[u8]) -> Result<bool> {
    let rotated = sqlx::query!(
        "update webhooks set previous_secret = secret, secret = $2, rotated_at = now() where id = $1",
        id,
        secret,
    );
    Ok(rotated.execute(connection).await?.rows_affected() == 1)
}

/// Deletes a webhook, and returns whether it existed. Its deliveries are not sent, and expire with the others.
pub async fn delete(connection: &mut Connection, id: Uuid) -> Result<bool> {
    let deleted =
        sqlx::query!("delete from webhooks where id = $1", id).execute(connection).await?;
    Ok(deleted.rows_affected() == 1)
}
