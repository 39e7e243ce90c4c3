//! Running background jobs, through errors and panics, on threads of their own.
//!
//! Every instance runs every job, and the database shares the work out. A job that has no last step is dropped
//! as soon as requests are turned away, and work that is cut short is claimed again later. The heartbeat is
//! one of those, so no clock runs while players cannot move.

use super::{Error, Result};
use crate::telemetry::Metrics;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

const THREADS: usize = 2;
/// A job that has failed runs again within this time.
const RETRY: Duration = Duration::from_secs(1);
/// Long enough for a receiver to answer a webhook, and for that to be recorded.
const TIME_TO_FINISH: Duration = Duration::from_secs(20);

/// When a job should take its next step.
#[derive(Clone, Copy)]
pub enum Next {
    After(Duration),
    /// When it is woken, or else when its poll interval has passed.
    WhenWoken,
    Never,
}

impl Next {
    pub const AT_ONCE: Self = Self::After(Duration::ZERO);

    pub const fn at_once_if(more_to_do: bool) -> Self {
        if more_to_do { Self::AT_ONCE } else { Self::WhenWoken }
    }
}

type Step = Box<dyn Fn() -> BoxFuture<'static, Result<Next>> + Send + Sync>;

pub struct Job {
    name: &'static str,
    /// How long it sleeps if nothing wakes it. This finds what other instances have left to do.
    poll: Duration,
    step: Step,
    wake_up: Arc<Notify>,
    /// How long after a step a wake-up has to wait, so that one step serves many.
    rest: Duration,
    last_step: Option<Step>,
}

/// What a job's steps are called on.
pub trait Owner: Clone + Send + Sync + 'static {}
impl<T: Clone + Send + Sync + 'static> Owner for T {}

fn boxed<T: Owner, F: Future<Output = Result<Next>> + Send + 'static>(
    owner: &T,
    step: fn(T) -> F,
) -> Step {
    let owner = owner.clone();
    Box::new(move || catch_panic(step(owner.clone())).boxed())
}

impl Job {
    pub fn new<T: Owner, F>(name: &'static str, poll: Duration, owner: &T, step: fn(T) -> F) -> Self
    where
        F: Future<Output = Result<Next>> + Send + 'static,
    {
        let (step, wake_up) = (boxed(owner, step), Arc::default());
        Self { name, poll, step, wake_up, rest: Duration::ZERO, last_step: None }
    }

    pub fn woken_by(self, wake_up: &Arc<Notify>, rest: Duration) -> Self {
        Self { wake_up: Arc::clone(wake_up), rest, ..self }
    }

    /// At shutdown the job goes on until the last request is answered, and then takes this step.
    pub fn finishing_with<T: Owner, F>(self, owner: &T, last_step: fn(T) -> F) -> Self
    where
        F: Future<Output = Result<Next>> + Send + 'static,
    {
        Self { last_step: Some(boxed(owner, last_step)), ..self }
    }

    async fn run(self, metrics: Arc<Metrics>, stopping: CancellationToken) {
        let (job, mut is_failing) = (self.name, false);
        while !stopping.is_cancelled() {
            let outcome = tokio::select! {
                outcome = (self.step)() => outcome,
                () = stopping.cancelled(), if self.last_step.is_none() => return,
            };
            metrics.note_job_step(job, outcome.is_ok());
            // A run of failures is logged when it begins and when it ends, not at every attempt.
            match (&outcome, std::mem::replace(&mut is_failing, outcome.is_err())) {
                (Err(error), false) => tracing::warn!(job, %error, "failed; will keep trying"),
                (Ok(_), true) => tracing::info!(job, "recovered"),
                _ => {}
            }
            match outcome {
                Ok(Next::Never) => break,
                Ok(Next::After(Duration::ZERO)) => tokio::task::yield_now().await,
                Ok(Next::After(pause)) => _ = timeout(pause, stopping.cancelled()).await,
                Ok(Next::WhenWoken) => _ = stopping.run_until_cancelled(self.wait(self.poll)).await,
                Err(_) => _ = stopping.run_until_cancelled(self.wait(self.poll.min(RETRY))).await,
            }
        }
        if let Some(last_step) = &self.last_step
            && let Err(error) = last_step().await
        {
            tracing::warn!(job, %error, "could not finish");
        }
    }

    async fn wait(&self, longest: Duration) {
        let _ = timeout(longest, sleep(self.rest).then(|()| self.wake_up.notified())).await;
    }
}

/// The jobs, while they run. Their threads end when this is dropped.
pub struct RunningJobs {
    runtime: Option<Runtime>,
    tasks: TaskTracker,
    finishing: CancellationToken,
}

impl RunningJobs {
    pub fn start(
        jobs: Vec<Job>,
        metrics: &Arc<Metrics>,
        stopping: &CancellationToken,
    ) -> std::io::Result<Self> {
        let runtime = Builder::new_multi_thread()
            .worker_threads(THREADS)
            .thread_name("jobs")
            .enable_all()
            .build()?;
        let (tasks, finishing) = (TaskTracker::new(), CancellationToken::new());
        for job in jobs {
            let end = if job.last_step.is_some() { &finishing } else { stopping };
            tasks.spawn_on(job.run(Arc::clone(metrics), end.clone()), runtime.handle());
        }
        Ok(Self { runtime: Some(runtime), tasks, finishing })
    }

    /// Has the jobs take their last steps, and waits for those.
    pub async fn finish(&self) {
        self.finishing.cancel();
        self.tasks.close();
        let _ = timeout(TIME_TO_FINISH, self.tasks.wait()).await;
    }
}

impl Drop for RunningJobs {
    fn drop(&mut self) {
        // Dropping a runtime waits for its threads, which async code must not do.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

/// Turns a panic in `work` into an error. The panic's own message has gone to standard error.
pub async fn catch_panic<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or(Err(Error::Busy("a task panicked")))
}
