//! Creating games by group commit.
//!
//! A batch lands whole or not at all. If it meets a locked player, a repeated key, a token that is refused
//! or a rematch offer to end, each of its games is stored alone instead, which finds the exact answer.

use super::publisher::Publisher;
use super::{GameWriter, Rules, SeatCheck};
use crate::game::{Change, Game, SeatEntry, Setup};
use crate::service::Result;
use crate::service::auth::{Caller, Right, idempotency};
use crate::store::auth::idempotency::{Claim, claim_all};
use crate::store::games::Creation;
use crate::store::{self, BatchError, BatchJob, Connection, Transaction};
use std::sync::Arc;

pub struct CreateGames {
    pub publisher: Arc<Publisher>,
    pub rules: Rules,
    pub max_open_games: u32,
}

pub struct Order {
    setup: Setup,
    caller: Caller,
    claim: Option<Claim>,
}

impl GameWriter {
    /// Stores a new game, and binds `claim` to it.
    pub async fn create(
        &self,
        caller: &Caller,
        setup: Setup,
        claim: Option<&Claim>,
    ) -> Result<Game> {
        // A token's invitation is held to blocks and fair play, which a batch does not look up.
        let needs_pair_rules = !caller.has(Right::SkipPlayerRules)
            && setup.seats.iter().any(|it| it.entry == SeatEntry::Invited);
        if !needs_pair_rules {
            let order =
                Order { setup: setup.clone(), caller: caller.clone(), claim: claim.cloned() };
            let stored = self.creations.submit(order, caller.priority()).await;
            if let Err(BatchError::Store(error)) = &stored {
                self.note_failed_creation(error);
            }
            if let Some(game) = stored? {
                return Ok(game);
            }
        }
        let mut transaction = self.begin(&self.store, caller).await?;
        let mut game = Game::new(setup, &transaction.context().await?);
        idempotency::claim(&mut transaction, claim, game.id.0).await?;
        transaction.insert(&mut game).await?;
        transaction.commit().await?;
        Ok(game)
    }
}

impl BatchJob for CreateGames {
    type Input = Order;
    /// `None` if nothing was stored.
    type Output = Option<Game>;

    async fn run(
        &self,
        connection: &mut Connection,
        orders: &[Order],
    ) -> store::Result<Vec<Option<Game>>> {
        let mut transaction = Transaction::begin_without_waiting(connection).await?;
        let stored = match self.store(&mut transaction, orders).await {
            Err(error) if error.is_lock_timeout() => None,
            stored => stored?,
        };
        let Some(created) = stored else {
            transaction.rollback().await?;
            return Ok(vec![None; orders.len()]);
        };
        transaction.commit().await?;
        created.iter().for_each(|it| self.publisher.publish(&it.change, None));
        Ok(created.into_iter().map(|it| Some(it.change.game)).collect())
    }
}

impl CreateGames {
    async fn store(
        &self,
        transaction: &mut Transaction<'_>,
        orders: &[Order],
    ) -> store::Result<Option<Vec<Creation>>> {
        let now = store::now(transaction).await?;
        let mut games: Vec<_> =
            orders.iter().map(|it| Game::new(it.setup.clone(), &self.rules.context(now))).collect();
        let claimed = orders.iter().zip(&games);
        let claims =
            Vec::from_iter(claimed.filter_map(|(it, game)| Some((it.claim.as_ref()?, game.id.0))));
        if !claims.is_empty() && !claim_all(transaction, &claims).await? {
            return Ok(None);
        }
        let mut places: Vec<_> = games.iter_mut().flat_map(|it| &mut it.seats).collect();
        let keys = store::players::seat_all(transaction, &mut places).await?;
        let created: Vec<_> = games
            .into_iter()
            .zip(keys.as_chunks().0)
            .map(|(game, keys)| Creation::new(Change::creating(game), *keys))
            .collect();
        let starting = self.rules.players_losing_offers(created.iter().map(|it| &it.change));
        if !store::games::insert(transaction, &created, &starting).await?.is_empty() {
            return Ok(None);
        }

        let callers = orders.iter().map(|it| &it.caller);
        let check = SeatCheck::read(transaction, callers.clone(), self.max_open_games).await?;
        Ok(callers.into_iter().all(|it| check.admit(it, 0).is_ok()).then_some(created))
    }
}
