//! Batching with no timer: a lane takes whatever has queued while its last batch ran.

use super::{Error, Result};
use crate::store::{self, Connection, Link};
use tokio::sync::{mpsc, oneshot};

const MAX_BATCH: usize = 256;
/// Beyond this, waiting would take longer than a client's retry.
const MAX_QUEUED: usize = 2048;

/// Something that costs little more for many requests than for one.
pub trait Work: 'static {
    type Input: Send + Sync;
    type Output: Send;

    /// Gives one output for each input, in order, or does nothing at all.
    fn run(
        connection: &mut Connection,
        batch: &[Self::Input],
    ) -> impl Future<Output = store::Result<Vec<Self::Output>>> + Send;
}

type Reply<W> = oneshot::Sender<store::Result<<W as Work>::Output>>;

/// A queue with a task and a connection of its own.
pub struct Lane<W: Work>(mpsc::Sender<(W::Input, Reply<W>)>);

impl<W: Work> Lane<W> {
    pub fn start(link: Link) -> Self {
        let (sender, queue) = mpsc::channel(MAX_QUEUED);
        tokio::spawn(Self::serve(link, queue));
        Self(sender)
    }

    pub async fn submit(&self, input: W::Input) -> Result<W::Output> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send((input, reply)).map_err(|_| Error::Busy("the service is overloaded"))?;
        Ok(answer.await.map_err(|_| Error::Busy("the service is stopping"))??)
    }

    async fn serve(mut link: Link, mut queue: mpsc::Receiver<(W::Input, Reply<W>)>) {
        let mut waiting = Vec::new();
        while queue.recv_many(&mut waiting, MAX_BATCH).await > 0 {
            let (batch, replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
            let outputs = Self::run_all(&mut link, &batch).await;
            drop(batch);
            for (reply, output) in replies.into_iter().zip(outputs) {
                let _ = reply.send(output);
            }
        }
    }

    async fn run_all(link: &mut Link, batch: &[W::Input]) -> Vec<store::Result<W::Output>> {
        match Self::run(link, batch).await {
            Ok(outputs) => outputs.into_iter().map(Ok).collect(),
            // A write may have landed, so it must not be tried again here.
            Err(error @ store::Error::Unavailable(_)) => {
                batch.iter().map(|_| Err(error.clone())).collect()
            }
            // Nothing was stored. One bad input must not fail the others.
            Err(_) => {
                let mut outputs = Vec::new();
                for single in batch.chunks(1) {
                    match Self::run(link, single).await {
                        Ok(output) => outputs.extend(output.into_iter().map(Ok)),
                        Err(error) => outputs.push(Err(error)),
                    }
                }
                outputs
            }
        }
    }

    async fn run(link: &mut Link, batch: &[W::Input]) -> store::Result<Vec<W::Output>> {
        let mut connection = link.take().await?;
        let outputs = Link::in_time(W::run(&mut connection, batch)).await?;
        link.keep(connection);
        Ok(outputs)
    }
}
