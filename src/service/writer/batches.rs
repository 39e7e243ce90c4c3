//! The batches in which games are loaded and written.

use super::publisher::Publisher;
use crate::game::{Change, GameId};
use crate::store::auth::tokens::TokenHash;
use crate::store::games::{Landed, Loaded, Update};
use crate::store::{self, BatchJob, Connection, Result, Transaction};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub struct LoadGames;

impl BatchJob for LoadGames {
    type Input = GameId;
    type Output = Option<Arc<Loaded>>;

    async fn run(&self, connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Self::Output>> {
        let loaded = store::games::load(connection, ids).await?;
        let by_id: HashMap<_, _> =
            loaded.into_iter().map(|it| (it.game.id, Arc::new(it))).collect();
        Ok(ids.iter().map(|id| by_id.get(id).cloned()).collect())
    }
}

/// A change, and its caller's token.
type Queued = (Arc<Change>, Option<TokenHash>);

/// Commits changes, publishes them, and returns those that landed.
pub struct WriteGames {
    changes: Changes,
    publisher: Arc<Publisher>,
    /// A change that found the disk full. Only a write that needs room shows that there is some
    /// again, so the probe tries this one.
    unstored: Mutex<Option<Arc<Change>>>,
}

/// Which changes a batcher takes.
#[derive(Clone, Copy)]
pub enum Changes {
    /// Those that touch only their game's row and its moves.
    Moves,
    Endings,
}

impl WriteGames {
    pub fn new(changes: Changes, publisher: &Arc<Publisher>) -> Self {
        Self { changes, publisher: Arc::clone(publisher), unstored: Mutex::default() }
    }

    async fn commit(
        &self,
        connection: &mut Connection,
        changes: &[Update<'_>],
    ) -> Result<Vec<Landed>> {
        if let Changes::Moves = self.changes {
            return store::games::write(connection, changes).await;
        }
        let mut transaction = Transaction::begin(connection).await?;
        let written = store::games::endings::write(&mut transaction, changes).await?;
        match written.is_empty() {
            true => transaction.rollback().await?,
            false => transaction.commit().await?,
        }
        Ok(written)
    }
}

impl BatchJob for WriteGames {
    type Input = Queued;
    type Output = Option<Arc<Change>>;

    async fn run(
        &self,
        connection: &mut Connection,
        changes: &[Queued],
    ) -> Result<Vec<Self::Output>> {
        let written = self.commit(connection, &first_of_each_game(changes)).await;
        if written.as_ref().is_err_and(store::Error::is_storage_failure) {
            *self.unstored.lock() = changes.first().map(|(change, _)| Arc::clone(change));
        }
        Ok(publish_written(&self.publisher, changes, written?))
    }

    /// Runs the moves' statement with no move: it still takes its locks, and a read-only database refuses it. After a
    /// full disk, it tries the change that failed instead, and rolls that back.
    async fn probe(&self, connection: &mut Connection) -> Result<()> {
        let Some(change) = self.unstored.lock().clone() else {
            return match self.changes {
                Changes::Moves => store::games::write(connection, &[]).await.map(drop),
                Changes::Endings => store::ping(connection).await,
            };
        };
        let mut transaction = Transaction::begin(connection).await?;
        self.commit(&mut transaction, &[change.as_ref().into()]).await?;
        *self.unstored.lock() = None;
        transaction.rollback().await
    }
}

/// One statement updates a row only once, so a second change to a game must lose here.
fn first_of_each_game(changes: &[Queued]) -> Vec<Update<'_>> {
    let mut seen = HashSet::with_capacity(changes.len());
    let first = changes.iter().filter(|(change, _)| seen.insert(change.game.id));
    first.map(|(change, token)| Update { change, token: *token }).collect()
}

/// Publishes the changes that landed, and returns each as it was stored.
fn publish_written(
    publisher: &Publisher,
    changes: &[Queued],
    written: Vec<Landed>,
) -> Vec<Option<Arc<Change>>> {
    let mut unmatched: HashMap<_, _> = written.into_iter().map(|it| (it.id, it)).collect();
    let publish = |(change, _): &Queued| {
        let (landed, mut change) = (unmatched.remove(&change.game.id)?, Arc::clone(change));
        if landed.rating_changes.is_some() {
            Arc::make_mut(&mut change).game.rating_changes = landed.rating_changes;
        }
        publisher.publish(&change, landed.revocations);
        Some(change)
    };
    changes.iter().map(publish).collect()
}
