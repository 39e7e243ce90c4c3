//! Serving a crowd that wants the same lock: a queue for each key, and a task for as long as that queue has
//! any requests. The task serves whatever has queued in one transaction, so nobody waits with a connection.

use super::Result;
use super::jobs::catch_panic;
use crate::game::PlayerId;
use crate::store::{BatchError, Store};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::sync::Arc;
use tokio::sync::{Semaphore, oneshot};

/// Small enough that another key's batch never waits long for a connection or a core.
const MAX_BATCH: usize = 64;
/// With a longer queue, waiting would take longer than a client's retry.
const MAX_QUEUED: usize = 4096;

pub trait Desk: Send + Sync + 'static {
    type Key: Clone + Eq + Hash + Send + Sync;
    type Request: Send + Sync;
    type Answer: Send;

    fn player(request: &Self::Request) -> &PlayerId;

    /// Returns an outcome for each request, in order. The requests are of different players.
    fn serve(
        &self,
        key: &Self::Key,
        requests: &[Self::Request],
    ) -> impl Future<Output = Result<Vec<Result<Self::Answer>>>> + Send;
}

type Queued<D> = (<D as Desk>::Request, oneshot::Sender<Result<<D as Desk>::Answer>>);

pub struct Queues<D: Desk> {
    desk: D,
    /// A key has an entry here exactly while its task runs.
    by_key: Mutex<HashMap<D::Key, VecDeque<Queued<D>>>>,
    /// The keys take turns at half of the pooled connections.
    connections: Semaphore,
}

impl<D: Desk> Queues<D> {
    pub fn new(store: &Store, desk: D) -> Arc<Self> {
        let connections = Semaphore::new(store.pool_size().div_ceil(2) as usize);
        Arc::new(Self { desk, by_key: Mutex::default(), connections })
    }

    pub async fn submit(self: &Arc<Self>, key: &D::Key, request: D::Request) -> Result<D::Answer> {
        let (reply, outcome) = oneshot::channel();
        {
            let mut by_key = self.by_key.lock();
            let queue = by_key.entry(key.clone()).or_insert_with(|| {
                tokio::spawn(Arc::clone(self).serve(key.clone()));
                VecDeque::new()
            });
            if queue.len() >= MAX_QUEUED {
                return Err(BatchError::Overloaded.into());
            }
            queue.push_back((request, reply));
        }
        outcome.await.unwrap_or(Err(BatchError::Interrupted.into()))
    }

    async fn serve(self: Arc<Self>, key: D::Key) {
        loop {
            let _connection = self.connections.acquire().await;
            let Some(queued) = self.next_batch(&key) else { return };
            let (requests, replies): (Vec<_>, Vec<_>) = queued.into_iter().unzip();
            let outcomes = catch_panic(self.desk.serve(&key, &requests)).await;
            let outcomes = outcomes
                .unwrap_or_else(|error| requests.iter().map(|_| Err(error.clone())).collect());
            for (reply, outcome) in replies.into_iter().zip(outcomes) {
                let _ = reply.send(outcome);
            }
        }
    }

    /// The next requests, each of a different player. `None` ends the key's task.
    fn next_batch(&self, key: &D::Key) -> Option<Vec<Queued<D>>> {
        let mut by_key = self.by_key.lock();
        let queue = by_key.get_mut(key)?;
        let (mut batch, mut repeats, mut players) = (Vec::new(), Vec::new(), HashSet::new());
        while batch.len() < MAX_BATCH
            && let Some((request, reply)) = queue.pop_front()
        {
            match reply.is_closed() {
                true => {}
                false if players.insert(D::player(&request).clone()) => {
                    batch.push((request, reply))
                }
                false => repeats.push((request, reply)),
            }
        }
        // To the front, so that each player's requests keep their order.
        repeats.into_iter().rev().for_each(|repeat| queue.push_front(repeat));
        if batch.is_empty() {
            by_key.remove(key);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}
