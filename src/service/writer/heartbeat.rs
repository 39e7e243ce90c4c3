//! Recording, twice a second, that this instance could store a move.
//!
//! A deadline falls only once some instance has recorded a heartbeat after it. A long gap between
//! two heartbeats is an outage.

use super::GameWriter;
use crate::service::jobs::Next;
use crate::service::{Error, Result};
use crate::store;
use crate::store::games::uptime;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::Notify;
use tokio::time::timeout;

/// How long a request in an outage waits to see whether it is over.
const RECOVERY_WAIT: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Heartbeat {
    /// A fault that the latest heartbeat found and a probe would miss. For example, only a commit shows that a
    /// synchronous standby is missing.
    pub(super) fault: Mutex<Option<&'static str>>,
    /// Set while the heartbeat waits for the locks that an ending needs. Ordinary moves can be stored meanwhile, so
    /// requests then wait for it only briefly.
    waits_for_ending_locks: AtomicBool,
    tried: Notify,
    pub wanted: Arc<Notify>,
    pub found_due_games: Arc<Notify>,
    pub found_outage: Arc<Notify>,
}

impl Heartbeat {
    pub const INTERVAL: Duration = Duration::from_millis(500);
    /// However many requests ask for a heartbeat, there is this long between two.
    pub const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);
    pub const REFUSED: &str = "the database refuses dotbox's statements";

    /// Asks for a heartbeat now, and waits a short while for it to succeed or fail.
    pub(super) async fn hurry(&self) {
        let tried = self.tried.notified();
        self.wanted.notify_one();
        let is_held_up = self.waits_for_ending_locks.load(Ordering::Relaxed);
        let _ =
            timeout(if is_held_up { Self::SHORTEST_INTERVAL } else { RECOVERY_WAIT }, tried).await;
    }
}

impl GameWriter {
    pub async fn beat(self: Arc<Self>) -> Result<Next> {
        let outcome = self.try_beat().await;
        self.heartbeat.tried.notify_waiters();
        outcome.map(|()| Next::WhenWoken)
    }

    async fn try_beat(&self) -> Result<()> {
        let (heartbeat, mut connection) = (&self.heartbeat, self.heartbeat_connection.lock().await);
        let probed = self.probe().await;
        if matches!(&probed, Err(Error::Store(error)) if error.is_storage_failure()) {
            connection.run(uptime::record_disk_full).await?;
        }
        probed?;
        heartbeat.waits_for_ending_locks.store(true, Ordering::Relaxed);
        let locks = connection.run(uptime::check_ending_locks).await;
        heartbeat.waits_for_ending_locks.store(false, Ordering::Relaxed);
        if let Err(store::Error::Failed(_)) = locks {
            *heartbeat.fault.lock() = Some(Heartbeat::REFUSED);
        }
        locks?;
        let record_outages = !self.rules.clocks_run_in_outages;
        // Timed before it is sent, so that the cache's clock errs ahead and never lets a late move in.
        let record = async move |it: &mut _| {
            Ok((Instant::now(), uptime::record_alive(it, record_outages).await?))
        };
        let beat = connection.run(record).await;
        *heartbeat.fault.lock() = beat.is_err().then_some("the database does not confirm commits");
        let (began, beat) = beat?;

        self.cache().set_clock(beat, began);
        if let Some(seconds) = beat.outage_seconds {
            tracing::warn!(seconds, "no move could be stored; games in play get the time back");
        }
        if beat.has_due_games {
            heartbeat.found_due_games.notify_one();
        }
        if beat.has_games_to_credit {
            heartbeat.found_outage.notify_one();
        }
        Ok(())
    }
}
