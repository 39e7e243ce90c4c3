//! Writing games together with other rows: players, seats, tokens and idempotency keys.

use super::GameWriter;
use crate::game::{Change, Context, Effect, Game, SeatEntry};
use crate::rules::Seat;
use crate::service::auth::{Caller, INVALID_CREDENTIAL};
use crate::service::{Error, Result};
use crate::store::auth::tokens::{self, Grant};
use crate::store::players::PlayerKey;
use crate::store::{self, Transaction};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A transaction that publishes its games once it has committed. It rolls back if it is dropped.
///
/// Players are locked before games, the order that erasure uses too.
pub struct GameTransaction<'a> {
    writer: &'a GameWriter,
    transaction: Transaction<'static>,
    /// The player whose token asked for this, if one did.
    token_player: Option<PlayerKey>,
    written: Vec<Change>,
}

impl<'a> GameTransaction<'a> {
    pub(super) async fn begin(writer: &'a GameWriter, caller: &Caller) -> Result<Self> {
        let token_player = match *caller {
            Caller::Token(Grant::Player { key, .. }) => Some(key),
            _ => None,
        };
        Ok(Self {
            writer,
            transaction: writer.store.begin().await?,
            token_player,
            written: Vec::new(),
        })
    }

    /// What a decision needs, as of now.
    pub async fn context(&mut self) -> Result<Context> {
        Ok(self.writer.context(store::now(&mut self.transaction).await?))
    }

    /// Stores a new game. It registers the game's players, and names its seats after them.
    pub async fn insert(&mut self, game: &mut Game) -> Result<()> {
        let players = store::players::seat_both(&mut self.transaction, &mut game.seats).await?;
        let creation = Change::creating(game.clone());
        store::games::insert(&mut self.transaction, &creation, players).await?;
        self.written.push(creation);
        Ok(())
    }

    /// Stores a change. Returns false if its game has moved on or is locked, and the transaction
    /// must then be dropped.
    pub async fn update(&mut self, change: &mut Change) -> Result<bool> {
        let landed = match &mut change.effect {
            Effect::None | Effect::Moved => self.update_row(change).await?,
            Effect::Ended => {
                !store::games::endings::write(&mut self.transaction, &[change]).await?.is_empty()
            }
            Effect::Voided => {
                store::games::endings::write_voiding(&mut self.transaction, change).await?
            }
            &mut Effect::Seated(seat) => self.fill_seat(change, seat).await?,
            Effect::Rematched(next) => {
                self.insert(next).await?;
                // An erasure may not have reached this game's version yet.
                !store::games::has_erased_player(&mut self.transaction, change.game.id).await?
                    && self.update_row(change).await?
            }
        };
        if landed {
            self.written.push(change.clone());
        }
        Ok(landed)
    }

    async fn update_row(&mut self, change: &Change) -> Result<bool> {
        Ok(!store::games::write(&mut self.transaction, &[change]).await?.is_empty())
    }

    async fn fill_seat(&mut self, change: &mut Change, seat: Seat) -> Result<bool> {
        let place = &mut change.game.seats[seat.index()];
        let player = store::players::seat(&mut self.transaction, place).await?;
        if !self.update_row(change).await? {
            return Ok(false);
        }
        let game = &change.game;
        store::games::update_seat(&mut self.transaction, game, seat, player).await?;
        // A token for an open seat was given to a guest, who has now lost the seat to a player.
        if player.is_some() && game.place(seat).entry == SeatEntry::Open {
            tokens::revoke_seat(&mut self.transaction, game.id, seat).await?;
        }
        Ok(true)
    }

    pub async fn commit(mut self) -> Result<()> {
        if let Some(player) = self.token_player {
            self.check_player(player).await?;
        }
        let Self { transaction, written, .. } = self;
        let publisher = Arc::clone(&self.writer.publisher);
        // In a task of its own, so that a request which is dropped mid-commit still publishes.
        let committed = tokio::spawn(async move {
            transaction.commit().await?;
            written.iter().for_each(|change| publisher.publish(change));
            Ok(())
        });
        committed.await.unwrap_or(Err(store::BatchError::Interrupted.into()))
    }

    /// Refuses a player who has too many games now, or who has been erased since their token was
    /// checked: seating them would bring their id back.
    async fn check_player(&mut self, player: PlayerKey) -> Result<()> {
        if !store::players::lock(&mut self.transaction, player).await? {
            return Err(INVALID_CREDENTIAL);
        }
        let most = self.writer.max_open_games;
        if store::games::count_open(&mut self.transaction, player).await? > most.into() {
            return Err(Error::TooManyGames(most));
        }
        Ok(())
    }
}

impl Deref for GameTransaction<'_> {
    type Target = Transaction<'static>;

    fn deref(&self) -> &Self::Target {
        &self.transaction
    }
}

impl DerefMut for GameTransaction<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.transaction
    }
}
