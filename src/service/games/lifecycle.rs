//! Everything but moves that changes a game on request.

use super::{Answer, Games};
use crate::game::{
    Action, Change, DrawAction, Effect, GameId, Name, PlayerId, Reason, Refusal, RematchAction,
};
use crate::rules::Seat;
use crate::service::auth::idempotency::{self, Once};
use crate::service::auth::{Caller, IdempotencyKey, Right, VisibleGame};
use crate::service::writer::{Attached, Written, decide};
use crate::service::{Error, Result};
use crate::store::audit_log::Act;

/// An action as a caller asks for it, before it is known which seat they act for.
pub enum Command {
    Resign,
    Draw(DrawAction),
    Abort(Option<Reason>),
    Rematch(RematchAction),
}

/// A request for an open seat: for a player, or with no player for a guest.
pub struct Join {
    pub player: Option<PlayerId>,
    pub name: Option<Name>,
    pub seat: Option<Seat>,
    pub version: Option<i64>,
}

impl Games {
    pub async fn act(
        &self,
        caller: &Caller,
        id: GameId,
        command: Command,
        seat: Option<Seat>,
        version: Option<i64>,
    ) -> Result<Answer> {
        let deed = match &command {
            Command::Abort(reason) => Some(Act::Abort.on_game(id).because(reason.clone())),
            _ => None,
        };
        let written = self.writer.change(
            caller,
            id,
            Attached { deed: deed.as_ref(), claim: None },
            |game, context| {
                let action = match command {
                    Command::Resign => Action::Resign(caller.required_seat(game, seat)?),
                    Command::Draw(action) => {
                        Action::Draw(caller.required_seat(game, seat)?, action)
                    }
                    Command::Abort(_) if seat.is_none() && caller.has(Right::Moderate) => {
                        Action::Abort(None)
                    }
                    Command::Abort(_) => Action::Abort(caller.acting_seat(game, seat)?),
                    Command::Rematch(action) => {
                        let seat = caller.acting_seat(game, seat)?;
                        caller.may_rematch(game, action)?;
                        Action::Rematch(seat, action)
                    }
                };
                decide(game, &action, version, context)
            },
        );
        let game = match written.await? {
            Written::Changed(Change { effect: Effect::Rematched(next), .. }) => {
                return Ok(Answer::created(*next));
            }
            other => other.into_game(),
        };
        Ok(match (command, game.state.rematch_game_id()) {
            (Command::Rematch(RematchAction::Offer), Some(next)) => {
                Answer::existing(self.writer.load(caller, next).await?.game)
            }
            _ => Answer::existing(game),
        })
    }

    pub async fn join(
        &self,
        caller: &Caller,
        id: GameId,
        Join { player, name, seat, version }: Join,
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        let claim = key.map(|key| key.claim(caller));
        let attempt = self.writer.change(
            caller,
            id,
            Attached { claim: claim.as_ref(), deed: None },
            |game, context| {
                let action = caller.join(game, seat, player.clone(), name.clone())?;
                if caller.audience(game).is_err() {
                    // They hear that they are too late, and nothing about the play.
                    let refusal =
                        game.decide(&action, None, context).err().unwrap_or(Refusal::Full);
                    Err(Error::Refused { refusal, ply: None, turn: None })
                } else if caller.has_joined_as_guest(game) {
                    Ok(None)
                } else {
                    decide(game, &action, version, context)
                }
            },
        );
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(written) => caller.see(written.into_game()),
            Once::Before(_) => self.get(caller, id).await,
        }
    }
}
