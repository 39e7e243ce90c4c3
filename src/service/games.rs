//! Creating a game and reading it.

use super::idempotency::{self, Once};
use super::{Caller, Error, IdempotencyKey, Result, Service, VisibleGame, write_path};
use crate::game::{Clock, Game, GameId, Metadata, Place, Setup, Visibility};
use crate::rules::{Seat, Size};
use crate::store;

/// A game as it was asked for. What was left out is `None` where that matters to who may ask.
pub struct NewGame {
    pub size: Size,
    pub seats: [Place; 2],
    pub first_seat: Option<Seat>,
    pub rated: bool,
    pub visibility: Visibility,
    pub clock: Option<Clock>,
    pub metadata: Option<Metadata>,
}

impl Service {
    pub async fn create_game(
        &self,
        caller: &Caller,
        new: NewGame,
        key: Option<IdempotencyKey>,
    ) -> Result<VisibleGame> {
        caller.may_create(&new)?;
        let setup = Setup {
            size: new.size,
            seats: new.seats,
            first_seat: new.first_seat,
            rated: new.rated,
            matchmade: false,
            visibility: new.visibility,
            clock: new.clock,
            metadata: new.metadata.unwrap_or_default(),
        };
        setup.check().map_err(Error::invalid)?;

        let claim = key.map(|key| key.claim(caller));
        let attempt = async {
            let mut transaction = self.store.begin().await?;
            let mut game = Game::new(setup, &self.context(store::now(&mut transaction).await?));
            idempotency::claim(&mut transaction, claim.as_ref(), game.id.0).await?;
            write_path::insert(&mut transaction, &mut game).await?;
            self.commit_as(caller, transaction).await?;
            self.call_bot(&game);
            Ok(game)
        };
        match self.once(claim.as_ref(), attempt).await? {
            Once::Now(game) => Ok(VisibleGame::from_inside(game)),
            Once::Before(id) => self.game(caller, GameId(id)).await,
        }
    }

    pub async fn game(&self, caller: &Caller, id: GameId) -> Result<VisibleGame> {
        caller.see(self.load(id).await?.game)
    }
}
