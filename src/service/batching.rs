use crate::store::{BatchJob, BatchMetrics, Batcher, Store};
use crate::telemetry::Metrics;

/// Starts a batcher on a connection of its own. `name` is its label in the metrics.
pub fn start_batcher<J: BatchJob>(
    name: &'static str,
    job: J,
    store: &Store,
    metrics: &Metrics,
) -> Batcher<J> {
    let metrics = BatchMetrics {
        batch_sizes: metrics.batch_sizes(name),
        queue_depth: metrics.queue_depth(name),
    };
    Batcher::start(job, store.dedicated_connection(), metrics)
}
