//! What runs with no request. Every instance runs all of it, and the database shares the work out.

mod bots;
mod webhooks;

use crate::service::{Result, Service};
use std::sync::Arc;
use std::time::Duration;

const DEADLINE_TICK: Duration = Duration::from_millis(250);
const CLEAN_UP_TICK: Duration = Duration::from_secs(60);
/// How late a watcher can be if a wake-up is lost.
const POLL_TICK: Duration = Duration::from_secs(2);
const RETRY_TICK: Duration = Duration::from_millis(500);

/// Never returns. It may be dropped at any moment: work that is cut short is claimed again.
pub async fn run(service: &Arc<Service>) {
    let (mut announcer, mut reader) = (service.link(), service.link());
    tokio::join!(
        repeat("deadlines", DEADLINE_TICK, async || service.enforce_deadlines().await),
        repeat("clean-up", CLEAN_UP_TICK, async || service.clean_up().await),
        repeat("sending wake-ups", RETRY_TICK, async || service
            .send_wake_ups(&mut announcer)
            .await),
        repeat("receiving wake-ups", RETRY_TICK, async || service.receive_wake_ups().await),
        repeat("reading watched games", RETRY_TICK, async || service
            .read_stale_games(&mut reader)
            .await),
        repeat("polling watched games", POLL_TICK, async || service.poll_watched_games().await),
        bots::run(service),
        webhooks::run(service),
    );
}

/// Runs `step` again at once while it has more to do, and otherwise after `tick`.
async fn repeat(worker: &'static str, tick: Duration, mut step: impl AsyncFnMut() -> Result<bool>) {
    let mut health = Health::of(worker);
    loop {
        if health.note(step().await) != Some(true) {
            tokio::time::sleep(tick).await;
        }
    }
}

/// Logs an outage when it begins and when it ends, not at every tick.
struct Health {
    worker: &'static str,
    failing: bool,
}

impl Health {
    const fn of(worker: &'static str) -> Self {
        Self { worker, failing: false }
    }

    fn note<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match (&outcome, self.failing) {
            (Err(error), false) => {
                tracing::warn!(worker = self.worker, %error, "failed; will keep trying")
            }
            (Ok(_), true) => tracing::info!(worker = self.worker, "recovered"),
            _ => {}
        }
        self.failing = outcome.is_err();
        outcome.ok()
    }
}
