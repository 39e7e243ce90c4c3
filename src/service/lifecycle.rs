//! Everything but moves that changes a game on request.

use super::idempotency::Once;
use super::write_path::{Author, Written, decide};
use super::{Caller, Error, IdempotencyKey, Result, Service, VisibleGame};
use crate::game::{
    Action, Change, DrawAction, Effect, Game, GameId, Name, PlayerId, Refusal, RematchAction,
    Visibility,
};
use crate::rules::Seat;

#[derive(Clone, Copy)]
pub enum Command {
    Resign,
    Draw(DrawAction),
    Abort,
    Rematch(RematchAction),
    Share(Visibility),
}

pub struct Answer {
    pub visible: VisibleGame,
    /// Whether this request made the game.
    pub created: bool,
}

impl Answer {
    pub(super) const fn new(game: Game, created: bool) -> Self {
        Self { visible: VisibleGame::from_inside(game), created }
    }
}

impl Service {
    pub async fn act(
        &self,
        caller: &Caller,
        id: GameId,
        request: Command,
        seat: Option<Seat>,
        version: Option<i64>,
    ) -> Result<Answer> {
        let written = self.change(id, Author::of(caller), |game, context| {
            let action = match request {
                Command::Resign => Action::Resign(caller.required_seat(game, seat)?),
                Command::Draw(action) => Action::Draw(caller.required_seat(game, seat)?, action),
                Command::Abort => Action::Abort(caller.acting_seat(game, seat)?),
                Command::Rematch(action) => {
                    let seat = caller.acting_seat(game, seat)?;
                    caller.may_rematch(game, action)?;
                    Action::Rematch(seat, action)
                }
                Command::Share(visibility) => {
                    caller.may_share(game).map(|()| Action::Share(visibility))?
                }
            };
            decide(game, &action, version, context)
        });
        let game = match written.await? {
            Written::Changed(Change { effect: Effect::Rematched(next), .. }) => {
                return Ok(Answer::new(*next, true));
            }
            other => other.into_game(),
        };
        Ok(match (request, game.state.rematch_game_id()) {
            (Command::Rematch(RematchAction::Offer), Some(next)) => {
                Answer::new(self.load(next).await?.game, false)
            }
            _ => Answer::new(game, false),
        })
    }

    /// Takes an open seat for a player, or with no player for a guest.
    pub async fn join(
        &self,
        caller: &Caller,
        id: GameId,
        (player, name): (Option<PlayerId>, Option<Name>),
        (seat, version): (Option<Seat>, Option<i64>),
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        let claim = key.map(|key| key.claim(caller));
        let attempt = self.change(id, Author { caller, claim: claim.as_ref() }, |game, context| {
            let action = caller.join(game, seat, player.clone(), name.clone())?;
            if caller.audience(game).is_err() {
                // They hear that they are too late, and nothing about the play.
                let refusal = game.decide(&action, None, context).err().unwrap_or(Refusal::Full);
                Err(Error::Refused { refusal, ply: None, turn: None })
            } else if caller.has_joined_as_guest(game) {
                Ok(None)
            } else {
                decide(game, &action, version, context)
            }
        });
        match self.once(claim.as_ref(), attempt).await? {
            Once::Now(written) => caller.see(written.into_game()),
            Once::Before(_) => self.game(caller, id).await,
        }
    }
}
