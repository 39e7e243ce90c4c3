//! Batching with no timer: a lane takes whatever has queued while its last batch ran.

use super::metrics::Metrics;
use super::{Error, Result};
use crate::store::{self, Connection, DedicatedConnection};
use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};

const MAX_BATCH: usize = 256;
/// Beyond this, waiting would take longer than a client's retry.
const MAX_QUEUED: usize = 1024;

/// Something that costs little more for many requests than for one.
pub trait BatchJob: 'static {
    const NAME: &'static str;
    type Input: Send + Sync;
    type Output: Send;

    /// Gives one output for each input, in order, or does nothing at all.
    fn run(
        connection: &mut Connection,
        batch: &[Self::Input],
    ) -> impl Future<Output = store::Result<Vec<Self::Output>>> + Send;
}

type Reply<W> = oneshot::Sender<store::Result<<W as BatchJob>::Output>>;

/// A queue with a task and a connection of its own.
pub struct Batcher<W: BatchJob>(mpsc::Sender<(W::Input, Reply<W>)>);

impl<W: BatchJob> Batcher<W> {
    pub fn start(link: DedicatedConnection, metrics: &Metrics) -> Self {
        let (sender, queue) = mpsc::channel(MAX_QUEUED);
        tokio::spawn(Self::serve(link, queue, metrics.batch_sizes(W::NAME)));
        Self(sender)
    }

    pub async fn submit(&self, input: W::Input) -> Result<W::Output> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send((input, reply)).map_err(|_| Error::Busy("the service is overloaded"))?;
        Ok(answer.await.map_err(|_| Error::Busy("the service is stopping"))??)
    }

    /// Its name, and how many requests wait in it.
    pub fn queue(&self) -> (&'static str, usize) {
        (W::NAME, MAX_QUEUED - self.0.capacity())
    }

    async fn serve(
        mut link: DedicatedConnection,
        mut queue: mpsc::Receiver<(W::Input, Reply<W>)>,
        sizes: Histogram,
    ) {
        let mut waiting = Vec::new();
        while queue.recv_many(&mut waiting, MAX_BATCH).await > 0 {
            sizes.observe(waiting.len() as f64);
            let (batch, mut replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
            let outputs = match link.take().await {
                Ok(connection) => Self::run_all(&mut link, connection, &batch).await,
                // All who wait hear it now, and not one time-out later for each batch.
                Err(error) => {
                    replies.extend((0..queue.len()).filter_map(|_| Some(queue.try_recv().ok()?.1)));
                    replies.iter().map(|_| Err(error.clone())).collect()
                }
            };
            drop(batch);
            for (reply, output) in replies.into_iter().zip(outputs) {
                let _ = reply.send(output);
            }
        }
    }

    async fn run_all(
        link: &mut DedicatedConnection,
        connection: Connection,
        batch: &[W::Input],
    ) -> Vec<store::Result<W::Output>> {
        match link.lend(connection, async |connection| W::run(connection, batch).await).await {
            Ok(outputs) => outputs.into_iter().map(Ok).collect(),
            // A write may have landed, so it must not be tried again here.
            Err(error @ store::Error::Unavailable(_)) => {
                batch.iter().map(|_| Err(error.clone())).collect()
            }
            // Nothing was stored. One bad input must not fail the others.
            Err(_) => {
                let mut outputs = Vec::new();
                for single in batch.chunks(1) {
                    match link.run(async |connection| W::run(connection, single).await).await {
                        Ok(output) => outputs.extend(output.into_iter().map(Ok)),
                        Err(error) => outputs.push(Err(error)),
                    }
                }
                outputs
            }
        }
    }
}
