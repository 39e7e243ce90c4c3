//! Following games and players as they change, by event stream or long poll.
//!
//! A commit is handed to this instance's watchers, and the other instances get a notice of it.
//! A game's watcher takes its latest version when it is ready for it, and a player's has a bounded
//! mailbox. Little can queue up behind a slow watcher, and none holds a database connection.

mod attendance;
mod game_topics;
mod hub;
mod long_poll;
mod mailbox;
mod player_watcher;
mod relay;
mod slots;
mod watcher;

pub(super) use attendance::Attendance;
pub use mailbox::Step;
pub use player_watcher::PlayerWatcher;
pub(super) use relay::Relay;
pub use watcher::{Progress, Update};

use super::auth::{Auth, Caller, Limits, VisibleGame};
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::GameId;
use crate::store::Store;
use crate::telemetry::Metrics;
use hub::Hub;
use slots::Slots;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

/// How often a quiet stream is given something to send, and its token checked.
const HEARTBEAT: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);

pub struct Live {
    store: Store,
    auth: Arc<Auth>,
    writer: Arc<GameWriter>,
    hub: Arc<Hub>,
    slots: Slots,
    pub(super) attendance: Attendance,
    stopping: CancellationToken,
}

impl Live {
    pub(super) fn new(
        store: &Store,
        auth: &Arc<Auth>,
        writer: &Arc<GameWriter>,
        limits: Limits,
        metrics: &Metrics,
        stopping: &CancellationToken,
    ) -> Self {
        let hub = Arc::<Hub>::default();
        let subscriber = Arc::clone(&hub);
        writer.subscribe(move |change, revocations| subscriber.publish(change, revocations));
        Self {
            store: store.clone(),
            auth: Arc::clone(auth),
            writer: Arc::clone(writer),
            hub,
            slots: Slots::new(limits, metrics.streams.clone()),
            attendance: Attendance::default(),
            stopping: stopping.clone(),
        }
    }

    /// The game, and whether the caller watches it as an entrant of its tournament. Callers subscribe
    /// first, so that no change falls between the two.
    async fn load(&self, caller: &Caller, id: GameId) -> Result<(VisibleGame, bool)> {
        let game = self.writer.load(caller, id).await?.game;
        // An app that only polls follows its game too.
        self.attendance.note(caller, &game);
        self.auth.show(caller, game).await
    }

    /// Whether a stream goes on after this error. It stays open while the database is unavailable.
    async fn wait_out(error: Error) -> bool {
        let is_passing = matches!(error, Error::Store(_) | Error::Busy(_));
        if is_passing {
            tokio::time::sleep(RETRY).await;
        }
        is_passing
    }
}
