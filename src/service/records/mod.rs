//! Importing games from records, and exporting ended games.

mod export;

use super::Result;
use super::auth::idempotency::{self, Once};
use super::auth::{Caller, IdempotencyKey, sha256};
use super::games::Answer;
use super::writer::GameWriter;
use crate::game::{GameId, Imported};
use crate::store::records::imports;
use crate::store::{self, Priority, Store};
use std::sync::Arc;

pub struct Records {
    store: Store,
    writer: Arc<GameWriter>,
}

/// What an unfinished record becomes when it is imported again. An ended one is always the same game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unfinished {
    /// One more game to play on from there.
    NewGame,
    SameGame,
}

impl Records {
    pub(super) fn new(store: &Store, writer: &Arc<GameWriter>) -> Self {
        Self { store: store.clone(), writer: Arc::clone(writer) }
    }

    pub async fn import(
        &self,
        record: Imported,
        unfinished: Unfinished,
        key: Option<IdempotencyKey>,
    ) -> Result<Answer> {
        let claim = key.map(|key| key.claim(&Caller::Key));
        let identity = (record.ending.is_some() || unfinished == Unfinished::SameGame)
            .then(|| sha256(&record.identity()));
        let attempt = async {
            let mut transaction = self.writer.begin(&Caller::Key).await?;
            let (context, voiding) = (transaction.context().await?, record.voiding.clone());
            let (mut new, mut change) = record.into_game(&context);
            let earlier = match identity {
                Some(identity) => imports::claim(&mut transaction, &identity, new.id).await?,
                None => None,
            };
            idempotency::claim(&mut transaction, claim.as_ref(), earlier.unwrap_or(new.id).0)
                .await?;
            if let Some(earlier) = earlier {
                transaction.commit().await?;
                return self.existing(earlier).await;
            }
            transaction.insert(&mut new).await?;
            let mut is_stored = transaction.update(&mut change).await?;
            if let Some(voiding) = voiding {
                change = change.game.imported_voiding(voiding, &context);
                is_stored &= transaction.update(&mut change).await?;
            }
            if !is_stored {
                return Err(store::Error::Corrupt("import").into());
            }
            transaction.commit().await?;
            Ok(Answer::created(change.game))
        };
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(answer) => Ok(answer),
            Once::Before(id) => self.existing(GameId(id)).await,
        }
    }

    async fn existing(&self, id: GameId) -> Result<Answer> {
        Ok(Answer::existing(self.writer.load(id, Priority::Request).await?.game))
    }
}
