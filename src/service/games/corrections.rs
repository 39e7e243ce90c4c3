//! What only the API key does, to put right what went wrong in a game.

use super::Games;
use crate::game::{Action, GameId, Metadata, Visibility, VoidReason};
use crate::rules::Seat;
use crate::service::Result;
use crate::service::auth::idempotency::{self, Once};
use crate::service::auth::{Caller, IdempotencyKey, VisibleGame};
use crate::service::writer::{Author, decide};
use chrono::TimeDelta;

impl Games {
    pub async fn void(&self, id: GameId, reason: Option<VoidReason>) -> Result<VisibleGame> {
        self.correct(id, Action::Void(reason)).await
    }

    pub async fn describe(
        &self,
        caller: &Caller,
        id: GameId,
        metadata: Metadata,
        visibility: Option<Visibility>,
    ) -> Result<VisibleGame> {
        caller.forbid_tokens(true, "metadata: only the API key may set it")?;
        self.correct(id, Action::Describe(metadata, visibility)).await
    }

    async fn correct(&self, id: GameId, action: Action) -> Result<VisibleGame> {
        let written = self.writer.change(id, Author::of(&Caller::Key), |game, context| {
            decide(game, &action, None, context)
        });
        Ok(Caller::Key.see_own(written.await?.into_game()))
    }

    pub async fn add_time(
        &self,
        id: GameId,
        seat: Seat,
        time: TimeDelta,
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        let claim = key.map(|key| key.claim(&Caller::Key));
        let author = Author::of(&Caller::Key).claiming(claim.as_ref());
        let attempt = self.writer.change(id, author, |game, context| {
            decide(game, &Action::AddTime(seat, time), None, context)
        });
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(written) => Ok(Caller::Key.see_own(written.into_game())),
            Once::Before(_) => self.get(&Caller::Key, id).await,
        }
    }
}
