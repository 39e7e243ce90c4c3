//! Keeps background work going through errors and panics.
//!
//! Every instance runs all of it, and the database shares the work out. It may be dropped at any
//! moment: work that is cut short is claimed again later.

use super::{Error, Result};
use crate::store::backfills::{self, Task};
use crate::store::{self, Store, Transaction};
use futures_util::FutureExt;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

const CLEAN_UP_INTERVAL: Duration = Duration::from_secs(60);
const BACKFILL_RETRY: Duration = Duration::from_secs(1);
const CLEAN_UP_BATCH: u16 = 500;

/// When a step of background work should run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    AtOnce,
    AfterInterval,
}

impl Next {
    pub const fn at_once_if(more_to_do: bool) -> Self {
        if more_to_do { Self::AtOnce } else { Self::AfterInterval }
    }
}

/// Runs `step` for ever. After an error or a panic, it runs again after `interval`.
pub async fn repeat(
    task: &'static str,
    interval: Duration,
    mut step: impl AsyncFnMut() -> Result<Next>,
) {
    let mut log = FailureLog::new(task);
    loop {
        if log.note(catch_panic(step()).await) != Some(Next::AtOnce) {
            tokio::time::sleep(interval).await;
        }
    }
}

/// Runs `delete` for ever. It takes the most rows to delete, and returns how many it did.
pub async fn clean_up(task: &'static str, mut delete: impl AsyncFnMut(i64) -> Result<u64>) {
    let step = async || {
        let deleted = delete(CLEAN_UP_BATCH.into()).await?;
        Ok(Next::at_once_if(deleted == u64::from(CLEAN_UP_BATCH)))
    };
    repeat(task, CLEAN_UP_INTERVAL, step).await;
}

/// Runs `step` of a backfill, each time in a transaction of its own, until that backfill is done.
/// `step` returns whether it did anything.
pub async fn backfill(
    name: &'static str,
    store: &Store,
    task: Task,
    step: impl AsyncFn(&mut Transaction<'_>) -> store::Result<bool>,
) {
    let mut log = FailureLog::new(name);
    let attempt = async || {
        let mut transaction = store.begin().await?;
        if !backfills::is_pending(&mut transaction, task).await? {
            return Ok(None);
        }
        let started = Instant::now();
        let has_worked = step(&mut transaction).await?;
        transaction.commit().await?;
        // Resting as long as it has worked leaves the database to the players for half the time.
        Ok(Some(if has_worked { started.elapsed() } else { BACKFILL_RETRY }))
    };
    while let Some(pause) = log.note(catch_panic(attempt()).await).unwrap_or(Some(BACKFILL_RETRY)) {
        tokio::time::sleep(pause).await;
    }
}

/// Turns a panic in `work` into an error. The panic's own message has gone to standard error.
pub async fn catch_panic<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or(Err(Error::Busy("a task panicked")))
}

/// Logs a run of failures when it begins and when it ends, not at every attempt.
pub struct FailureLog {
    task: &'static str,
    failing: bool,
}

impl FailureLog {
    pub const fn new(task: &'static str) -> Self {
        Self { task, failing: false }
    }

    pub fn note<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match (&outcome, self.failing) {
            (Err(error), false) => {
                tracing::warn!(worker = self.task, %error, "failed; will keep trying")
            }
            (Ok(_), true) => tracing::info!(worker = self.task, "recovered"),
            _ => {}
        }
        self.failing = outcome.is_err();
        outcome.ok()
    }
}
