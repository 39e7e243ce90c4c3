//! Group commit: a batcher runs, as one statement, whatever was queued since its previous statement began.

use super::{Connection, DedicatedConnection, Error, Result, Store};
use crate::telemetry::Metrics;
use futures_util::FutureExt;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

const MAX_BATCH: usize = 256;
/// With a longer queue, waiting would take longer than a client's retry.
const MAX_QUEUED_REQUESTS: usize = 1024;
/// Half a batch, so that background work delays a request by less than one statement.
const MAX_QUEUED_BACKGROUND: usize = MAX_BATCH / 2;

/// Database work that costs little more for many inputs than for one.
pub trait BatchJob: Send + Sync + 'static {
    type Input: Send + Sync;
    type Output: Send;

    /// Returns one output for each input, in order. If it fails, it must have stored nothing.
    fn run(
        &self,
        connection: &mut Connection,
        batch: &[Self::Input],
    ) -> impl Future<Output = Result<Vec<Self::Output>>> + Send;

    /// Fails if a batch would fail now, whatever its inputs. It stores nothing.
    fn probe(&self, connection: &mut Connection) -> impl Future<Output = Result<()>> + Send {
        super::ping(connection)
    }
}

/// Each priority has its own places in the queue, so background work never causes a request to be refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// A client is waiting. It is refused at once if its places are taken.
    Request,
    /// It waits for a place.
    Background,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum BatchError {
    #[error("the queue is full")]
    Overloaded,
    /// A write may or may not have landed.
    #[error("the batch panicked, or the program is stopping")]
    Interrupted,
    #[error(transparent)]
    Store(#[from] Error),
}

/// A queue with a task and a connection of its own. The task ends when this is dropped.
pub struct Batcher<J: BatchJob> {
    queue: mpsc::UnboundedSender<Message<J>>,
    request_places: Arc<Semaphore>,
    background_places: Arc<Semaphore>,
    queue_depth: Gauge,
}

type Outcome<T> = std::result::Result<T, BatchError>;
type Reply<T> = oneshot::Sender<Result<T>>;

enum Message<J: BatchJob> {
    Input { input: J::Input, reply: Reply<J::Output>, _place: OwnedSemaphorePermit },
    Probe(Reply<()>),
}

impl<J: BatchJob> Batcher<J> {
    /// `name` is its label in the metrics.
    pub fn start(name: &'static str, job: J, store: &Store, metrics: &Metrics) -> Self {
        let ((queue, receiver), queue_depth) =
            (mpsc::unbounded_channel(), metrics.queue_depth(name));
        let worker = Worker { job, connection: store.dedicated_connection() };
        tokio::spawn(worker.run(receiver, metrics.batch_sizes(name), queue_depth.clone()));
        Self {
            queue,
            request_places: Arc::new(Semaphore::new(MAX_QUEUED_REQUESTS)),
            background_places: Arc::new(Semaphore::new(MAX_QUEUED_BACKGROUND)),
            queue_depth,
        }
    }

    /// Once it is queued, the input is run even if this future is dropped.
    pub async fn submit(&self, input: J::Input, priority: Priority) -> Outcome<J::Output> {
        let place = match priority {
            Priority::Request => Arc::clone(&self.request_places).try_acquire_owned().ok(),
            Priority::Background => Arc::clone(&self.background_places).acquire_owned().await.ok(),
        };
        let (reply, outcome) = oneshot::channel();
        let message = Message::Input { input, reply, _place: place.ok_or(BatchError::Overloaded)? };
        self.queue_depth.inc();
        self.queue.send(message).map_err(|_| BatchError::Interrupted)?;
        Ok(outcome.await.map_err(|_| BatchError::Interrupted)??)
    }

    /// Runs the job's [probe](BatchJob::probe) on the batcher's own task and connection.
    pub async fn probe(&self) -> Outcome<()> {
        let (reply, outcome) = oneshot::channel();
        self.queue.send(Message::Probe(reply)).map_err(|_| BatchError::Interrupted)?;
        Ok(outcome.await.map_err(|_| BatchError::Interrupted)??)
    }
}

struct Worker<J: BatchJob> {
    job: J,
    connection: DedicatedConnection,
}

impl<J: BatchJob> Worker<J> {
    async fn run(
        mut self,
        mut queue: mpsc::UnboundedReceiver<Message<J>>,
        sizes: Histogram,
        depth: Gauge,
    ) {
        let mut messages = Vec::new();
        while queue.recv_many(&mut messages, MAX_BATCH).await > 0 {
            let connected = self.connection.connect().await;
            if connected.is_err() {
                // The whole queue fails with it, or each later batch would wait for a timeout of its own.
                messages.extend((0..queue.len()).map_while(|_| queue.try_recv().ok()));
            }
            let (mut batch, mut replies, mut probes) = (Vec::new(), Vec::new(), Vec::new());
            for message in messages.drain(..) {
                match message {
                    Message::Input { input, reply, .. } => {
                        batch.push(input);
                        replies.push(reply);
                    }
                    Message::Probe(reply) => probes.push(reply),
                }
            }
            depth.dec_by(batch.len() as i64);
            if let Err(error) = connected {
                replies.into_iter().for_each(|reply| _ = reply.send(Err(error.clone())));
                probes.into_iter().for_each(|reply| _ = reply.send(Err(error.clone())));
                continue;
            }
            let answer = async {
                if !batch.is_empty() {
                    sizes.observe(batch.len() as f64);
                    let outputs = self.run_batch(batch).await;
                    replies.into_iter().zip(outputs).for_each(|(reply, it)| _ = reply.send(it));
                }
                if !probes.is_empty() {
                    let outcome = self.connection.run(async |it| self.job.probe(it).await).await;
                    probes.into_iter().for_each(|reply| _ = reply.send(outcome.clone()));
                }
            };
            // A panic drops these replies and the connection. The next batch is unharmed.
            if AssertUnwindSafe(answer).catch_unwind().await.is_err() {
                tracing::error!(job = std::any::type_name::<J>(), "a batch panicked");
            }
        }
    }

    async fn run_batch(&mut self, batch: Vec<J::Input>) -> Vec<Result<J::Output>> {
        let (job, batch) = (&self.job, &batch[..]);
        match self.connection.run(async |it| job.run(it, batch).await).await {
            Ok(outputs) => outputs.into_iter().map(Ok).collect(),
            // A write may have landed, so it must not be tried again here.
            Err(error @ Error::Unavailable(_)) => {
                batch.iter().map(|_| Err(error.clone())).collect()
            }
            // Nothing was stored. Run each input alone, so that a bad one fails no other.
            Err(_) => {
                let mut outputs = Vec::new();
                for single in batch.chunks(1) {
                    match self.connection.run(async |it| job.run(it, single).await).await {
                        Ok(output) => outputs.extend(output.into_iter().map(Ok)),
                        Err(error) => outputs.push(Err(error)),
                    }
                }
                outputs
            }
        }
    }
}
