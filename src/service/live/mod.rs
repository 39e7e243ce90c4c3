//! Following games and players as they change, by event stream or long poll.
//!
//! A commit is handed to this instance's watchers, and the other instances get a notice of it. Only a
//! move that has overtaken another instance's waits, until that one's notice or the next poll.
//! A game's watcher takes its latest version when it is ready for it, and a player's has a bounded
//! mailbox. So little queues up behind a slow watcher, and none holds a database connection.

mod hub;
mod long_poll;
mod mailbox;
mod player_watcher;
mod relay;
mod watcher;

pub use watcher::{Progress, Update, Watcher};

use super::auth::{Auth, Caller, ConcurrencyLimit, Holder, Limits, Permit, VisibleGame};
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::{GameId, MoveNotice};
use crate::store::Store;
use crate::store::live::{Notice, PlayerTag};
use crate::telemetry::Metrics;
use hub::{Hub, StreamSlot};
use relay::{MAX_UNSENT_NOTICES, Relay};
use std::sync::Arc;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

pub struct Live {
    store: Store,
    auth: Arc<Auth>,
    writer: Arc<GameWriter>,
    hub: Arc<Hub>,
    /// What the other instances are to be told.
    unsent: Mutex<mpsc::Receiver<Notice>>,
    limits: Limits,
    streams: ConcurrencyLimit,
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
        let hub = Arc::new(Hub::new(metrics.streams.clone()));
        let (sender, unsent) = mpsc::channel(MAX_UNSENT_NOTICES);
        let subscriber = Arc::clone(&hub);
        writer.subscribe(move |change, revocations| {
            let game = &change.game;
            subscriber.publish(game, &change.played, revocations);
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
            limits,
            streams: ConcurrencyLimit::default(),
            stopping: stopping.clone(),
        }
    }

    pub(super) async fn run(&self) {
        Relay::new(&self.store, &self.auth, &self.hub, &self.writer)
            .run(&mut *self.unsent.lock().await)
            .await;
    }

    /// Follows a game from where a client was. `None` if it has had all of a game that has ended.
    pub async fn follow(
        self: Arc<Self>,
        caller: Caller,
        id: GameId,
        progress: Progress,
    ) -> Result<Option<Watcher>> {
        let mut subscription = self.take_slot(&caller)?.watch_game(id);
        let (visible, is_entrant) = self.load(&caller, id).await?;
        subscription.starts_from(&visible.game);
        Watcher::start(self, caller, is_entrant, subscription, visible, progress).await
    }

    /// The game, and whether the caller watches it as an entrant of its tournament. Callers subscribe
    /// first, so that no change falls between the two.
    async fn load(&self, caller: &Caller, id: GameId) -> Result<(VisibleGame, bool)> {
        let game = self.writer.load(caller, id).await?.game;
        self.auth.show(caller, game).await
    }

    fn take_slot(&self, caller: &Caller) -> Result<StreamSlot> {
        let slot = self.hub.take_slot(self.limits.streams, self.permits(caller)?);
        slot.ok_or(Error::Busy("this instance has all the streams that it may"))
    }

    fn permits(&self, caller: &Caller) -> Result<Vec<Permit>> {
        const TOO_MANY: &str = "this caller has too many streams and long polls";
        let Limits { streams, player_streams, .. } = self.limits;
        let holder = Holder::from(caller);
        if !matches!(holder, Holder::Spectators(_) | Holder::Anonymous) {
            return Ok(vec![self.streams.acquire(holder, player_streams, TOO_MANY)?]);
        }
        // All spectators together leave a quarter of the streams to those who play. One address,
        // which may be a whole mobile network's, gets as many as it leaves free for the others.
        let for_spectators = streams - streams / 4;
        let free = for_spectators.saturating_sub(self.streams.held_by(Holder::Anonymous));
        let for_address = free.max(player_streams);
        Ok(vec![
            self.streams.acquire(Holder::Address(caller.address), for_address, TOO_MANY)?,
            self.streams.acquire(Holder::Anonymous, for_spectators, TOO_MANY)?,
        ])
    }
}
