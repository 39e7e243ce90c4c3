//! A bounded number of threads for the engine, at a lower priority than requests.

use crate::bot::Budget;
use crate::service::{Error, Result};
use prometheus_client::metrics::gauge::Gauge;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio_util::sync::CancellationToken;

/// Enough for a sensible move, however little time is left.
const MIN_THINKING_TIME: Duration = Duration::from_millis(2);

pub struct EnginePool {
    threads: usize,
    free: Arc<Semaphore>,
    waiting: Gauge,
    stopping: CancellationToken,
}

impl EnginePool {
    pub fn new(threads: usize, waiting: Gauge, stopping: &CancellationToken) -> Self {
        Self {
            threads,
            free: Arc::new(Semaphore::new(threads)),
            waiting,
            stopping: stopping.clone(),
        }
    }

    /// Runs `work` for all of `time`, if a thread is free now.
    pub async fn run_or_refuse<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let thread = Arc::clone(&self.free).try_acquire_owned();
        self.run(thread.map_err(|_| Error::Busy("every analysis thread is busy"))?, time, work)
            .await
    }

    /// Runs `work` within about `time` from now, however many others want to: they share that time.
    pub async fn run_soon<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let asked = Instant::now();
        self.waiting.inc();
        let thread = Arc::clone(&self.free).acquire_owned().await;
        let others = self.waiting.dec() - 1;
        let share = time.div_f64(1.0 + others as f64 / self.threads as f64);
        let time = share.min(time.saturating_sub(asked.elapsed()));
        self.run(thread.map_err(|_| Error::Busy("the service is stopping"))?, time, work).await
    }

    async fn run<T: Send + 'static>(
        &self,
        thread: OwnedSemaphorePermit,
        time: Duration,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let (started, time, stopping) =
            (Instant::now(), time.max(MIN_THINKING_TIME), self.stopping.clone());
        let think = move || {
            lower_thread_priority();
            let spent = || {
                if stopping.is_cancelled() { 1.0 } else { started.elapsed().div_duration_f64(time) }
            };
            let outcome = work(Budget::new(&spent));
            drop(thread);
            drop(reply.send(outcome));
        };
        // If it cannot start, `reply` is dropped, which is reported below.
        drop(std::thread::Builder::new().name("engine".to_owned()).spawn(think));
        answer.await.map_err(|_| Error::Busy("the engine's thread failed"))
    }
}

/// Only Linux has a priority for each thread.
fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
}
