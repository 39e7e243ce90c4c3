//! One caller following one game.

use super::hub::{Latest, Subscription};
use crate::game::{GameId, Move};
use crate::service::limits::Holder;
use crate::service::{Caller, Credential, Error, Result, Service, VisibleGame};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep, sleep_until};

/// How often a quiet stream is given something to send, and its token checked.
const HEARTBEAT: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);

/// How much of a game a client has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub version: i64,
    pub ply: u16,
}

pub enum Update {
    /// A new version, and the moves that the client has not had.
    Changed(Box<VisibleGame>, Vec<Move>),
    Heartbeat,
}

pub struct Watcher {
    service: Arc<Service>,
    credential: Credential,
    subscription: Subscription,
    had: Progress,
    first: Option<Update>,
    ended: bool,
}

impl Service {
    /// Follows a game from where a client was. `None` if it has had all of a game that has ended.
    pub async fn follow(
        self: Arc<Self>,
        credential: Credential,
        id: GameId,
        had: Progress,
    ) -> Result<Option<Watcher>> {
        let (visible, subscription) = self.subscribe(&credential.caller, id).await?;
        // More than the game has: the client knows another database, so it starts again.
        let had = Some(had)
            .filter(|had| had.version <= visible.game.version && had.ply <= visible.game.ply())
            .unwrap_or_default();
        let mut watcher =
            Watcher { service: self, credential, subscription, had, first: None, ended: false };
        if had.version < visible.game.version {
            watcher.first = Some(watcher.advance(visible, &[]).await?);
        } else if !visible.game.state.in_play() {
            return Ok(None);
        }
        Ok(Some(watcher))
    }

    /// The game as soon as it is not `is_known`, or else as it is when `patience` runs out.
    pub async fn wait_for_change(
        &self,
        credential: &Credential,
        id: GameId,
        patience: Duration,
        is_known: impl Fn(&VisibleGame) -> bool,
    ) -> Result<VisibleGame> {
        let give_up = Instant::now() + patience;
        let (mut visible, mut subscription) = self.subscribe(&credential.caller, id).await?;
        while is_known(&visible) {
            tokio::select! {
                _ = subscription.latest.changed() => self.check_again(credential).await?,
                () = sleep_until(give_up) => break,
                () = self.stopping.cancelled() => break,
            }
            if let Some(latest) = newer(&mut subscription, visible.game.version) {
                visible = credential.caller.see(latest.game.clone())?;
            }
        }
        Ok(visible)
    }

    /// Subscribes before it loads, so that no change falls between the two.
    async fn subscribe(&self, caller: &Caller, id: GameId) -> Result<(VisibleGame, Subscription)> {
        let limits = self.settings.limits;
        // A crowd of onlookers leaves a quarter of the places to those who play.
        let (holder, most) = match Holder::from(caller) {
            Holder::Spectators(_) | Holder::Onlookers => {
                (Holder::Onlookers, limits.streams - limits.streams / 4)
            }
            holder => (holder, limits.player_streams),
        };
        let share =
            self.streams.take(holder, most, "this caller has too many streams and long polls")?;
        let subscription = self.hub.subscribe(id, limits.streams, share);
        let subscription =
            subscription.ok_or(Error::Busy("this instance has all the streams that it may"))?;
        let visible = self.game(caller, id).await?;
        subscription.starts_from(visible.game.version);
        Ok((visible, subscription))
    }
}

impl Watcher {
    /// `None` once the game has ended, the caller may no longer see it, or the service is stopping.
    pub async fn next(&mut self) -> Option<Update> {
        if let Some(first) = self.first.take() {
            return Some(first);
        }
        let heartbeat = Instant::now() + HEARTBEAT;
        let mut failed = false;
        while !self.ended {
            if failed {
                sleep(RETRY).await;
            }
            tokio::select! {
                biased;
                () = self.service.stopping.cancelled() => break,
                () = self.credential.expiry() => break,
                () = sleep_until(heartbeat) => {}
                _ = self.subscription.latest.changed(), if !failed => {}
                () = async {}, if failed => {}
            }
            // Boxed, since thousands of streams spend their lives waiting above.
            match Box::pin(self.catch_up()).await {
                Ok(Some(update)) => return Some(update),
                Ok(None) => failed = false,
                // The database is away. The stream stays, and goes on when it is back.
                Err(Error::Store(_) | Error::Busy(_)) => failed = true,
                Err(_) => break,
            }
            if Instant::now() >= heartbeat {
                return Some(Update::Heartbeat);
            }
        }
        None
    }

    async fn catch_up(&mut self) -> Result<Option<Update>> {
        let latest = newer(&mut self.subscription, self.had.version);
        self.service.check_again(&self.credential).await?;
        let Some(latest) = latest else { return Ok(None) };
        let visible = self.credential.caller.see(latest.game.clone())?;
        self.advance(visible, &latest.moves).await.map(Some)
    }

    async fn advance(&mut self, visible: VisibleGame, recent: &[Move]) -> Result<Update> {
        let next = self.had.ply + 1;
        let moves = match recent.iter().position(|made| made.played.ply == next) {
            Some(first) => recent[first..].to_vec(),
            None => self.service.read_moves(&visible.game, next..=u16::MAX).await?,
        };
        self.had = Progress { version: visible.game.version, ply: visible.game.ply() };
        self.ended = !visible.game.state.in_play();
        Ok(Update::Changed(visible.into(), moves))
    }
}

fn newer(subscription: &mut Subscription, version: i64) -> Option<Arc<Latest>> {
    subscription.latest.borrow_and_update().clone().filter(|latest| latest.game.version > version)
}
