//! Draining the outbox: claiming the deliveries that are due, sending them, and recording how it went.

use super::AddressFilter;
use super::sender::{RECEIVER_TIMEOUT, Sender};
use crate::game::Event;
use crate::service::Result;
use crate::service::supervisor::{FailureLog, catch_panic};
use crate::store::webhooks::outbox::{self, Due};
use crate::store::{self, Store};
use crate::view::{TournamentEvent, WebhookEvent};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinSet;
use uuid::Uuid;

const INTERVAL: Duration = Duration::from_millis(200);
/// For each webhook and instance, so that a slow receiver holds up only its own deliveries.
const MAX_IN_FLIGHT: i32 = 16;
/// After it, another instance may send the delivery again.
const LEASE: Duration = RECEIVER_TIMEOUT.saturating_mul(2);
const HOUR: u32 = 3600;
/// Just under three days in all.
const RETRY_SECONDS: [u32; 11] =
    [5, 30, 300, 1800, HOUR, 2 * HOUR, 5 * HOUR, 9 * HOUR, 14 * HOUR, 20 * HOUR, 20 * HOUR];

pub struct Outbox {
    store: Store,
    sender: Sender,
}

/// How many deliveries of each webhook this instance is sending.
type InFlight = HashMap<Uuid, i32>;

impl Outbox {
    pub fn new(store: &Store, addresses: &AddressFilter) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), sender: Sender::new(addresses.clone()) })
    }

    pub async fn run(self: Arc<Self>) {
        let mut log = FailureLog::new("webhooks");
        let mut in_flight = InFlight::new();
        let mut tasks = JoinSet::new();
        loop {
            for due in log.note(catch_panic(self.claim(&in_flight)).await).unwrap_or_default() {
                *in_flight.entry(due.webhook_id).or_default() += 1;
                let outbox = Arc::clone(&self);
                tasks.spawn(
                    async move { (due.webhook_id, catch_panic(outbox.deliver(&due)).await) },
                );
            }
            // A busy webhook may have more waiting, so look again as soon as a delivery ends.
            let is_busy = in_flight.values().any(|count| *count >= MAX_IN_FLIGHT / 2);
            let first = tokio::select! {
                () = tokio::time::sleep(INTERVAL) => None,
                Some(ended) = tasks.join_next(), if is_busy => Some(ended),
            };
            let ended = first.into_iter().chain(std::iter::from_fn(|| tasks.try_join_next()));
            for (webhook, outcome) in ended.flatten() {
                in_flight.entry(webhook).and_modify(|count| *count -= 1);
                log.note(outcome);
            }
            in_flight.retain(|_, count| *count > 0);
        }
    }

    async fn claim(&self, in_flight: &InFlight) -> Result<Vec<Due>> {
        let mut connection = self.store.acquire().await?;
        Ok(outbox::claim(&mut connection, in_flight, MAX_IN_FLIGHT, LEASE).await?)
    }

    async fn deliver(&self, due: &Due) -> Result<()> {
        let attempt = self.sender.attempt(due, self.body(due).await?).await;
        let delay = attempt.error.as_ref().and_then(|_| retry_delay(due));
        let retry_in = delay.map(|delay| delay.max(attempt.retry_after.unwrap_or_default()));
        let mut connection = self.store.acquire().await?;
        if outbox::note_health(&mut connection, due.webhook_id, &attempt).await? {
            tracing::warn!(webhook = %due.webhook_id, cause = attempt.error, "disabled a webhook");
        }
        Ok(outbox::record(&mut connection, due, &attempt, retry_in).await?)
    }

    async fn body(&self, due: &Due) -> Result<Vec<u8>> {
        let mut connection = self.store.acquire().await?;
        if due.event.is_of_tournament() {
            let (tournament, winners) =
                store::tournaments::load_as_of(&mut connection, &due.game).await?;
            let body = serde_json::to_vec(&TournamentEvent::new(
                due.event,
                due.created_at,
                &tournament,
                &winners,
            ));
            return Ok(body.map_err(|_| store::Error::Corrupt("delivery"))?);
        }
        let game = store::games::load_as_of(&mut connection, due.game_id, &due.game).await?;
        let game = if due.event == Event::Invited { game.before_anyone_joined() } else { game };
        let body = serde_json::to_vec(&WebhookEvent::new(due.event, due.created_at, &game));
        Ok(body.map_err(|_| store::Error::Corrupt("delivery"))?)
    }
}

/// `None` once the retries are used up.
fn retry_delay(due: &Due) -> Option<Duration> {
    let seconds = RETRY_SECONDS.get(usize::try_from(due.tries - 1).ok()?)?;
    // The jitter keeps a receiver that comes back from getting everything at once.
    Some(Duration::from_secs_f64(f64::from(*seconds) * rand::random_range(0.8..1.2)))
}
