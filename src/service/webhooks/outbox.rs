//! Draining the outbox. Each round records how the last deliveries went, leases the next ones and loads
//! their games, in one statement each.

use super::AddressFilter;
use super::sender::{Receiver, Sender};
use super::subject::Subject;
use crate::service::Result;
use crate::service::supervisor::{FailureLog, catch_panic};
use crate::store::games::StoredGames;
use crate::store::webhooks::outbox::{self, Attempt, Claim, Due, Sent};
use crate::store::{self, Connection, DedicatedConnection};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::task::{self, JoinError, JoinSet};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use uuid::Uuid;

const INTERVAL: Duration = Duration::from_millis(200);
/// Rounds are at least this far apart, which keeps them full.
const SHORTEST_ROUND: Duration = Duration::from_millis(10);
/// An instance that commits games more often than this is busy.
const BUSY_COMMIT_GAP: Duration = Duration::from_micros(250);
/// It then waits between rounds for this many commits, and for at least `COMMITS_A_DELIVERY` for each
/// delivery in flight, so that a backlog leaves most of the processor to moves.
const COMMITS_A_ROUND: u32 = 400;
const COMMITS_A_DELIVERY: f64 = 1.95;
/// For each webhook and instance, so that a slow receiver holds up only its own deliveries.
const USUAL_CLAIMED: i32 = 16;
/// For a receiver whose answers all come within `QUICK`.
const MOST_CLAIMED: i32 = 768;
/// Requests to one receiver at once. The rest of what is claimed waits.
const MOST_REQUESTS: usize = 64;
/// What has waited this long is claimed anew, since its webhook or its players may have changed.
const MOST_WAIT: Duration = Duration::from_secs(10);
const QUICK: Duration = Duration::from_millis(100);
/// Each round renews it. Once it has run out, another instance may send the same deliveries.
const LEASE: Duration = Duration::from_secs(10);
const HOUR: u32 = 3600;
/// Just under three days in all.
const RETRY_SECONDS: [u32; 11] =
    [5, 30, 300, 1800, HOUR, 2 * HOUR, 5 * HOUR, 9 * HOUR, 14 * HOUR, 20 * HOUR, 20 * HOUR];

pub struct Outbox {
    /// Names this process in its leases.
    instance: Uuid,
    sender: Arc<Sender>,
    /// The games that this instance has committed since the last round.
    commits: Arc<AtomicU32>,
    /// A task gives `None` if it sent nothing, having waited for `MOST_WAIT`.
    tasks: JoinSet<Option<Sent>>,
    /// Holds each webhook to `MOST_REQUESTS`.
    request_slots: HashMap<Uuid, Arc<Semaphore>>,
    /// The webhook and the delivery of each task.
    in_flight: HashMap<task::Id, (Uuid, Uuid)>,
    /// Attempts that are not yet recorded. Nothing more is claimed until they are.
    ended: Vec<Sent>,
}

impl Outbox {
    pub fn new(addresses: &AddressFilter, commits: &Arc<AtomicU32>) -> Self {
        Self {
            instance: Uuid::from_u128(rand::random()),
            sender: Arc::new(Sender::new(addresses.clone())),
            commits: Arc::clone(commits),
            tasks: JoinSet::new(),
            request_slots: HashMap::new(),
            in_flight: HashMap::new(),
            ended: Vec::new(),
        }
    }

    pub async fn run(mut self, mut connection: DedicatedConnection) {
        let mut log = FailureLog::new("webhooks");
        loop {
            let started = Instant::now();
            let round = connection.run(async |connection| self.round(connection).await);
            log.note(catch_panic(async { Ok(round.await?) }).await);
            tokio::select! {
                () = sleep(INTERVAL) => {}
                Some(task) = self.tasks.join_next_with_id() => self.note_end(task),
            }
            sleep_until(started + SHORTEST_ROUND).await;
            self.yield_to_moves(started).await;
            while let Some(task) = self.tasks.try_join_next_with_id() {
                self.note_end(task);
            }
        }
    }

    fn note_end(&mut self, task: std::result::Result<(task::Id, Option<Sent>), JoinError>) {
        let (id, sent) = task.unwrap_or_else(|error| (error.id(), None));
        self.in_flight.remove(&id);
        self.ended.extend(sent);
    }

