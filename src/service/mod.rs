//! The use cases. Each checks who is asking, and changes games only through the write path.

mod access;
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
mod listing;
mod live;
mod matchmaking;
mod moves;
mod players;
mod recent;
mod stats;
mod upkeep;
mod webhooks;
mod work;
mod write_path;

pub use access::{Caller, Seen};
pub use credentials::{ApiKey, Credential, TokenScope};
pub use doors::Door;
pub use error::{Error, Result};
pub use games::NewGame;
pub use idempotency::Repeatable;
pub use imports::Unfinished;
pub use leaderboard::{Ranked, Start};
pub use lifecycle::{Answer, Lifecycle};
pub use live::{Progress, Update};
pub use moves::Aim;
pub use webhooks::AddressFilter;

use crate::game::{Context, Patience, Time};
use crate::store::Store;
use lane::Lane;
use std::sync::Arc;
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
    pub patience: Patience,
    pub webhook_addresses: AddressFilter,
    /// Event streams and long polls together.
    pub max_streams: usize,
}

pub struct Service {
    /// Cancelled when the program is asked to stop. Whatever waits on a client gives up then.
    pub stopping: CancellationToken,
    settings: Settings,
    store: Store,
    games: Lane<work::LoadGames>,
    tokens: Lane<work::LookUpTokens>,
    steps: Lane<work::WriteSteps>,
    /// Apart from `steps`, so that ordinary moves never wait for the ledger.
    endings: Lane<work::WriteEndings>,
    recent: recent::Recent,
    filtered_boards: filtered_boards::FilteredBoards,
    hub: Arc<live::Hub>,
    /// Tells our own wake-ups from those of others.
    instance: Uuid,
    rechecks: Semaphore,
    searches: Semaphore,
}

impl Service {
    /// Starts the lanes on the current runtime. They stop when the service is dropped.
    pub fn start(store: Store, settings: Settings) -> Self {
        Self {
            stopping: CancellationToken::new(),
            settings,
            games: Lane::start(store.link()),
            tokens: Lane::start(store.link()),
            steps: Lane::start(store.link()),
            endings: Lane::start(store.link()),
            recent: recent::Recent::new(),
            filtered_boards: Default::default(),
            hub: Arc::default(),
            instance: Uuid::now_v7(),
            rechecks: Semaphore::new(RECHECKS_AT_ONCE),
            searches: Semaphore::new(SEARCHES_AT_ONCE),
            store,
        }
    }

    fn context(&self, now: Time) -> Context {
        Context { now, random: rand::random(), patience: self.settings.patience }
    }
}
