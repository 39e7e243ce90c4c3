//! Changes to a game that are no part of playing it.

use super::Games;
use crate::game::{Action, GameId, Reason};
use crate::rules::Seat;
use crate::service::auth::idempotency::{self, Once};
use crate::service::auth::{Caller, IdempotencyKey, Right, VisibleGame};
use crate::service::writer::{Attached, decide};
use crate::service::{Error, Result};
use crate::store::audit_log::Act;
use chrono::TimeDelta;

impl Games {
    pub async fn void(
        &self,
        caller: &Caller,
        id: GameId,
        reason: Option<Reason>,
    ) -> Result<VisibleGame> {
        let deed = Act::Void.on_game(id).because(reason.clone());
        let attached = Attached { deed: Some(&deed), claim: None };
        let written = self.writer.change(caller, id, attached, |game, context| {
            decide(game, &Action::Void(reason.clone()), None, context)
        });
        Ok(caller.see_own(written.await?.into_game()))
    }

    /// Replaces the metadata or the visibility, if `is_expected` holds of the game as it stands.
    pub async fn update(
        &self,
        caller: &Caller,
        id: GameId,
        action: Action,
        is_expected: impl Fn(&VisibleGame) -> bool,
    ) -> Result<VisibleGame> {
        caller.needs(
            Right::SetTerms,
            matches!(action, Action::Describe(..)),
            "metadata: only the API key may set it",
        )?;
        let written = self.writer.change(caller, id, Attached::NONE, |game, context| {
            caller.may_share(game)?;
            is_expected(&caller.see_own(game.clone()))
                .then_some(())
                .ok_or(Error::PreconditionFailed)?;
            decide(game, &action, None, context)
        });
        Ok(caller.see_own(written.await?.into_game()))
    }

    pub async fn add_time(
        &self,
        caller: &Caller,
        id: GameId,
        seat: Seat,
        time: TimeDelta,
        reason: Option<Reason>,
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        let claim = key.map(|key| key.claim(caller));
        let deed = Act::AddTime.on_game(id).because(reason);
        let attached = Attached { claim: claim.as_ref(), deed: Some(&deed) };
        let attempt = self.writer.change(caller, id, attached, |game, context| {
            decide(game, &Action::AddTime(seat, time), None, context)
        });
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(written) => Ok(caller.see_own(written.into_game())),
            Once::Before(_) => self.get(caller, id).await,
        }
    }
}