    async fn yield_to_moves(&self, round_started: Instant) {
        let enough = COMMITS_A_ROUND.max((COMMITS_A_DELIVERY * self.in_flight.len() as f64) as u32);
        let must_wait =
            |commits| commits < enough && round_started.elapsed() < BUSY_COMMIT_GAP * commits;
        while must_wait(self.commits.load(Ordering::Relaxed)) {
            sleep(SHORTEST_ROUND / 2).await;
        }
        self.commits.store(0, Ordering::Relaxed);
    }

    async fn round(&mut self, connection: &mut Connection) -> store::Result<()> {
        let is_idle = self.ended.is_empty() && self.in_flight.is_empty();
        if is_idle && !outbox::has_due(connection).await? {
            return Ok(());
        }
        let mut transaction = outbox::begin_round(connection).await?;
        if !self.ended.is_empty() {
            note_health(&mut transaction, &mut self.ended).await?;
            outbox::record(&mut transaction, &self.ended).await?;
        }
        let (endpoints, claimed) = outbox::claim(&mut transaction, &self.next_claim()).await?;
        transaction.commit().await?;
        self.ended.clear();
        if claimed.is_empty() {
            return Ok(());
        }
        let receivers = endpoints.into_iter().map(|it| (it.id, Arc::new(self.sender.receiver(it))));
        self.start(connection, claimed, &receivers.collect()).await
    }

    fn next_claim(&self) -> Claim {
        let mut room = HashMap::new();
        for Sent { due, attempt, took, .. } in &self.ended {
            let allowed =
                if *took < QUICK && attempt.error.is_none() { MOST_CLAIMED } else { USUAL_CLAIMED };
            room.entry(due.webhook_id).and_modify(|it| *it = allowed.min(*it)).or_insert(allowed);
        }
        for (webhook, _) in self.in_flight.values() {
            let left = room.entry(*webhook).or_insert(USUAL_CLAIMED);
            *left = 0.max(*left - 1);
        }
        let in_flight = self.in_flight.values().copied().collect();
        Claim { instance: self.instance, in_flight, room, usual_room: USUAL_CLAIMED, lease: LEASE }
    }

    async fn start(
        &mut self,
        connection: &mut Connection,
        claimed: Vec<Due>,
        receivers: &HashMap<Uuid, Arc<Receiver>>,
    ) -> store::Result<()> {
        let of_games = claimed.iter().filter(|it| !it.event.is_of_tournament());
        let games =
            Arc::new(StoredGames::load(connection, of_games.map(|it| it.game_id).collect()).await?);
        self.request_slots.retain(|_, slots| Arc::strong_count(slots) > 1);
        for due in claimed {
            let Some(receiver) = receivers.get(&due.webhook_id).cloned() else { continue };
            let (ids, subject) =
                ((due.webhook_id, due.id), Subject::load(connection, &due, &games).await);
            let slots = self
                .request_slots
                .entry(due.webhook_id)
                .or_insert_with(|| Semaphore::new(MOST_REQUESTS).into());
            let (slots, sender) = (Arc::clone(slots), Arc::clone(&self.sender));
            let delivery = async move {
                let _slot = timeout(MOST_WAIT, slots.acquire()).await.ok()?;
                let body = subject.and_then(|it| it.body(&due));
                Some(deliver(&sender, &receiver, due, body).await)
            };
            self.in_flight.insert(self.tasks.spawn(delivery).id(), ids);
        }
        Ok(())
    }
}

/// Makes one attempt.
async fn deliver(sender: &Sender, receiver: &Receiver, due: Due, body: Result<Vec<u8>>) -> Sent {
    let started = Instant::now();
    let attempt = match body {
        Ok(body) => sender.attempt(receiver, due.message_id, body).await,
        Err(_) => Attempt {
            status: None,
            error: Some("the event could not be read".to_owned()),
            retry_after: None,
        },
    };
    let delay = attempt.error.as_ref().and_then(|_| retry_delay(&due));
    let retry_in = delay.map(|delay| delay.max(attempt.retry_after.unwrap_or_default()));
    Sent { due, attempt, took: started.elapsed(), retry_in }
}

async fn note_health(connection: &mut Connection, sent: &mut [Sent]) -> store::Result<()> {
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
    let seconds = RETRY_SECONDS.get(usize::try_from(due.tries).ok()?)?;
    // The jitter keeps a receiver that comes back from getting everything at once.
    Some(Duration::from_secs_f64(f64::from(*seconds) * rand::random_range(0.8..1.2)))
}
