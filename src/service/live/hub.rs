//! Who watches which game on this instance.

use crate::game::{Game, GameId, Move};
use crate::service::auth::Permit;
use crate::service::pending::PendingGames;
use prometheus_client::metrics::gauge::Gauge;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::watch;

/// A game and its last few moves.
pub struct Latest {
    pub game: Game,
    pub moves: Vec<Move>,
}

pub struct Hub {
    channels: Mutex<Channels>,
    watchers_gauge: Gauge,
    /// Watched games to read again.
    pub stale: PendingGames,
    /// Changed games to tell other instances of.
    pub to_notify: PendingGames,
}

#[derive(Default)]
struct Channels {
    by_game: HashMap<GameId, Channel>,
    watchers: usize,
}

struct Channel {
    latest: watch::Sender<Option<Arc<Latest>>>,
    /// The oldest version that a watcher may have.
    version: i64,
}

/// One watcher of one game. It unsubscribes when it is dropped.
pub struct Subscription {
    hub: Arc<Hub>,
    id: GameId,
    _permits: Vec<Permit>,
    latest: watch::Receiver<Option<Arc<Latest>>>,
}

impl Hub {
    pub fn new(watchers_gauge: Gauge) -> Self {
        Self {
            channels: Mutex::default(),
            watchers_gauge,
            stale: PendingGames::default(),
            to_notify: PendingGames::default(),
        }
    }

    /// Notes a commit.
    pub fn changed(&self, id: GameId) {
        self.mark_stale(&[id]);
        self.to_notify.add([id]);
    }

    pub fn mark_stale(&self, ids: &[GameId]) {
        let channels = self.channels();
        self.stale.add(ids.iter().copied().filter(|id| channels.by_game.contains_key(id)));
    }

    /// `None` if there are `most` watchers already.
    pub fn subscribe(
        self: &Arc<Self>,
        id: GameId,
        most: usize,
        permits: Vec<Permit>,
    ) -> Option<Subscription> {
        let mut channels = self.channels();
        if channels.watchers >= most {
            return None;
        }
        channels.watchers += 1;
        self.watchers_gauge.inc();
        let channel = channels
            .by_game
            .entry(id)
            .or_insert_with(|| Channel { latest: watch::Sender::new(None), version: i64::MAX });
        Some(Subscription {
            hub: Arc::clone(self),
            id,
            _permits: permits,
            latest: channel.latest.subscribe(),
        })
    }

    pub fn publish(&self, latest: Latest) {
        if let Some(channel) = self.channels().by_game.get_mut(&latest.game.id) {
            channel.version = latest.game.version;
            channel.latest.send_replace(Some(Arc::new(latest)));
        }
    }

    pub fn watched(&self) -> Vec<(GameId, i64)> {
        self.channels().by_game.iter().map(|(id, channel)| (*id, channel.version)).collect()
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription {
    /// Waits until the game has been read again, which need not mean a new version.
    pub async fn changed(&mut self) {
        // The hub keeps the sender for as long as there is a receiver.
        let _ = self.latest.changed().await;
    }

    /// The game as it was last read, if that is later than `version`.
    pub fn newer_than(&mut self, version: i64) -> Option<Arc<Latest>> {
        self.latest.borrow_and_update().clone().filter(|latest| latest.game.version > version)
    }

    /// Tells the poll which version this watcher starts from.
    pub fn starts_from(&self, version: i64) {
        if let Some(channel) = self.hub.channels().by_game.get_mut(&self.id) {
            channel.version = channel.version.min(version);
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = self.hub.channels();
        channels.watchers -= 1;
        self.hub.watchers_gauge.dec();
        // Our receiver is dropped under the lock, so that of two watchers who leave together, one
        // finds the channel closed and removes it.
        self.latest = watch::channel(None).1;
        if channels.by_game.get(&self.id).is_some_and(|channel| channel.latest.is_closed()) {
            channels.by_game.remove(&self.id);
        }
    }
}
