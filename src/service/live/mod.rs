//! Following games and players as they change, by event stream or long poll.
//!
//! A commit is handed to this instance's watchers, and the other instances get a notice of it.
//! A game's watcher takes its latest version when it is ready for it, and a player's has a bounded
//! mailbox. So little queues up behind a slow watcher, and none holds a database connection.

mod game_topics;
mod hub;
mod long_poll;
mod mailbox;
mod player_watcher;
mod relay;
mod slots;
mod watcher;

pub use watcher::{Progress, Update};

use super::auth::{Auth, Caller, Limits, VisibleGame};
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::{GameId, MoveNotice};
use crate::store::Store;
use crate::store::live::{Notice, PlayerTag};
use crate::telemetry::Metrics;
use hub::Hub;
use relay::{MAX_UNSENT_NOTICES, Relay};
use slots::Slots;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

/// How often a quiet stream is given something to send, and its token checked.
const HEARTBEAT: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);

pub struct Live {
    store: Store,
    auth: Arc<Auth>,
    writer: Arc<GameWriter>,
    hub: Arc<Hub>,
    /// What the other instances are to be told.
    unsent: Mutex<mpsc::Receiver<Notice>>,
    slots: Slots,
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
        let (sender, unsent) = mpsc::channel(MAX_UNSENT_NOTICES);
        let subscriber = Arc::clone(&hub);
        writer.subscribe(move |change, revocations| {
            let game = &change.game;
            subscriber.publish(change, revocations);
            let players = game
                .seats
                .each_ref()
                .map(|it| it.player_id().map(PlayerTag::of).unwrap_or_default());
            let _ = sender.try_send(Notice::Changed {
                game: game.id,
                version: game.version,
                players,
                made: MoveNotice::of(change).zip(revocations),
            });
        });
        Self {
            unsent: Mutex::new(unsent),
            store: store.clone(),
            auth: Arc::clone(auth),
            writer: Arc::clone(writer),
            hub,
            slots: Slots::new(limits, metrics.streams.clone()),
            stopping: stopping.clone(),
        }
    }

    pub(super) async fn run(&self) {
        Relay::new(&self.store, &self.auth, &self.hub, &self.writer)
            .run(&mut *self.unsent.lock().await)
            .await;
    }

    /// The game, and whether the caller watches it as an entrant of its tournament. Callers subscribe
    /// first, so that no change falls between the two.
    async fn load(&self, caller: &Caller, id: GameId) -> Result<(VisibleGame, bool)> {
        let game = self.writer.load(caller, id).await?.game;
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
