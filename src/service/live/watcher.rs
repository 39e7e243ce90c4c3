//! One event stream: one caller following one game.

use super::attendance::Following;
use super::game_topics::{Latest, Subscription};
use super::slots::Slot;
use super::{HEARTBEAT, Live};
use crate::game::{GameId, Move};
use crate::rules::Seat;
use crate::service::Result;
use crate::service::auth::{Caller, VisibleGame};
use crate::store::{self, Priority};
use std::sync::Arc;
use tokio::time::timeout;

/// The version and the last ply that a client has received.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub version: i64,
    pub ply: u16,
}

pub enum Update {
    /// A new version, and the moves that the client has not had.
    Changed(Box<VisibleGame>, Vec<Move>),
    /// The same, where nothing but those moves has happened, and the game goes on.
    Moved(Box<VisibleGame>, Vec<Move>),
    Heartbeat,
}

pub struct Watcher {
    live: Arc<Live>,
    caller: Caller,
    is_entrant: bool,
    subscription: Subscription,
    sent: Progress,
    /// The draw offer in the last update, if there has been an update.
    sent_offer: Option<Option<Seat>>,
    first: Option<Update>,
    has_ended: bool,
    following: Option<Following>,
    _slot: Slot,
}

impl Live {
    /// Follows a game from the client's `progress`. Returns `None` if the game has ended and the client has all of it.
    pub async fn follow(
        self: Arc<Self>,
        caller: Caller,
        id: GameId,
        progress: Progress,
    ) -> Result<Option<Watcher>> {
        let (_slot, subscription) = (self.slots.take(&caller)?, self.hub.games.subscribe(id));
        let (current, is_entrant) = self.load(&caller, id).await?;
        subscription.starts_from(&current.game);
        // A client can be ahead of the game only after a backup was restored, so it is sent everything again.
        let sent = Some(progress)
            .filter(|sent| sent.version <= current.game.version && sent.ply <= current.game.ply())
            .unwrap_or_default();
        let (first, has_ended) = (None, false);
        let mut watcher = Watcher {
            following: self.attendance.note(&caller, &current.game),
            live: self,
            caller,
            is_entrant,
            subscription,
            sent,
            sent_offer: None,
            first,
            has_ended,
            _slot,
        };
        if sent.version < current.game.version {
            watcher.first = Some(watcher.advance(current, &[]).await?);
        } else if !current.game.state.in_play() {
            return Ok(None);
        }
        Ok(Some(watcher))
    }
}

impl Watcher {
    /// `None` once the game has ended, the caller may no longer see it, or the service is stopping.
    pub async fn next(&mut self) -> Option<Update> {
        if self.first.is_some() || self.has_ended {
            return self.first.take();
        }
        let latest = tokio::select! {
            biased;
            () = self.live.stopping.cancelled() => return None,
            () = self.caller.token_ends() => return None,
            latest = timeout(HEARTBEAT, self.subscription.after(self.sent.version)) => latest.ok(),
        };
        // Boxed to keep this future small, since thousands of streams wait above.
        match Box::pin(self.catch_up(latest)).await {
            Ok(update) => Some(update),
            Err(error) => Live::wait_out(error).await.then_some(Update::Heartbeat),
        }
    }

    async fn catch_up(&mut self, latest: Option<Arc<Latest>>) -> Result<Update> {
        let revocations = latest.as_ref().and_then(|it| it.revocations);
        self.live.auth.tokens.confirm(&self.caller, revocations, Priority::Background).await?;
        let Some(latest) = latest else { return Ok(Update::Heartbeat) };
        let visible = self.caller.see_as(latest.game.clone(), self.is_entrant)?;
        self.advance(visible, &latest.moves).await
    }

    async fn advance(&mut self, visible: VisibleGame, recent: &[Move]) -> Result<Update> {
        let (game, next) = (&visible.game, self.sent.ply + 1);
        let moves = match recent.iter().position(|made| made.played.ply == next) {
            Some(first) => recent[first..].to_vec(),
            None => store::games::moves::of_game(&self.live.store, game, next..=u16::MAX).await?,
        };
        self.has_ended = !game.state.in_play();
        self.following = self.live.attendance.note(&self.caller, game);
        // A move ends the opponent's draw offer.
        let offer = game.state.draw_offered_by();
        let has_only_moved = self.sent_offer.replace(offer) == Some(offer)
            && game.version - self.sent.version == moves.len() as i64
            && !self.has_ended;
        self.sent = Progress { version: game.version, ply: game.ply() };
        Ok(if has_only_moved { Update::Moved } else { Update::Changed }(visible.into(), moves))
    }
}
