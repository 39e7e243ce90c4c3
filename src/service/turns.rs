//! Taking turns by key: each key has its own first-come queue.

use quick_cache::sync::Cache;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The most queues that are kept. Evicting one is harmless: its key gets a second share of turns for a while.
const MAX_KEYS: usize = 20_000;

pub struct Turns<Key> {
    at_once: usize,
    queues: Cache<Key, Arc<Semaphore>>,
}

/// One turn. Dropping it lets the next in its queue go on.
pub struct Turn(Option<OwnedSemaphorePermit>);

impl<Key: Clone + Eq + Hash> Turns<Key> {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, queues: Cache::new(MAX_KEYS) }
    }

    /// Waits until `key` has fewer than its share of turns.
    pub async fn take(&self, key: &Key) -> Turn {
        let new_queue = || Ok::<_, Infallible>(Arc::new(Semaphore::new(self.at_once)));
        let Ok(queue) = self.queues.get_or_insert_with(key, new_queue);
        Turn(queue.acquire_owned().await.ok())
    }
}

impl Turn {
    /// How many hold or wait for a turn of this key, this one included.
    pub fn sharers(&self) -> usize {
        // The cache holds one reference, and each of them another.
        self.0.as_ref().map_or(1, |permit| Arc::strong_count(permit.semaphore()) - 1).max(1)
    }
}
