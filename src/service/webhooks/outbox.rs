//! What the worker that sends deliveries needs.

use super::AddressFilter;
use crate::game::Event;
use crate::service::{Result, Service};
use crate::store::webhooks::outbox::{self, Attempt, Due};
use crate::store::{self};
use crate::view::WebhookEvent;
use std::collections::HashMap;
use std::time::Duration;
use uuid::Uuid;

/// Twice the time that a receiver has. After it, another instance may send the delivery again.
const LEASE: Duration = Duration::from_secs(20);
const HOUR: u32 = 3600;
/// Just under three days in all.
const RETRY_SECONDS: [u32; 11] =
    [5, 30, 300, 1800, HOUR, 2 * HOUR, 5 * HOUR, 9 * HOUR, 14 * HOUR, 20 * HOUR, 20 * HOUR];

impl Service {
    /// For each webhook and instance, so that a slow receiver holds up only its own deliveries.
    pub const SENDING_AT_ONCE: i32 = 16;

    pub fn webhook_addresses(&self) -> AddressFilter {
        self.settings.webhook_addresses.clone()
    }

    /// `sending` is how many deliveries of each webhook this instance already has under way.
    pub async fn claim_deliveries(&self, sending: &HashMap<Uuid, i32>) -> Result<Vec<Due>> {
        Ok(outbox::claim(&mut *self.store.acquire().await?, sending, Self::SENDING_AT_ONCE, LEASE)
            .await?)
    }

    pub async fn delivery_body(&self, due: &Due) -> Result<Vec<u8>> {
        let game =
            store::games::load_as_of(&mut *self.store.acquire().await?, due.game_id, &due.game)
                .await?;
        let game = if due.event == Event::Invited { game.before_anyone_joined() } else { game };
        let body = serde_json::to_vec(&WebhookEvent::new(due.event, due.created_at, &game));
        Ok(body.map_err(|_| store::Error::Corrupt("delivery"))?)
    }

    pub async fn record_attempt(&self, due: &Due, attempt: &Attempt) -> Result<()> {
        let seconds =
            usize::try_from(due.tries - 1).ok().and_then(|retries| RETRY_SECONDS.get(retries));
        // The jitter keeps a receiver that comes back from getting everything at once.
        let retry_in = attempt.error.as_ref().and(seconds).map(|seconds| {
            Duration::from_secs_f64(f64::from(*seconds) * rand::random_range(0.8..1.2))
        });
        Ok(outbox::record(&mut *self.store.acquire().await?, due, attempt, retry_in).await?)
    }
}
