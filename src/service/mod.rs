//! The use cases, as one struct for each feature. This file only builds them and hands them to each
//! other.
//!
//! A feature imports only those that are built before it in [`Service::start`].

pub mod auth;
pub mod bots;
mod deadlines;
mod error;
pub mod games;
pub mod health;
mod jobs;
pub mod live;
pub mod matchmaking;
mod page;
mod pending;
pub mod players;
mod queues;
pub mod records;
mod schedule;
pub mod stats;
pub mod tournaments;
pub mod turns;
mod upkeep;
pub mod webhooks;
mod writer;

pub use error::{Error, Result};
pub use writer::Rules;

use crate::store::Store;
use crate::telemetry::Metrics;
use auth::{Auth, Keys, Limits};
use bots::{Analyses, Bots, EnginePool};
use deadlines::Deadlines;
use games::Games;
use health::Health;
use jobs::RunningJobs;
use live::{Live, Relay};
use matchmaking::Matchmaking;
use players::Players;
use records::Records;
use stats::Stats;
use std::sync::Arc;
use tokio_util::sync::CancellationToken;
use tournaments::Tournaments;
use webhooks::{AddressFilter, Outbox, Webhooks};
use writer::{GameWriter, Heartbeat};

#[derive(Default)]
pub struct Settings {
    pub keys: Keys,
    pub rules: Rules,
    pub webhook_addresses: AddressFilter,
    pub limits: Limits,
    pub bot_threads: usize,
    pub analysis_threads: usize,
}

/// Every part. A handler takes only the parts that it uses.
pub struct Service {
    /// Cancelled when the program is asked to stop. Whatever waits on a client gives up then.
    pub stopping: CancellationToken,
    pub metrics: Arc<Metrics>,
    store: Store,
    pub auth: Arc<Auth>,
    writer: Arc<GameWriter>,
    pub live: Arc<Live>,
    pub games: Arc<Games>,
    bots: Arc<Bots>,
    pub analyses: Arc<Analyses>,
    deadlines: Arc<Deadlines>,
    relay: Arc<Relay>,
    outbox: Arc<Outbox>,
    pub webhooks: Arc<Webhooks>,
    pub players: Arc<Players>,
    pub stats: Arc<Stats>,
    pub records: Arc<Records>,
    pub matchmaking: Arc<Matchmaking>,
    pub tournaments: Arc<Tournaments>,
    pub health: Arc<Health>,
}

impl Service {
    /// Starts the batchers on the current runtime. They stop when the parts are dropped.
    pub fn start(store: &Store, settings: Settings) -> Self {
        let Settings { limits, rules, .. } = settings;
        let (metrics, stopping) = (Arc::new(Metrics::new()), CancellationToken::new());
        let auth = Arc::new(Auth::start(store, settings.keys, limits, &metrics));
        let writer =
            Arc::new(GameWriter::start(store, &auth.tokens, rules, limits.open_games, &metrics));
        let moves = metrics.moves.clone();
        writer.subscribe(move |change, _| _ = moves.inc_by(change.played.len() as u64));

        let live = Arc::new(Live::new(store, &auth, &writer, limits, &metrics, &stopping));
        let games = Arc::new(Games::new(store, &auth, &writer));
        // Two pools, so that no analysis keeps a bot waiting.
        let bot_engines =
            EnginePool::new(settings.bot_threads, metrics.queue_depth("bots"), &stopping);
        let analysis_engines =
            EnginePool::new(settings.analysis_threads, Default::default(), &stopping);
        let bots = Arc::new(Bots::new(&writer, bot_engines));
        Self {
            analyses: Arc::new(Analyses::new(&games, analysis_engines)),
            deadlines: Arc::new(Deadlines::new(store, &writer, &bots)),
            relay: Arc::new(Relay::new(&live)),
            outbox: Arc::new(Outbox::new(store, &settings.webhook_addresses)),
            webhooks: Arc::new(Webhooks::new(store, settings.webhook_addresses)),
            players: Arc::new(Players::new(store, &auth.tokens, &writer)),
            stats: Arc::new(Stats::new(store)),
            records: Arc::new(Records::new(store, &writer)),
            matchmaking: Arc::new(Matchmaking::new(store, &writer)),
            tournaments: Arc::new(Tournaments::new(store, &auth.tokens, &writer)),
            health: Arc::new(Health::new(store, &writer, &metrics)),
            store: store.clone(),
            stopping,
            metrics,
            auth,
            writer,
            live,
            games,
            bots,
        }
    }

    /// Starts all background work. The first heartbeat comes before it returns: that ends the outage in
    /// which no instance ran, so that the first request already sees its credit.
    pub async fn start_jobs(&self) -> std::io::Result<RunningJobs> {
        let _ =
            tokio::time::timeout(4 * Heartbeat::INTERVAL, Arc::clone(&self.writer).beat()).await;
        RunningJobs::start(self.jobs(), &self.metrics, &self.stopping)
    }
}
