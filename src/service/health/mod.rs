//! What load balancers and monitoring ask.

use super::writer::{GameWriter, Heartbeat};
use super::{Error, Result};
use crate::store::webhooks::outbox;
use crate::store::{self, Store};
use crate::telemetry::Metrics;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;

/// Counting further would make a scrape slow just when it matters.
const MAX_COUNTED_BACKLOG: i64 = 100_000;
/// A scrape must answer while the database does not.
const BACKLOG_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Health {
    store: Store,
    writer: Arc<GameWriter>,
    metrics: Arc<Metrics>,
}

impl Health {
    pub(super) fn new(store: &Store, writer: &Arc<GameWriter>, metrics: &Arc<Metrics>) -> Self {
        Self { store: store.clone(), writer: Arc::clone(writer), metrics: Arc::clone(metrics) }
    }

    pub async fn check_ready(&self) -> Result<()> {
        let checked = async {
            self.writer.check_ready().await?;
            Ok(self.store.check_connections().await?)
        };
        checked.await.map_err(|error| match error {
            Error::Store(cause @ (store::Error::Failed(_) | store::Error::Corrupt(_))) => {
                tracing::error!(%cause, "not ready");
                Error::Busy(Heartbeat::REFUSED)
            }
            other => other,
        })
    }

    /// Every metric as of now, in the OpenMetrics text format.
    pub async fn scrape(&self) -> String {
        if let Ok(Ok(waiting)) = timeout(BACKLOG_TIMEOUT, self.webhook_backlog()).await {
            self.metrics.webhook_backlog.set(waiting);
        }
        for (state, connections) in self.store.pool_states() {
            self.metrics.pool_connections(state).set(connections);
        }
        self.metrics.encode()
    }

    async fn webhook_backlog(&self) -> Result<i64> {
        Ok(outbox::backlog(&mut *self.store.acquire().await?, MAX_COUNTED_BACKLOG).await?)
    }
}
