//! Telling the rest of the service what has been committed.

use super::cache::GameCache;
use crate::game::Change;
use crate::store::auth::tokens::Revocations;
use parking_lot::RwLock;

/// A callback that gets each committed change, and the number of revocations if its commit read that.
type Subscriber = Box<dyn Fn(&Change, Option<Revocations>) + Send + Sync>;

/// What follows every commit. The task that commits calls it, so a dropped request cannot keep it from happening.
#[derive(Default)]
pub struct Publisher {
    pub cache: GameCache,
    subscribers: RwLock<Vec<Subscriber>>,
}

impl Publisher {
    pub fn subscribe(&self, subscriber: Subscriber) {
        self.subscribers.write().push(subscriber);
    }

    pub fn publish(&self, change: &Change, revocations: Option<Revocations>) {
        let Change { game, events, .. } = change;
        tracing::debug!(game = %game.id, game.version, ?events, "committed");
        self.cache.put(change);
        for subscriber in self.subscribers.read().iter() {
            subscriber(change, revocations);
        }
    }
}
