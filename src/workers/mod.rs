//! What runs with no request. Every instance runs all of it, and the database shares the work out.

use crate::service::{Result, Service};
use std::time::Duration;

const DEADLINE_TICK: Duration = Duration::from_millis(250);
const CLEAN_UP_TICK: Duration = Duration::from_secs(60);

/// Never returns. It may be dropped at any moment: work that is cut short is claimed again.
pub async fn run(service: &Service) {
    tokio::join!(
        repeat("deadlines", DEADLINE_TICK, || service.enforce_deadlines()),
        repeat("clean-up", CLEAN_UP_TICK, || service.clean_up()),
    );
}

/// Runs `step` again at once while it has more to do, and otherwise after `tick`.
async fn repeat<F: Future<Output = Result<bool>>>(
    worker: &str,
    tick: Duration,
    step: impl Fn() -> F,
) {
    let mut failing = false;
    loop {
        let outcome = step().await;
        // An outage is logged when it begins and when it ends, not at every tick.
        match (&outcome, failing) {
            (Err(error), false) => tracing::warn!(worker, %error, "failed; will keep trying"),
            (Ok(_), true) => tracing::info!(worker, "recovered"),
            _ => {}
        }
        failing = outcome.is_err();
        if !matches!(outcome, Ok(true)) {
            tokio::time::sleep(tick).await;
        }
    }
}
