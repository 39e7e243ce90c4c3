//! Checking, twice a second, that this instance could store a move, and recording that it could.
//!
//! A deadline falls only once some instance has recorded a heartbeat after it. A long gap between
//! two heartbeats is an outage.

use super::GameWriter;
use crate::service::supervisor::{Next, repeat};
use crate::service::{Error, Result};
use crate::store::games::uptime;
use crate::store::{self, DedicatedConnection};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

const INTERVAL: Duration = Duration::from_millis(500);
/// However many requests ask for a heartbeat, there is this long between two.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);
/// How long a request in an outage waits to see whether it is over.
const RECOVERY_WAIT: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Heartbeat {
    /// Whether the latest heartbeat's own commit failed. Only a commit shows that a synchronous
    /// standby is missing.
    commit_failed: AtomicBool,
    /// Whether a new game has found the disk full. With no new games, no move might ever show that.
    creation_found_no_room: AtomicBool,
    /// Ordinary moves can be stored meanwhile, and must not wait with it.
    waits_for_ending_locks: AtomicBool,
    wanted: Notify,
    tried: Notify,
}

impl Heartbeat {
    pub fn note_failed_creation(&self, error: &store::Error) {
        self.creation_found_no_room.fetch_or(error.is_storage_failure(), Ordering::Relaxed);
    }

    /// Asks for a heartbeat now, and waits a short while for it to succeed or fail.
    pub async fn hurry(&self) {
        let tried = self.tried.notified();
        self.wanted.notify_one();
        let is_held_up = self.waits_for_ending_locks.load(Ordering::Relaxed);
        let _ = timeout(if is_held_up { SHORTEST_INTERVAL } else { RECOVERY_WAIT }, tried).await;
    }
}

impl GameWriter {
    pub async fn run(&self) {
        let mut connection = self.store.dedicated_connection();
        repeat("heartbeat", Duration::ZERO, async || {
            sleep(SHORTEST_INTERVAL).await;
            let _ = timeout(INTERVAL - SHORTEST_INTERVAL, self.heartbeat.wanted.notified()).await;
            let outcome = self.beat(&mut connection).await;
            self.heartbeat.tried.notify_waiters();
            outcome.map(|()| Next::AtOnce)
        })
        .await;
    }

    /// Ends the outage in which no instance ran, so that the first request already sees its credit.
    pub async fn first_beat(&self) {
        let _ = timeout(4 * INTERVAL, self.beat(&mut self.store.dedicated_connection())).await;
    }

    /// Fails if a move could not be stored now.
    pub async fn check_ready(&self) -> Result<()> {
        self.probe().await?;
        if self.heartbeat.commit_failed.load(Ordering::Relaxed) {
            return Err(Error::Busy("the database does not confirm commits"));
        }
        Ok(())
    }

    async fn beat(&self, connection: &mut DedicatedConnection) -> Result<()> {
        let probed = self.probe().await;
        if matches!(&probed, Err(Error::Store(error)) if error.is_storage_failure()) {
            connection.run(uptime::record_disk_full).await?;
        }
        probed?;
        self.heartbeat.waits_for_ending_locks.store(true, Ordering::Relaxed);
        let locks = connection.run(uptime::check_ending_locks).await;
        self.heartbeat.waits_for_ending_locks.store(false, Ordering::Relaxed);
        locks?;
        let record_outages = !self.rules.clocks_run_in_outages;
        let recorded =
            connection.run(async |it| uptime::record_alive(it, record_outages).await).await;
        self.heartbeat.commit_failed.store(recorded.is_err(), Ordering::Relaxed);
        if let Some(seconds) = recorded? {
            tracing::warn!(seconds, "no move could be stored; games in play get the time back");
        }
        self.publisher.cache.set_clock(connection.run(uptime::read_clock).await?);
        Ok(())
    }

    async fn probe(&self) -> Result<()> {
        tokio::try_join!(
            self.tokens.probe(),
            self.loads.probe(),
            self.moves.probe(),
            self.endings.probe()
        )?;
        if self.heartbeat.creation_found_no_room.load(Ordering::Relaxed) {
            // A role that may not make temporary tables cannot tell, and the next creation will.
            match self.store.dedicated_connection().run(uptime::check_room).await {
                Err(error @ store::Error::Unavailable(_)) => return Err(error.into()),
                _ => self.heartbeat.creation_found_no_room.store(false, Ordering::Relaxed),
            }
        }
        Ok(())
    }
}
