//! Draining the outbox. Each round records how the last deliveries went, leases the next ones and loads
//! their games, in one statement each.

use super::AddressFilter;
use super::body::body_of;
use super::sender::Sender;
use crate::service::Result;
use crate::service::jobs::Next;
use crate::store::games::StoredGames;
use crate::store::webhooks::outbox::{self, Due, Endpoint, Sent};
use crate::store::{self, Connection, DedicatedConnection, Store};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::task::{self, JoinSet};
use tokio::time::{Instant, sleep, timeout};
use uuid::Uuid;

/// The limit is for each webhook on each instance, so that a slow receiver holds up only its own deliveries.
const REQUESTS_AT_ONCE: i32 = 16;
const HOUR: u32 = 3600;
/// The delay before each retry. They add up to just under three days.
const RETRY_SECONDS: [u32; 11] =
    [5, 30, 300, 1800, HOUR, 2 * HOUR, 5 * HOUR, 9 * HOUR, 14 * HOUR, 20 * HOUR, 20 * HOUR];

pub struct Outbox(Mutex<(DedicatedConnection, Sending)>);

#[derive(Default)]
struct Sending {
    /// Names this process in its leases.
    instance: Uuid,
    addresses: AddressFilter,
    /// Made for the first delivery, as it loads the system's certificates.
    sender: Option<Sender>,
    tasks: JoinSet<Sent>,
    /// The webhook and the delivery of each task.
    in_flight: HashMap<task::Id, (Uuid, Uuid)>,
    /// Attempts that are not yet recorded. Nothing more is claimed until they are.
    ended: Vec<Sent>,
}

impl Outbox {
    /// The longest that a new delivery of this instance waits for a round.
    pub const INTERVAL: Duration = Duration::from_millis(200);

    pub fn new(store: &Store, addresses: &AddressFilter) -> Self {
        let (instance, addresses) = (Uuid::from_u128(rand::random()), addresses.clone());
        let sending = Sending { instance, addresses, ..Sending::default() };
        Self(Mutex::new((store.dedicated_connection(), sending)))
    }

    pub async fn send(self: Arc<Self>) -> Result<Next> {
        self.round(REQUESTS_AT_ONCE).await.map(Next::at_once_if)
    }

    /// Waits for the requests that are in flight and records them, so that none is sent twice.
    pub async fn finish(self: Arc<Self>) -> Result<Next> {
        while self.round(0).await.unwrap_or(true) {
            sleep(Self::INTERVAL).await;
        }
        Ok(Next::Never)
    }

    /// Brings each webhook up to `at_once` requests. Returns whether any are in flight.
    async fn round(&self, at_once: i32) -> Result<bool> {
        let (dedicated, sending) = &mut *self.0.lock().await;
        sending.collect_ended().await;
        let is_idle = sending.ended.is_empty() && sending.in_flight.is_empty();
        if is_idle && (at_once == 0 || !dedicated.run(outbox::has_due).await?) {
            return Ok(false);
        }
        let sender = sending.sender.take().map_or_else(|| Sender::new(&sending.addresses), Ok)?;
        sending.sender = Some(sender.clone());
        dedicated
            .run(async |connection| sending.record_and_claim(connection, &sender, at_once).await)
            .await?;
        Ok(!sending.in_flight.is_empty())
    }
}

impl Sending {
    /// Waits a short while for a request to end, and takes all that have.
    async fn collect_ended(&mut self) {
        let mut next =
            timeout(Outbox::INTERVAL, self.tasks.join_next_with_id()).await.ok().flatten();
        while let Some(task) = next {
            self.in_flight.remove(&task.as_ref().map_or_else(task::JoinError::id, |(id, _)| *id));
            self.ended.extend(task.map(|(_, sent)| sent));
            next = self.tasks.try_join_next_with_id();
        }
    }

    async fn record_and_claim(
        &mut self,
        connection: &mut Connection,
        sender: &Sender,
        at_once: i32,
    ) -> store::Result<()> {
        let mut transaction = outbox::begin_round(connection).await?;
        if !self.ended.is_empty() {
            note_health(&mut transaction, &mut self.ended).await?;
            outbox::record(&mut transaction, &self.ended).await?;
        }
        let in_flight = Vec::from_iter(self.in_flight.values().copied());
        let (endpoints, claimed) =
            outbox::claim(&mut transaction, self.instance, &in_flight, at_once).await?;
        transaction.commit().await?;
        self.ended.clear();

        let of_games = claimed.iter().filter(|it| !it.event.is_of_tournament());
        let games = StoredGames::load(connection, of_games.map(|it| it.game_id).collect()).await?;
        for due in claimed {
            let Some(endpoint) = endpoints.iter().find(|it| it.id == due.webhook_id) else {
                continue;
            };
            match body_of(connection, &due, &games).await {
                Ok(body) => {
                    let ids = (due.webhook_id, due.id);
                    let delivery = deliver(sender.clone(), endpoint.clone(), due, body);
                    self.in_flight.insert(self.tasks.spawn(delivery).id(), ids);
                }
                // This is not the receiver's fault, so it does not count as an attempt.
                Err(error) => {
                    tracing::error!(delivery = %due.id, %error, "cannot read an event; will try again");
                    outbox::postpone(connection, &due).await?;
                }
            }
        }
        Ok(())
    }
}

/// Makes one attempt.
async fn deliver(sender: Sender, endpoint: Endpoint, due: Due, body: Vec<u8>) -> Sent {
    let started = Instant::now();
    let attempt = sender.attempt(&endpoint, due.message_id, body).await;
    let delay = attempt.error.as_ref().and_then(|_| retry_delay(&due));
    let retry_in = delay.map(|delay| delay.max(attempt.retry_after.unwrap_or_default()));
    Sent { due, attempt, took: started.elapsed(), retry_in }
}

async fn note_health(connection: &mut Connection, sent: &mut [Sent]) -> store::Result<()> {
    // Each webhook's health is judged by one attempt: a 410 if it had one, or else a success, or else a failure.
    sent.sort_by_key(|it| {
        (it.due.webhook_id, it.attempt.status != Some(410), it.attempt.error.is_some())
    });
    for Sent { due, attempt, .. } in
        sent.chunk_by(|a, b| a.due.webhook_id == b.due.webhook_id).filter_map(<[_]>::first)
    {
        if outbox::note_health(connection, due.webhook_id, attempt).await? {
            tracing::warn!(webhook = %due.webhook_id, cause = attempt.error, "disabled a webhook");
        }
    }
    Ok(())
}

/// `None` once the retries are used up.
fn retry_delay(due: &Due) -> Option<Duration> {
    let seconds = RETRY_SECONDS.get(usize::try_from(due.tries).ok()?)?;
    // The jitter keeps a receiver that comes back from getting everything at once.
    Some(Duration::from_secs_f64(f64::from(*seconds) * rand::random_range(0.8..1.2)))
}
