//! Who watches which game on this instance.

use crate::game::{Game, GameId, Move};
use crate::service::limits::Share;
use crate::service::pending::Pending;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::watch;

/// A game and its last few moves.
pub struct Latest {
    pub game: Game,
    pub moves: Vec<Move>,
}

#[derive(Default)]
pub struct Hub {
    channels: Mutex<Channels>,
    /// Watched games to read again.
    pub stale: Pending,
    /// Changed games to tell other instances of.
    pub unannounced: Pending,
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

/// A watcher's place, which it gives up when dropped.
pub struct Subscription {
    hub: Arc<Hub>,
    id: GameId,
    _share: Share,
    pub latest: watch::Receiver<Option<Arc<Latest>>>,
}

impl Hub {
    /// Notes a commit.
    pub fn changed(&self, id: GameId) {
        self.mark_stale(&[id]);
        self.unannounced.add([id]);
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
        share: Share,
    ) -> Option<Subscription> {
        let mut channels = self.channels();
        if channels.watchers >= most {
            return None;
        }
        channels.watchers += 1;
        let channel = channels
            .by_game
            .entry(id)
            .or_insert_with(|| Channel { latest: watch::Sender::new(None), version: i64::MAX });
        Some(Subscription {
            hub: Arc::clone(self),
            id,
            _share: share,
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

    pub fn watchers(&self) -> usize {
        self.channels().watchers
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription {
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
        // Ours goes while the lock is held, so that of two who leave together, one is the last.
        self.latest = watch::channel(None).1;
        if channels.by_game.get(&self.id).is_some_and(|channel| channel.latest.is_closed()) {
            channels.by_game.remove(&self.id);
        }
    }
}
