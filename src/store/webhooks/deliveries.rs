//! Deliveries as a log.

use crate::game::{Event, Time};
use crate::store::{Connection, Result};
use sha2::{Digest, Sha256};
use uuid::Uuid;

pub struct Delivery {
    pub id: Uuid,
    pub has_derived_id: bool,
    pub game_id: Uuid,
    pub event: String,
    pub created_at: Time,
    pub next_attempt_at: Option<Time>,
    pub last_attempt_at: Option<Time>,
    pub delivered_at: Option<Time>,
    pub attempts: i32,
    pub last_status: Option<i16>,
    pub last_error: Option<String>,
}

/// The `webhook-id` of the delivery `id`, which is about the game or tournament `subject`. That of an ending
/// is made from what ended, so that a restored backup which ends it again cannot have it paid twice.
pub fn message_id(id: Uuid, has_derived_id: bool, event: Event, subject: Uuid) -> Uuid {
    if !(has_derived_id && event.is_ending()) {
        return id;
    }
    let hash = Sha256::digest(format!("{} {subject}", <&str>::from(event)));
    uuid::Builder::from_custom_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
}

/// A webhook's deliveries from `newest` back.
pub async fn list(
    connection: &mut Connection,
    webhook_id: Uuid,
    newest: Uuid,
    limit: i64,
) -> Result<Vec<Delivery>> {
    let deliveries = sqlx::query_as!(
        Delivery,
        "select id, has_derived_id, game_id, event, created_at, next_attempt_at, last_attempt_at, delivered_at,
                attempts, last_status, last_error
         from deliveries where webhook_id = $1 and id <= $2 order by id desc limit $3",
        webhook_id,
        newest,
        limit,
    );
    Ok(deliveries.fetch_all(connection).await?)
}

/// Makes a delivery due now, with all its retries again. False if there is no such delivery.
pub async fn requeue(connection: &mut Connection, webhook_id: Uuid, id: Uuid) -> Result<bool> {
    let requeued = sqlx::query!(
        "update deliveries set next_attempt_at = now(), delivered_at = null, tries = 0
         where webhook_id = $1 and id = $2",
        webhook_id,
        id,
    );
    Ok(requeued.execute(connection).await?.rows_affected() > 0)
}

/// Deletes up to `limit` deliveries of over a week ago, and returns how many. One that still waits
/// for an enabled webhook is kept: the service may have been down all that time.
pub async fn delete_expired(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query_file!("src/store/webhooks/expire.sql", limit);
    Ok(deleted.execute(connection).await?.rows_affected())
}
