//! One event stream: one caller following one game.

use super::Live;
use super::hub::Subscription;
use crate::game::Move;
use crate::service::auth::{Caller, VisibleGame};
use crate::service::{Error, Result};
use crate::store;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep, sleep_until};

/// How often a quiet stream is given something to send, and its token checked.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(10);
pub(super) const RETRY: Duration = Duration::from_secs(1);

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
    live: Arc<Live>,
    caller: Caller,
    is_entrant: bool,
    subscription: Subscription,
    sent: Progress,
    first: Option<Update>,
    ended: bool,
}

impl Watcher {
    pub(super) async fn start(
        live: Arc<Live>,
        caller: Caller,
        is_entrant: bool,
        subscription: Subscription,
        current: VisibleGame,
        progress: Progress,
    ) -> Result<Option<Self>> {
        // A client that is ahead of the game knows another database, so it starts again.
        let sent = Some(progress)
            .filter(|sent| sent.version <= current.game.version && sent.ply <= current.game.ply())
            .unwrap_or_default();
        let mut watcher =
            Self { live, caller, is_entrant, subscription, sent, first: None, ended: false };
        if sent.version < current.game.version {
            watcher.first = Some(watcher.advance(current, &[]).await?);
        } else if !current.game.state.in_play() {
            return Ok(None);
        }
        Ok(Some(watcher))
    }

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
                () = self.live.stopping.cancelled() => break,
                () = self.caller.token_ends() => break,
                () = sleep_until(heartbeat) => {}
                () = self.subscription.changed(), if !failed => {}
                () = async {}, if failed => {}
            }
            // Boxed to keep this future small, since thousands of streams wait above.
            match Box::pin(self.catch_up()).await {
                Ok(Some(update)) => return Some(update),
                Ok(None) => failed = false,
                // The stream stays open while the database is unavailable.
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
        let latest = self.subscription.newer_than(self.sent.version);
        self.live
            .auth
            .tokens
            .confirm(&self.caller, latest.as_ref().and_then(|it| it.revocations))
            .await?;
        let Some(latest) = latest else { return Ok(None) };
        let visible = self.caller.see_as(latest.game.clone(), self.is_entrant)?;
        self.advance(visible, &latest.moves).await.map(Some)
    }

    async fn advance(&mut self, visible: VisibleGame, recent: &[Move]) -> Result<Update> {
        let (game, next) = (&visible.game, self.sent.ply + 1);
        let moves = match recent.iter().position(|made| made.played.ply == next) {
            Some(first) => recent[first..].to_vec(),
            None => store::games::moves::of_game(&self.live.store, game, next..=u16::MAX).await?,
        };
        self.sent = Progress { version: game.version, ply: game.ply() };
        self.ended = !game.state.in_play();
        Ok(Update::Changed(visible.into(), moves))
    }
}
