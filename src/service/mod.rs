//! The use cases. Each checks who is asking, and changes games only through the write path.

mod access;
mod analysis;
mod bots;
mod credentials;
mod doors;
mod error;
mod export;
mod filtered_boards;
mod games;
mod idempotency;
mod imports;
mod lane;
mod leaderboard;
mod lifecycle;
mod limits;
mod listing;
mod live;
mod matchmaking;
mod metrics;
mod moves;
mod pending;
mod players;
mod recent;
mod stats;
mod thinkers;
mod upkeep;
mod webhooks;
mod work;
mod write_path;

pub use access::{Caller, VisibleGame};
pub use credentials::{ApiKey, Credential, TokenScope};
pub use doors::AccessPolicy;
pub use error::{Error, Result};
pub use games::NewGame;
pub use idempotency::IdempotencyKey;
pub use imports::Unfinished;
pub use leaderboard::{Ranked, Start};
pub use lifecycle::{Answer, Command};
pub use limits::Limits;
pub use live::{Progress, Update};
pub use metrics::RequestLabels;
pub use moves::EdgeInput;
pub use webhooks::AddressFilter;

use crate::game::{Context, Time, Timeouts};
use crate::store::Store;
use lane::Batcher;
use std::sync::Arc;
use thinkers::EnginePool;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

/// Searches with the same terms queue for one lock. More than this would only fill the pool.
const SEARCHES_AT_ONCE: usize = 3;
/// Keeps a crowd of watchers from filling the lane in which players' tokens are checked.
const RECHECKS_AT_ONCE: usize = 200;

#[derive(Default)]
pub struct Settings {
    /// With none, the service is keyless.
    pub api_keys: Vec<ApiKey>,
    pub timeouts: Timeouts,
    pub webhook_addresses: AddressFilter,
    pub limits: Limits,
    pub bot_threads: usize,
    pub analysis_threads: usize,
}

pub struct Service {
    /// Cancelled when the program is asked to stop. Whatever waits on a client gives up then.
    pub stopping: CancellationToken,
    pub metrics: metrics::Metrics,
    settings: Settings,
    store: Store,
    games: Batcher<work::LoadGames>,
    tokens: Batcher<work::LookUpTokens>,
    steps: Batcher<work::WriteSteps>,
    /// Apart from `steps`, so that ordinary moves never wait for the ledger.
    endings: Batcher<work::WriteEndings>,
    recent: recent::GameCache,
    filtered_boards: filtered_boards::FilteredBoards,
    hub: Arc<live::Hub>,
    /// Tells our own wake-ups from those of others.
    instance: Uuid,
    throttle: limits::Throttle,
    streams: limits::ConcurrencyLimit,
    analyses: limits::ConcurrencyLimit,
    bot_turns: pending::Pending,
    /// Apart, so that no analysis keeps a bot waiting.
    bot_threads: EnginePool,
    analysis_threads: EnginePool,
    rechecks: Semaphore,
    searches: Semaphore,
}

impl Service {
    /// Starts the lanes on the current runtime. They stop when the service is dropped.
    pub fn start(store: Store, settings: Settings) -> Self {
        let (metrics, stopping) = (metrics::Metrics::new(), CancellationToken::new());
        Self {
            games: Batcher::start(store.link(), &metrics),
            tokens: Batcher::start(store.link(), &metrics),
            steps: Batcher::start(store.link(), &metrics),
            endings: Batcher::start(store.link(), &metrics),
            recent: recent::GameCache::new(),
            filtered_boards: Default::default(),
            hub: Arc::default(),
            instance: Uuid::now_v7(),
            rechecks: Semaphore::new(RECHECKS_AT_ONCE),
            searches: Semaphore::new(SEARCHES_AT_ONCE),
            throttle: limits::Throttle::new(settings.limits.requests_a_second),
            streams: limits::ConcurrencyLimit::default(),
            analyses: limits::ConcurrencyLimit::default(),
            bot_turns: pending::Pending::default(),
            bot_threads: EnginePool::new(settings.bot_threads, stopping.clone()),
            analysis_threads: EnginePool::new(settings.analysis_threads, stopping.clone()),
            stopping,
            metrics,
            settings,
            store,
        }
    }

    fn context(&self, now: Time) -> Context {
        Context { now, random: rand::random(), timeouts: self.settings.timeouts }
    }
}
