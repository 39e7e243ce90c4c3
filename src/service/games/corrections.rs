//! What only the API key does, to put right what went wrong in a game.

use super::Games;
use crate::game::{Action, GameId, Metadata, Visibility, VoidReason};
use crate::rules::Seat;
use crate::service::Result;
use crate::service::auth::idempotency::{self, Once};
use crate::service::auth::{Caller, IdempotencyKey, Right, VisibleGame};
use crate::service::writer::decide;
use chrono::TimeDelta;

impl Games {
    pub async fn void(
        &self,
        caller: &Caller,
        id: GameId,
        reason: Option<VoidReason>,
    ) -> Result<VisibleGame> {
        let game = self.writer.act_if(caller, id, |_| Some(Action::Void(reason.clone()))).await?;
        Ok(caller.see_own(game))
    }

    pub async fn describe(
        &self,
        caller: &Caller,
        id: GameId,
        metadata: Metadata,
        visibility: Option<Visibility>,
    ) -> Result<VisibleGame> {
        caller.needs(Right::SetTerms, true, "metadata: only the API key may set it")?;
        let action = |_: &_| Some(Action::Describe(metadata.clone(), visibility));
        Ok(caller.see_own(self.writer.act_if(caller, id, action).await?))
    }

    pub async fn add_time(
        &self,
        caller: &Caller,
        id: GameId,
        seat: Seat,
        time: TimeDelta,
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        let claim = key.map(|key| key.claim(caller));
        let attempt = self.writer.change(caller, id, claim.as_ref(), |game, context| {
            decide(game, &Action::AddTime(seat, time), None, context)
        });
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(written) => Ok(caller.see_own(written.into_game())),
            Once::Before(_) => self.get(caller, id).await,
        }
    }
}
