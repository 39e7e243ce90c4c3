//! A queue of searches for each pool, and a task for as long as that queue has any.

use super::batch::{self, Attempt, Search};
use crate::game::matching::Terms;
use crate::service::Result;
use crate::service::jobs::catch_panic;
use crate::service::writer::GameWriter;
use crate::store::{BatchError, Store};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use tokio::sync::{Semaphore, oneshot};

/// Small enough that another pool's batch never waits long for a connection or a core.
const MAX_BATCH: usize = 64;
/// With a longer queue, waiting would take longer than a client's retry.
const MAX_QUEUED: usize = 4096;

type Queued = (Search, oneshot::Sender<Result<Attempt>>);

pub struct Queues {
    store: Store,
    writer: Arc<GameWriter>,
    /// A pool has an entry here exactly while its task runs.
    by_terms: Mutex<HashMap<Terms, VecDeque<Queued>>>,
    /// Pools take turns at half of the pooled connections.
    connections: Semaphore,
}

impl Queues {
    pub fn new(store: &Store, writer: &Arc<GameWriter>) -> Self {
        Self {
            store: store.clone(),
            writer: Arc::clone(writer),
            by_terms: Mutex::default(),
            connections: Semaphore::new(store.pool_size().div_ceil(2) as usize),
        }
    }

    pub async fn submit(self: &Arc<Self>, terms: &Terms, search: Search) -> Result<Attempt> {
        let (reply, outcome) = oneshot::channel();
        {
            let mut by_terms = self.by_terms.lock();
            let queue = by_terms.entry(terms.clone()).or_insert_with(|| {
                tokio::spawn(Arc::clone(self).serve(terms.clone()));
                VecDeque::new()
            });
            if queue.len() >= MAX_QUEUED {
                return Err(BatchError::Overloaded.into());
            }
            queue.push_back((search, reply));
        }
        outcome.await.unwrap_or(Err(BatchError::Interrupted.into()))
    }

    async fn serve(self: Arc<Self>, terms: Terms) {
        loop {
            let _connection = self.connections.acquire().await;
            let Some(queued) = self.next_batch(&terms) else { return };
            let (searches, replies): (Vec<_>, Vec<_>) = queued.into_iter().unzip();
            let outcomes =
                catch_panic(batch::run(&self.store, &self.writer, &terms, &searches)).await;
            let outcomes = outcomes
                .unwrap_or_else(|error| searches.iter().map(|_| Err(error.clone())).collect());
            for (reply, outcome) in replies.into_iter().zip(outcomes) {
                let _ = reply.send(outcome);
            }
        }
    }

    /// The next searches, each by a different player. `None` ends the pool's task.
    fn next_batch(&self, terms: &Terms) -> Option<Vec<Queued>> {
        let mut by_terms = self.by_terms.lock();
        let queue = by_terms.get_mut(terms)?;
        let (mut batch, mut repeats, mut players) = (Vec::new(), Vec::new(), HashSet::new());
        while batch.len() < MAX_BATCH
            && let Some((search, reply)) = queue.pop_front()
        {
            match reply.is_closed() {
                true => {}
                false if players.insert(search.player.clone()) => batch.push((search, reply)),
                false => repeats.push((search, reply)),
            }
        }
        queue.extend(repeats);
        if batch.is_empty() {
            by_terms.remove(terms);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}
