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
}

/// Stores a webhook, unless there are `most` already.
pub async fn insert(
    transaction: &mut Transaction<'_>,
    webhook: &Webhook,
    most: i64,
) -> Result<bool> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('dotbox webhooks', 0))")
        .execute(&mut **transaction)
        .await?;
    let inserted = sqlx::query!(
        "insert into webhooks select $1, $2, $3, $4, $5 where (select count(*) from webhooks) < $6",
        webhook.id,
        webhook.created_at,
        webhook.url,
        webhook.secret,
        column(&webhook.events, |event| <&str>::from(event)) as _,
        most,
    )
    .execute(&mut **transaction)
    .await?;
    Ok(inserted.rows_affected() == 1)
}

/// Newest first. There are only ever a few.
pub async fn all(connection: &mut Connection) -> Result<Vec<Webhook>> {
    let rows =
        sqlx::query!("select * from webhooks order by id desc").fetch_all(connection).await?;
    rows.into_iter()
        .map(|row| {
            let events = row.events.iter().map(|event| keyword(event)).collect::<Result<_>>()?;
            Ok(Webhook {
                id: row.id,
                created_at: row.created_at,
                url: row.url,
                secret: row.secret,
                events,
            })
        })
        .collect()
}

/// Its deliveries are never sent again, and expire with the others.
pub async fn delete(connection: &mut Connection, id: Uuid) -> Result<()> {
    sqlx::query!("delete from webhooks where id = $1", id).execute(connection).await?;
    Ok(())
}
