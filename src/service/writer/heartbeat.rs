//! Checking, twice a second, that this instance could store a move.

use super::GameWriter;
use crate::service::supervisor::{Next, repeat};
use crate::service::{Error, Result};
use crate::store::games::uptime;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Heartbeat {
    /// Whether the latest heartbeat's own commit failed. Only a commit shows that a synchronous
    /// standby is missing.
    commit_failed: AtomicBool,
}

impl GameWriter {
    /// Records each heartbeat in the database, and gives the cache its reading of the clock.
    pub async fn run(&self) {
        let mut connection = self.store.dedicated_connection();
        repeat("heartbeat", INTERVAL, async || {
            self.probe_batchers().await?;
            connection.run(uptime::check_ending_locks).await?;
            let recorded = connection.run(uptime::record_alive).await;
            self.heartbeat.commit_failed.store(recorded.is_err(), Ordering::Relaxed);
            self.publisher.cache.set_clock(recorded?);
            Ok(Next::AfterInterval)
        })
        .await;
    }

    /// Fails if a move could not be stored now.
    pub async fn check_ready(&self) -> Result<()> {
        self.probe_batchers().await?;
        if self.heartbeat.commit_failed.load(Ordering::Relaxed) {
            return Err(Error::Busy("the database does not confirm commits"));
        }
        Ok(())
    }

    async fn probe_batchers(&self) -> Result<()> {
        tokio::try_join!(
            self.auth.probe(),
            self.loads.probe(),
            self.moves.probe(),
            self.endings.probe()
        )?;
        Ok(())
    }
}
