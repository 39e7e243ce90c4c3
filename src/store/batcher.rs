//! Group commit: a batcher runs, as one statement, whatever was queued since its previous statement began.

use super::{Connection, DedicatedConnection, Error, Result};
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

    /// Fails if a batch would fail now for another reason than its connection. It stores nothing.
    fn probe(&self, _: &mut Connection) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}

/// Each has its own places in the queue, so background work never causes a request to be refused.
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

pub struct BatchMetrics {
    pub batch_sizes: Histogram,
    pub queue_depth: Gauge,
}

/// A queue with a task and a connection of its own. The task ends when this is dropped.
pub struct Batcher<J: BatchJob> {
    queue: mpsc::UnboundedSender<Message<J>>,
    request_places: Arc<Semaphore>,
    background_places: Arc<Semaphore>,
    queue_depth: Gauge,
}

type Outcome<J> = std::result::Result<<J as BatchJob>::Output, BatchError>;

type Reply<T> = oneshot::Sender<std::result::Result<T, BatchError>>;

enum Message<J: BatchJob> {
    Input { input: J::Input, reply: Reply<J::Output>, _place: OwnedSemaphorePermit },
    Probe(Reply<()>),
}

impl<J: BatchJob> Batcher<J> {
    pub fn start(job: J, connection: DedicatedConnection, metrics: BatchMetrics) -> Self {
        let (queue, receiver) = mpsc::unbounded_channel();
        let queue_depth = metrics.queue_depth.clone();
        tokio::spawn(Worker { job, connection, receiver, metrics }.run());
        Self {
            queue,
            request_places: Arc::new(Semaphore::new(MAX_QUEUED_REQUESTS)),
            background_places: Arc::new(Semaphore::new(MAX_QUEUED_BACKGROUND)),
            queue_depth,
        }
    }

    /// Once it is queued, the input is run even if this future is dropped.
    pub async fn submit(&self, input: J::Input, priority: Priority) -> Outcome<J> {
        let place = match priority {
            Priority::Request => Arc::clone(&self.request_places).try_acquire_owned().ok(),
            Priority::Background => Arc::clone(&self.background_places).acquire_owned().await.ok(),
        };
        let (reply, outcome) = oneshot::channel();
        let message = Message::Input { input, reply, _place: place.ok_or(BatchError::Overloaded)? };
        self.queue_depth.inc();
        self.queue.send(message).map_err(|_| BatchError::Interrupted)?;
        outcome.await.unwrap_or(Err(BatchError::Interrupted))
    }

    /// Runs the job's [probe](BatchJob::probe) on the batcher's own task and connection.
    pub async fn probe(&self) -> std::result::Result<(), BatchError> {
        let (reply, outcome) = oneshot::channel();
        self.queue.send(Message::Probe(reply)).map_err(|_| BatchError::Interrupted)?;
        outcome.await.unwrap_or(Err(BatchError::Interrupted))
    }
}

struct Worker<J: BatchJob> {
    job: J,
    connection: DedicatedConnection,
    receiver: mpsc::UnboundedReceiver<Message<J>>,
    metrics: BatchMetrics,
}

impl<J: BatchJob> Worker<J> {
    async fn run(mut self) {
        let mut messages = Vec::new();
        while self.receiver.recv_many(&mut messages, MAX_BATCH).await > 0 {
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
            self.metrics.queue_depth.dec_by(batch.len() as i64);
            // A panic drops these replies and the connection. The next batch is unharmed.
            if AssertUnwindSafe(self.answer(batch, replies, probes)).catch_unwind().await.is_err() {
                tracing::error!(job = std::any::type_name::<J>(), "a batch panicked");
            }
        }
    }

    async fn answer(
        &mut self,
        batch: Vec<J::Input>,
        replies: Vec<Reply<J::Output>>,
        probes: Vec<Reply<()>>,
    ) {
        if !batch.is_empty() {
            self.metrics.batch_sizes.observe(batch.len() as f64);
            let outputs = match self.connect().await {
                Ok(connection) => self.run_batch(connection, &batch).await,
                Err(error) => batch.iter().map(|_| Err(error.clone())).collect(),
            };
            // Dropped first, so that a caller who shares an input with us can take it back uncopied.
            drop(batch);
            for (reply, output) in replies.into_iter().zip(outputs) {
                let _ = reply.send(output.map_err(BatchError::Store));
            }
        }
        if !probes.is_empty() {
            let outcome = match self.connect().await {
                Ok(it) => self.connection.run_on(it, async |it| self.job.probe(it).await).await,
                Err(error) => Err(error),
            };
            for reply in probes {
                let _ = reply.send(outcome.clone().map_err(BatchError::Store));
            }
        }
    }

    /// If this fails, the whole queue fails with it, or each later batch would wait for a timeout
    /// of its own.
    async fn connect(&mut self) -> Result<Connection> {
        let error = match self.connection.take().await {
            Ok(connection) => return Ok(connection),
            Err(error) => error,
        };
        for _ in 0..self.receiver.len() {
            match self.receiver.try_recv() {
                Ok(Message::Input { reply, .. }) => {
                    self.metrics.queue_depth.dec();
                    let _ = reply.send(Err(error.clone().into()));
                }
                Ok(Message::Probe(reply)) => _ = reply.send(Err(error.clone().into())),
                Err(_) => break,
            }
        }
        Err(error)
    }

    async fn run_batch(
        &mut self,
        connection: Connection,
        batch: &[J::Input],
    ) -> Vec<Result<J::Output>> {
        let job = &self.job;
        match self.connection.run_on(connection, async |it| job.run(it, batch).await).await {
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
