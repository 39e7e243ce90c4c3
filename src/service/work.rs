//! What each lane does with a batch.

use super::lane::BatchJob;
use crate::game::{Change, GameId};
use crate::store::auth::tokens::{Grant, TokenHash};
use crate::store::games::Loaded;
use crate::store::{self, Connection, Result, Transaction};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

pub struct LoadGames;

impl BatchJob for LoadGames {
    const NAME: &str = "loads";
    type Input = GameId;
    type Output = Option<Arc<Loaded>>;

    async fn run(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Self::Output>> {
        let loaded = store::games::load(connection, ids).await?;
        let by_id: HashMap<_, _> =
            loaded.into_iter().map(|it| (it.game.id, Arc::new(it))).collect();
        Ok(ids.iter().map(|id| by_id.get(id).cloned()).collect())
    }
}

pub struct LookUpTokens;

impl BatchJob for LookUpTokens {
    const NAME: &str = "tokens";
    type Input = TokenHash;
    type Output = Option<(Grant, Duration)>;

    async fn run(connection: &mut Connection, hashes: &[TokenHash]) -> Result<Vec<Self::Output>> {
        let grants = store::auth::tokens::look_up(connection, hashes).await?;
        Ok(hashes.iter().map(|hash| grants.get(hash).cloned()).collect())
    }
}

/// Commits changes that touch only their game's row and its moves, and says which landed.
pub struct WriteSteps;

impl BatchJob for WriteSteps {
    const NAME: &str = "moves";
    type Input = Arc<Change>;
    type Output = bool;

    async fn run(connection: &mut Connection, changes: &[Arc<Change>]) -> Result<Vec<bool>> {
        let written = store::games::write(connection, &first_of_each_game(changes)).await?;
        Ok(landed(changes, written))
    }
}

/// Commits changes that end their games, and says which landed.
pub struct WriteEndings;

impl BatchJob for WriteEndings {
    const NAME: &str = "endings";
    type Input = Arc<Change>;
    type Output = bool;

    async fn run(connection: &mut Connection, changes: &[Arc<Change>]) -> Result<Vec<bool>> {
        let mut transaction = Transaction::begin(connection).await?;
        let written =
            store::games::endings::write(&mut transaction, &first_of_each_game(changes)).await?;
        if written.is_empty() {
            transaction.rollback().await?
        } else {
            transaction.commit().await?
        }
        Ok(landed(changes, written))
    }
}

/// One statement updates a row only once, so a second change to a game must lose here.
fn first_of_each_game(changes: &[Arc<Change>]) -> Vec<&Change> {
    let mut seen = HashSet::with_capacity(changes.len());
    changes.iter().map(Arc::as_ref).filter(|change| seen.insert(change.game.id)).collect()
}

fn landed(changes: &[Arc<Change>], written: Vec<GameId>) -> Vec<bool> {
    let mut unclaimed: HashSet<GameId> = written.into_iter().collect();
    changes.iter().map(|change| unclaimed.remove(&change.game.id)).collect()
}
