//! A bounded number of threads for the engine, at a lower priority than requests.

use crate::bot::Budget;
use crate::game::{GameId, PlayerId};
use crate::service::turns::Turns;
use crate::service::{Error, Result};
use prometheus_client::metrics::gauge::Gauge;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

/// Enough for a sensible move, however little time is left.
const MIN_THINKING_TIME: Duration = Duration::from_millis(2);
/// The time that a token's analysis gets while others wait. It is less if more wait than there are threads.
const CONTENDED_TIME: Duration = Duration::from_secs(1);

/// Whom a bot plays: a player, or the guest or bot of one game.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Opponent {
    Player(PlayerId),
    InGame(GameId),
}

pub struct EnginePool {
    by_opponent: Turns<Opponent>,
    threads: usize,
    free: Arc<Semaphore>,
    waiting: Gauge,
    /// Each running analysis of a token holds a clone, so the reference count says how many there are.
    token_work: Arc<()>,
    stopping: CancellationToken,
}

impl EnginePool {
    pub fn new(threads: usize, waiting: Gauge, stopping: &CancellationToken) -> Self {
        Self {
            by_opponent: Turns::new(1),
            threads,
            free: Arc::new(Semaphore::new(threads)),
            waiting,
            token_work: Arc::default(),
            stopping: stopping.clone(),
        }
    }

    /// Runs `work` for up to `time`. If every thread is busy it waits for a token's work, which is
    /// then cut short, and is refused if there is none.
    pub async fn run_fairly<T: Send + 'static>(
        &self,
        time: Duration,
        is_for_token: bool,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        const BUSY: Error = Error::Busy("every analysis thread is busy");
        let thread = match Arc::clone(&self.free).try_acquire_owned() {
            Ok(thread) => thread,
            Err(_) if Arc::strong_count(&self.token_work) == 1 => return Err(BUSY),
            Err(_) => {
                let _waiting = Waiting::in_queue(&self.waiting);
                let thread =
                    timeout(CONTENDED_TIME * 3, Arc::clone(&self.free).acquire_owned()).await;
                thread.ok().and_then(std::result::Result::ok).ok_or(BUSY)?
            }
        };
        let token_work = is_for_token.then(|| Arc::clone(&self.token_work));
        let (waiting, threads) = (self.waiting.clone(), self.threads as f64);
        let allowed = move || match waiting.get() {
            others @ 1.. if token_work.is_some() => {
                time.min(CONTENDED_TIME.div_f64((others as f64 / threads).max(1.0)))
            }
            _ => time,
        };
        self.run(thread, allowed, work).await
    }

    /// Runs `work` within about `time` from now, however many others want to: they share that time. The
    /// work for one `opponent` goes one at a time, so that their many games cost others no more than one.
    pub async fn run_soon<T: Send + 'static>(
        &self,
        opponent: Opponent,
        time: Duration,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let asked = Instant::now();
        let turn = self.by_opponent.take(&opponent).await;
        let waiting = Waiting::in_queue(&self.waiting);
        let thread = Arc::clone(&self.free).acquire_owned().await;
        drop(waiting);
        let others = self.waiting.get();
        let share = time.div_f64(1.0 + others as f64 / self.threads as f64);
        let left = time.saturating_sub(asked.elapsed());
        let thread = thread.map_err(|_| Error::Busy("the service is stopping"))?;
        self.run(thread, move || left.min(share.div_f64(turn.sharers() as f64)), work).await
    }

    async fn run<T: Send + 'static>(
        &self,
        thread: OwnedSemaphorePermit,
        allowed: impl Fn() -> Duration + Send + 'static,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let (started, stopping) = (Instant::now(), self.stopping.clone());
        let think = move || {
            // It yields to the threads that serve requests. Only Linux has a priority for each thread.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
            let spent = || {
                if stopping.is_cancelled() {
                    1.0
                } else {
                    started.elapsed().div_duration_f64(allowed().max(MIN_THINKING_TIME))
                }
            };
            let outcome = work(Budget::new(&spent));
            drop((thread, allowed));
            drop(reply.send(outcome));
        };
        // If it cannot start, `reply` is dropped, which is reported below.
        drop(std::thread::Builder::new().name("engine".to_owned()).spawn(think));
        answer.await.map_err(|_| Error::Busy("the engine's thread failed"))
    }
}

/// Counts in the gauge until it is dropped, also if its request is.
struct Waiting<'a>(&'a Gauge);

impl<'a> Waiting<'a> {
    fn in_queue(gauge: &'a Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}
