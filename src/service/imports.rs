//! Storing a game from a record.

use super::credentials::hash;
use super::idempotency::{self, Once};
use super::{Answer, Caller, IdempotencyKey, Result, Service, write_path};
use crate::game::{Effect, GameId, Imported};
use crate::store;

/// What an unfinished record becomes when it is imported again. An ended one is always the same game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unfinished {
    /// One more game to play on from there.
    NewGame,
    SameGame,
}

impl Service {
    pub async fn import(
        &self,
        record: Imported,
        unfinished: Unfinished,
        key: Option<IdempotencyKey>,
    ) -> Result<Answer> {
        let claim = key.map(|key| key.claim(&Caller::Key));
        let identity = (record.ending.is_some() || unfinished == Unfinished::SameGame)
            .then(|| hash(&record.identity()));
        let attempt = async {
            let mut transaction = self.store.begin().await?;
            let (mut new, change) =
                record.into_game(&self.context(store::now(&mut transaction).await?));
            let earlier = match identity {
                Some(identity) => {
                    store::records::imports::claim(&mut transaction, &identity, new.id).await?
                }
                None => None,
            };
            idempotency::claim(&mut transaction, claim.as_ref(), earlier.unwrap_or(new.id).0)
                .await?;
            if let Some(earlier) = earlier {
                transaction.commit().await?;
                return Ok(Answer::new(self.load(earlier).await?.game, false));
            }
            write_path::insert(&mut transaction, &mut new).await?;
            let written = match change.effect {
                Effect::Ended => store::games::endings::write(&mut transaction, &[&change]).await?,
                _ => store::games::write(&mut transaction, &[&change]).await?,
            };
            written.first().ok_or(store::Error::Corrupt("import"))?;
            transaction.commit().await?;
            Ok(Answer::new(change.game, true))
        };
        match self.once(claim.as_ref(), attempt).await? {
            Once::Now(answer) => Ok(answer),
            Once::Before(id) => Ok(Answer::new(self.load(GameId(id)).await?.game, false)),
        }
    }
}
