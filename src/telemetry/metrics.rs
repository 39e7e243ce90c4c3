//! The Prometheus metrics. Each part of the service is handed the ones that it keeps up to date.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use std::time::Duration;

type Label = (&'static str, &'static str);
type Histograms<L> = Family<L, Histogram, fn() -> Histogram>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, prometheus_client::encoding::EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: String,
    pub status: u16,
}

pub struct Metrics {
    registry: Registry,
    request_seconds: Histograms<RequestLabels>,
    pub moves: Counter,
    batch_sizes: Histograms<[Label; 1]>,
    queue_depths: Family<[Label; 1], Gauge>,
    pool_connections: Family<[Label; 1], Gauge>,
    job_steps: Family<[Label; 2], Counter>,
    pub streams: Gauge,
    pub webhook_backlog: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let seconds = Histograms::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.0005, 2.0, 15))
        });
        let sizes =
            Histograms::new_with_constructor(|| Histogram::new(exponential_buckets(1.0, 2.0, 9)));
        let mut registry = Registry::with_prefix("dotbox");
        let all = &mut registry;
        Self {
            request_seconds: add(
                all,
                "http_request_duration_seconds",
                "Requests, and the time until their answers began",
                seconds,
            ),
            moves: add(all, "moves", "Moves committed", Counter::default()),
            batch_sizes: add(all, "batch_size", "Requests served by one statement", sizes),
            queue_depths: add(all, "queue_depth", "Work that waits", Family::default()),
            pool_connections: add(
                all,
                "pool_connections",
                "Pooled database connections",
                Family::default(),
            ),
            job_steps: add(all, "job_steps", "Steps that background jobs took", Family::default()),
            streams: add(all, "streams", "Open event streams and long polls", Gauge::default()),
            webhook_backlog: add(
                all,
                "webhook_backlog",
                "Deliveries that wait to be sent or retried",
                Gauge::default(),
            ),
            registry,
        }
    }

    pub fn note_request(&self, labels: &RequestLabels, took: Duration) {
        self.request_seconds.get_or_create(labels).observe(took.as_secs_f64());
    }

    pub fn note_job_step(&self, job: &'static str, is_ok: bool) {
        let outcome = if is_ok { "ok" } else { "failed" };
        self.job_steps.get_or_create(&[("job", job), ("outcome", outcome)]).inc();
    }

    pub fn batch_sizes(&self, batcher: &'static str) -> Histogram {
        self.batch_sizes.get_or_create_owned(&[("lane", batcher)])
    }

    pub fn queue_depth(&self, queue: &'static str) -> Gauge {
        self.queue_depths.get_or_create_owned(&[("queue", queue)])
    }

    pub fn pool_connections(&self, state: &'static str) -> Gauge {
        self.pool_connections.get_or_create_owned(&[("state", state)])
    }

    /// Every metric, in the OpenMetrics text format.
    pub fn encode(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}

/// OpenMetrics text in Prometheus's older format, which has no `# EOF`, and in which a counter is
/// declared under the name of its samples.
pub fn in_prometheus_format(open_metrics: &str) -> String {
    let counters = open_metrics
        .lines()
        .filter_map(|line| line.strip_prefix("# TYPE ")?.strip_suffix(" counter"));
    counters.fold(open_metrics.replace("# EOF\n", ""), |text, name| {
        text.replace(&format!("# HELP {name} "), &format!("# HELP {name}_total "))
            .replace(&format!("# TYPE {name} "), &format!("# TYPE {name}_total "))
    })
}
