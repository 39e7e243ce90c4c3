//! The batches in which games are loaded and written.

use super::committed::Publisher;
use crate::game::{Change, GameId};
use crate::store::games::Loaded;
use crate::store::{self, BatchJob, Connection, Result, Transaction};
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

/// Commits changes that touch only their game's row and its moves, and says which landed.
pub struct WriteMoves(pub Arc<Publisher>);

impl BatchJob for WriteMoves {
    type Input = Arc<Change>;
    type Output = bool;

    async fn run(&self, connection: &mut Connection, changes: &[Arc<Change>]) -> Result<Vec<bool>> {
        let written = store::games::write(connection, &first_of_each_game(changes)).await?;
        Ok(publish_written(&self.0, changes, written))
    }
}

/// Commits changes that end their games, and says which landed.
pub struct WriteEndings(pub Arc<Publisher>);

impl BatchJob for WriteEndings {
    type Input = Arc<Change>;
    type Output = bool;

    async fn run(&self, connection: &mut Connection, changes: &[Arc<Change>]) -> Result<Vec<bool>> {
        let mut transaction = Transaction::begin(connection).await?;
        let written =
            store::games::endings::write(&mut transaction, &first_of_each_game(changes)).await?;
        if written.is_empty() {
            transaction.rollback().await?
        } else {
            transaction.commit().await?
        }
        Ok(publish_written(&self.0, changes, written))
    }
}

/// One statement updates a row only once, so a second change to a game must lose here.
fn first_of_each_game(changes: &[Arc<Change>]) -> Vec<&Change> {
    let mut seen = HashSet::with_capacity(changes.len());
    changes.iter().map(Arc::as_ref).filter(|change| seen.insert(change.game.id)).collect()
}

/// Publishes the changes that landed, and says for each whether it did.
fn publish_written(
    publisher: &Publisher,
    changes: &[Arc<Change>],
    written: Vec<GameId>,
) -> Vec<bool> {
    let mut unmatched: HashSet<GameId> = written.into_iter().collect();
    let publish = |change: &Arc<Change>| {
        let landed = unmatched.remove(&change.game.id);
        if landed {
            publisher.publish(change);
        }
        landed
    };
    changes.iter().map(publish).collect()
}
