//! Creating, reading and playing games on request.

mod corrections;
mod lifecycle;
mod listing;
mod moves;

pub use lifecycle::{Command, Join};
pub(super) use listing::checked_times;
pub use moves::{EdgeInput, Moved};

use super::auth::idempotency::{self, Once};
use super::auth::{Auth, Caller, IdempotencyKey, VisibleGame};
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::{Game, GameId, NewGame};
use crate::store::Store;
use std::sync::Arc;

pub struct Games {
    store: Store,
    auth: Arc<Auth>,
    writer: Arc<GameWriter>,
}

/// The game that a request led to.
pub struct Answer {
    pub game: Game,
    /// Whether this request made the game.
    pub created: bool,
    /// Whether it is an arena search that waits because its player has used up their games against the other searchers.
    pub is_out_of_opponents: bool,
}

impl Answer {
    pub(super) const fn created(game: Game) -> Self {
        Self { game, created: true, is_out_of_opponents: false }
    }

    pub(super) const fn existing(game: Game) -> Self {
        Self { game, created: false, is_out_of_opponents: false }
    }
}

impl Games {
    pub(super) fn new(store: &Store, auth: &Arc<Auth>, writer: &Arc<GameWriter>) -> Self {
        Self { store: store.clone(), auth: Arc::clone(auth), writer: Arc::clone(writer) }
    }

    pub async fn create(
        &self,
        caller: &Caller,
        new: NewGame,
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        caller.may_create(&new)?;
        let setup = new.checked(caller.grant().is_some()).map_err(Error::invalid)?;
        let claim = key.map(|key| key.claim(caller));
        let attempt = self.writer.create(caller, setup, claim.as_ref());
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(game) => Ok(caller.see_own(game)),
            Once::Before(id) => self.get(caller, GameId(id)).await,
        }
    }

    pub async fn get(&self, caller: &Caller, id: GameId) -> Result<VisibleGame> {
        let game = self.writer.load(caller, id).await?.game;
        Ok(self.auth.show(caller, game).await?.0)
    }
}
