//! Following games as they change, by event stream or long poll.
//!
//! A commit marks its game as stale on this instance, and notifies the others. One task then loads
//! each stale game that is watched, once, and every watcher takes that latest version when it is
//! ready for it. So nothing queues up behind a slow watcher, and none holds a database connection.

mod hub;
mod relay;
mod watcher;

pub use watcher::{Progress, Update, Watcher};

use super::auth::{Auth, ConcurrencyLimit, Credential, Holder, Limits, Permit, VisibleGame};
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::GameId;
use crate::store::{Priority, Store};
use crate::telemetry::Metrics;
use hub::{Hub, Subscription};
use relay::Relay;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

pub struct Live {
    store: Store,
    auth: Arc<Auth>,
    writer: Arc<GameWriter>,
    hub: Arc<Hub>,
    limits: Limits,
    streams: ConcurrencyLimit,
    stopping: CancellationToken,
}

impl Live {
    pub(super) fn new(
        store: &Store,
        auth: &Arc<Auth>,
        writer: &Arc<GameWriter>,
        limits: Limits,
        metrics: &Metrics,
        stopping: &CancellationToken,
    ) -> Self {
        let hub = Arc::new(Hub::new(metrics.streams.clone()));
        let subscriber = Arc::clone(&hub);
        writer.subscribe(move |committed| {
            // Nobody can be watching a game before its first version.
            if committed.game.version > 1 {
                subscriber.changed(committed.game.id);
            }
        });
        Self {
            store: store.clone(),
            auth: Arc::clone(auth),
            writer: Arc::clone(writer),
            hub,
            limits,
            streams: ConcurrencyLimit::default(),
            stopping: stopping.clone(),
        }
    }

    pub(super) async fn run(&self) {
        Relay::new(&self.store, &self.hub).run().await;
    }

    /// Makes the watchers of a game, on every instance, check their tokens now.
    pub(super) fn recheck_watchers(&self, id: GameId) {
        self.hub.changed(id);
    }

    /// Follows a game from where a client was. `None` if it has had all of a game that has ended.
    pub async fn follow(
        self: Arc<Self>,
        credential: Credential,
        id: GameId,
        progress: Progress,
    ) -> Result<Option<Watcher>> {
        let (visible, subscription) = self.subscribe(&credential, id).await?;
        Watcher::start(self, credential, subscription, visible, progress).await
    }

    /// The game as soon as it is not `is_known`, or else as it is after `timeout`.
    pub async fn wait_for_change(
        &self,
        credential: &Credential,
        id: GameId,
        timeout: Duration,
        is_known: impl Fn(&VisibleGame) -> bool,
    ) -> Result<VisibleGame> {
        let give_up = Instant::now() + timeout;
        let (mut visible, mut subscription) = self.subscribe(credential, id).await?;
        while is_known(&visible) {
            tokio::select! {
                () = subscription.changed() => {}
                () = sleep_until(give_up) => break,
                () = self.stopping.cancelled() => break,
            }
            self.check_token(credential).await?;
            if let Some(latest) = subscription.newer_than(visible.game.version) {
                visible = credential.caller.see(latest.game.clone())?;
            }
        }
        Ok(visible)
    }

    /// In the background, so that a crowd of watchers cannot fill the queue of players' tokens.
    async fn check_token(&self, credential: &Credential) -> Result<()> {
        self.auth.check_again(credential, Priority::Background).await
    }

    /// Subscribes before it loads, so that no change falls between the two.
    async fn subscribe(
        &self,
        credential: &Credential,
        id: GameId,
    ) -> Result<(VisibleGame, Subscription)> {
        let subscription = (self.hub.subscribe(id, self.limits.streams, self.permits(credential)?))
            .ok_or(Error::Busy("this instance has all the streams that it may"))?;
        let caller = &credential.caller;
        let visible = caller.see(self.writer.load(id, Priority::Request).await?.game)?;
        subscription.starts_from(visible.game.version);
        Ok((visible, subscription))
    }

    fn permits(&self, credential: &Credential) -> Result<Vec<Permit>> {
        const TOO_MANY: &str = "this caller has too many streams and long polls";
        let Limits { streams, player_streams, .. } = self.limits;
        let holder = Holder::from(&credential.caller);
        if !matches!(holder, Holder::Spectators(_) | Holder::Anonymous) {
            return Ok(vec![self.streams.acquire(holder, player_streams, TOO_MANY)?]);
        }
        // All spectators together leave a quarter of the streams to those who play. One address,
        // which may be a whole mobile network's, gets as many as it leaves free for the others.
        let for_spectators = streams - streams / 4;
        let free = for_spectators.saturating_sub(self.streams.held_by(Holder::Anonymous));
        let for_address = free.max(player_streams);
        Ok(vec![
            self.streams.acquire(Holder::Address(credential.address), for_address, TOO_MANY)?,
            self.streams.acquire(Holder::Anonymous, for_spectators, TOO_MANY)?,
        ])
    }
}
