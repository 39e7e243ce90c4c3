//! Telling the rest of the service what has been committed.

use super::cache::GameCache;
use crate::game::{Change, Event, Game, Move};
use crate::store::auth::tokens::Revocations;
use std::sync::{PoisonError, RwLock};

/// A version of a game that is now durable. Its players are in `game.seats`.
pub struct Committed<'a> {
    pub game: &'a Game,
    /// The moves that were played just now.
    pub moves: &'a [Move],
    pub events: &'a [Event],
    /// As of the commit, if that read it.
    pub revocations: Option<Revocations>,
}

type Subscriber = Box<dyn Fn(&Committed<'_>) + Send + Sync>;

/// What follows every commit. The tasks that commit share it with the writer.
#[derive(Default)]
pub struct Publisher {
    pub cache: GameCache,
    subscribers: RwLock<Vec<Subscriber>>,
}

impl Publisher {
    pub fn subscribe(&self, subscriber: Subscriber) {
        self.subscribers.write().unwrap_or_else(PoisonError::into_inner).push(subscriber);
    }

    pub fn publish(&self, change: &Change, revocations: Option<Revocations>) {
        let Change { game, played, events, at, .. } = change;
        self.cache.put(game, *at);

        let committed = Committed { game, moves: played, events, revocations };
        tracing::debug!(game = %game.id, game.version, events = ?committed.events, "committed");
        for subscriber in self.subscribers.read().unwrap_or_else(PoisonError::into_inner).iter() {
            subscriber(&committed);
        }
    }
}
