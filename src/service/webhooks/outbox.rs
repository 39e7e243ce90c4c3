//! Draining the outbox. Each round records how the last deliveries went, claims the next ones and loads
//! their games, in one statement each.

use super::AddressFilter;
use super::sender::{RECEIVER_TIMEOUT, Sender};
use super::subject::Subject;
use super::thread::SendingThread;
use crate::service::Result;
use crate::service::supervisor::{FailureLog, catch_panic};
use crate::store::games::StoredGames;
use crate::store::webhooks::outbox::{self, Attempt, Due, Sent};
use crate::store::{Connection, Store};
use std::collections::HashMap;
use std::ops::DerefMut;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use uuid::Uuid;

const INTERVAL: Duration = Duration::from_millis(200);
/// Rounds are at least this far apart, which keeps them full.
const SHORTEST_ROUND: Duration = Duration::from_millis(10);
/// Each commit of a game puts the next round off, so that a backlog leaves a busy processor to moves.
const DELAY_A_COMMIT: Duration = Duration::from_micros(250);
const MOST_DELAY: Duration = Duration::from_millis(120);
/// For each webhook and instance, so that a slow receiver holds up only its own deliveries.
const USUAL_CLAIMED: i32 = 16;
/// For a receiver whose answers all come within `QUICK`.
const MOST_CLAIMED: i32 = 256;
/// Requests to one receiver at once. The rest of what is claimed waits.
const MOST_REQUESTS: usize = 64;
/// What has waited this long could outlast its lease, so it is left for the claim after that.
const MOST_WAIT: Duration = Duration::from_secs(10);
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
    thread: SendingThread,
    /// The games that this instance has committed since the last round.
    commits: Arc<AtomicU32>,
    /// A task gives `None` if it sent nothing, having waited for `MOST_WAIT`.
    tasks: JoinSet<Option<(Sent, Duration)>>,
    /// Holds each webhook to `MOST_REQUESTS`.
    request_slots: HashMap<Uuid, Arc<Semaphore>>,
    /// The webhook of each task.
    in_flight: HashMap<tokio::task::Id, Uuid>,
}

impl Outbox {
    pub fn new(store: &Store, addresses: &AddressFilter, commits: &Arc<AtomicU32>) -> Self {
        Self {
            store: store.clone(),
            sender: Arc::new(Sender::new(addresses.clone())),
            thread: SendingThread::start(),
            commits: Arc::clone(commits),
            tasks: JoinSet::new(),
            request_slots: HashMap::new(),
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
            let delay = MOST_DELAY.min(DELAY_A_COMMIT * self.commits.swap(0, Ordering::Relaxed));
            sleep_until(started + SHORTEST_ROUND + delay).await;
            for task in
                first.into_iter().chain(std::iter::from_fn(|| self.tasks.try_join_next_with_id()))
            {
                self.in_flight
                    .remove(&task.as_ref().map_or_else(tokio::task::JoinError::id, |(id, _)| *id));
                ended.extend(task.ok().and_then(|(_, outcome)| outcome));
            }
        }
    }

    async fn round(&mut self, ended: Vec<(Sent, Duration)>) -> Result<()> {
        let mut room = HashMap::new();
        for (Sent { due, attempt, .. }, took) in &ended {
            let allowed =
                if *took < QUICK && attempt.error.is_none() { MOST_CLAIMED } else { USUAL_CLAIMED };
            room.entry(due.webhook_id).and_modify(|it| *it = allowed.min(*it)).or_insert(allowed);
        }
        for webhook in self.in_flight.values() {
            let left = room.entry(*webhook).or_insert(USUAL_CLAIMED);
            *left = 0.max(*left - 1);
        }
        let mut sent: Vec<_> = ended.into_iter().map(|(sent, _)| sent).collect();
        let mut connection = self.store.acquire().await?;
        note_health(&mut connection, &mut sent).await?;
        let store = self.store.clone();
        let record = async {
            if sent.is_empty() {
                Ok(())
            } else {
                outbox::record(&mut *store.acquire().await?, &sent).await
            }
        };
        let (recorded, started) = tokio::join!(record, self.start_next(connection, &room));
        started.and(Ok(recorded?))
    }

    async fn start_next(
        &mut self,
        mut connection: impl DerefMut<Target = Connection>,
        room: &HashMap<Uuid, i32>,
    ) -> Result<()> {
        let claimed = outbox::claim(&mut connection, room, USUAL_CLAIMED, LEASE).await?;
        let of_games = claimed.iter().filter(|it| !it.event.is_of_tournament());
        let games =
            StoredGames::load(&mut connection, of_games.map(|it| it.game_id).collect()).await?;
        let games = Arc::new(games);
        self.request_slots.retain(|_, slots| Arc::strong_count(slots) > 1);
        for due in claimed {
            let (webhook, subject) =
                (due.webhook_id, Subject::load(&mut connection, &due, &games).await);
            let slots = self
                .request_slots
                .entry(webhook)
                .or_insert_with(|| Semaphore::new(MOST_REQUESTS).into());
            let (slots, sender) = (Arc::clone(slots), Arc::clone(&self.sender));
            let delivery = async move {
                let _slot = timeout(MOST_WAIT, slots.acquire()).await.ok()?;
                let body = subject.and_then(|it| it.body(&due));
                Some(deliver(&sender, due, body).await)
            };
            self.in_flight
                .insert(self.tasks.spawn_on(delivery, &self.thread.runtime).id(), webhook);
        }
        Ok(())
    }
}

/// Makes one attempt. Returns how it went, and how long it took.
async fn deliver(sender: &Sender, due: Due, body: Result<Vec<u8>>) -> (Sent, Duration) {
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
    let retry_in = delay.map(|delay| delay.max(attempt.retry_after.unwrap_or_default()));
    (Sent { due, attempt, retry_in }, started.elapsed())
}

async fn note_health(connection: &mut Connection, sent: &mut [Sent]) -> Result<()> {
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
    Ok(())
}

/// `None` once the retries are used up.
fn retry_delay(due: &Due) -> Option<Duration> {
    let seconds = RETRY_SECONDS.get(usize::try_from(due.tries - 1).ok()?)?;
    // The jitter keeps a receiver that comes back from getting everything at once.
    Some(Duration::from_secs_f64(f64::from(*seconds) * rand::random_range(0.8..1.2)))
}
