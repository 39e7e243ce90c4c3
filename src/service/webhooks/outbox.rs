//! Draining the outbox. Each round records how the last deliveries went, claims the next ones and loads
//! their games, in one statement each.

use super::AddressFilter;
use super::sender::{RECEIVER_TIMEOUT, Sender};
use crate::game::{Event, Game, GameId};
use crate::service::Result;
use crate::service::supervisor::{FailureLog, catch_panic};
use crate::store::webhooks::outbox::{self, Attempt, Due, Sent};
use crate::store::{self, Connection, Store};
use crate::view::{TournamentEvent, WebhookEvent};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

const INTERVAL: Duration = Duration::from_millis(200);
/// Rounds are at least this far apart, which keeps them full and leaves the processor to moves.
const SHORTEST_ROUND: Duration = Duration::from_millis(20);
/// For each webhook and instance, so that a slow receiver holds up only its own deliveries.
const USUAL_IN_FLIGHT: i32 = 16;
/// For a receiver whose answers all come within `QUICK`.
const MOST_IN_FLIGHT: i32 = 64;
const QUICK: Duration = Duration::from_millis(100);
/// After it, another instance may send the delivery again.
const LEASE: Duration = RECEIVER_TIMEOUT.saturating_mul(2);
const HOUR: u32 = 3600;
/// Just under three days in all.
const RETRY_SECONDS: [u32; 11] =
    [5, 30, 300, 1800, HOUR, 2 * HOUR, 5 * HOUR, 9 * HOUR, 14 * HOUR, 20 * HOUR, 20 * HOUR];

pub struct Outbox {
    store: Store,
    sender: Arc<Sender>,
    tasks: JoinSet<(Sent, Duration)>,
    /// The webhook of each task.
    in_flight: HashMap<tokio::task::Id, Uuid>,
}

impl Outbox {
    pub fn new(store: &Store, addresses: &AddressFilter) -> Self {
        Self {
            store: store.clone(),
            sender: Arc::new(Sender::new(addresses.clone())),
            tasks: JoinSet::new(),
            in_flight: HashMap::new(),
        }
    }

    pub async fn run(mut self) {
        let (mut log, mut ended) = (FailureLog::new("webhooks"), Vec::new());
        loop {
            let started = Instant::now();
            // If this fails, what it has not recorded is sent again when its lease ends.
            log.note(catch_panic(self.round(std::mem::take(&mut ended))).await);
            let first = tokio::select! {
                () = sleep(INTERVAL) => None,
                Some(first) = self.tasks.join_next_with_id() => Some(first),
            };
            sleep_until(started + SHORTEST_ROUND).await;
            for task in
                first.into_iter().chain(std::iter::from_fn(|| self.tasks.try_join_next_with_id()))
            {
                self.in_flight
                    .remove(&task.as_ref().map_or_else(tokio::task::JoinError::id, |(id, _)| *id));
                ended.extend(task.map(|(_, outcome)| outcome));
            }
        }
    }

    async fn round(&mut self, ended: Vec<(Sent, Duration)>) -> Result<()> {
        let mut room = HashMap::new();
        for (Sent { due, attempt, .. }, took) in &ended {
            let allowed = if *took < QUICK && attempt.error.is_none() {
                MOST_IN_FLIGHT
            } else {
                USUAL_IN_FLIGHT
            };
            room.entry(due.webhook_id).and_modify(|it| *it = allowed.min(*it)).or_insert(allowed);
        }
        for webhook in self.in_flight.values() {
            let left = room.entry(*webhook).or_insert(USUAL_IN_FLIGHT);
            *left = 0.max(*left - 1);
        }
        let mut connection = self.store.acquire().await?;
        record(&mut connection, ended.into_iter().map(|(sent, _)| sent).collect()).await?;
        let claimed = outbox::claim(&mut connection, &room, USUAL_IN_FLIGHT, LEASE).await?;
        let games = load_games(&mut connection, &claimed).await?;
        for due in claimed {
            let (body, sender, webhook) = (
                body(&mut connection, &due, &games).await,
                Arc::clone(&self.sender),
                due.webhook_id,
            );
            let task = self.tasks.spawn(async move {
                let started = Instant::now();
                let attempt = match body {
                    Ok(body) => sender.attempt(&due, body).await,
                    Err(_) => Attempt {
                        status: None,
                        error: Some("the event could not be read".to_owned()),
                        retry_after: None,
                    },
                };
                let delay = attempt.error.as_ref().and_then(|_| retry_delay(&due));
                let retry_in =
                    delay.map(|delay| delay.max(attempt.retry_after.unwrap_or_default()));
                (Sent { due, attempt, retry_in }, started.elapsed())
            });
            self.in_flight.insert(task.id(), webhook);
        }
        Ok(())
    }
}

async fn record(connection: &mut Connection, mut sent: Vec<Sent>) -> Result<()> {
    if sent.is_empty() {
        return Ok(());
    }
    // One attempt speaks for each webhook: a 410 if it had one, or else a success.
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
    Ok(outbox::record(connection, &sent).await?)
}

/// By the ids of the delivery and of its game, which all webhooks of one event share.
async fn load_games(
    connection: &mut Connection,
    claimed: &[Due],
) -> Result<HashMap<(Uuid, GameId), Game>> {
    let of_games: Vec<_> = claimed
        .iter()
        .filter(|it| it.tournament.is_none())
        .map(|it| (it.webhook_id, it.id, it.game_id))
        .collect();
    if of_games.is_empty() {
        return Ok(HashMap::new());
    }
    Ok(store::games::load_as_of(connection, &of_games).await?.into_iter().collect())
}

async fn body(
    connection: &mut Connection,
    due: &Due,
    games: &HashMap<(Uuid, GameId), Game>,
) -> Result<Vec<u8>> {
    const CORRUPT: store::Error = store::Error::Corrupt("delivery");
    let (event, at) = (due.event, due.created_at);
    let body = match (&due.tournament, games.get(&(due.id, due.game_id))) {
        (Some(kept), _) => {
            let (tournament, winners) = store::tournaments::load_as_of(connection, kept).await?;
            serde_json::to_vec(&TournamentEvent::new(event, at, &tournament, &winners))
        }
        (None, Some(game)) if event == Event::Invited => {
            serde_json::to_vec(&WebhookEvent::new(event, at, &game.clone().before_anyone_joined()))
        }
        (None, game) => serde_json::to_vec(&WebhookEvent::new(event, at, game.ok_or(CORRUPT)?)),
    };
    Ok(body.map_err(|_| CORRUPT)?)
}

/// `None` once the retries are used up.
fn retry_delay(due: &Due) -> Option<Duration> {
    let seconds = RETRY_SECONDS.get(usize::try_from(due.tries - 1).ok()?)?;
    // The jitter keeps a receiver that comes back from getting everything at once.
    Some(Duration::from_secs_f64(f64::from(*seconds) * rand::random_range(0.8..1.2)))
}
