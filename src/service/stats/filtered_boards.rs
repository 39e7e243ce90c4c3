//! Leaderboards by wins under a filter. No counter can serve every filter, so these are summed when
//! asked for, and large ones are cached for a while.

use crate::game::Tally;
use crate::service::Result;
use crate::service::auth::{Caller, ConcurrencyLimit, Holder};
use crate::store::Store;
use crate::store::players::PlayerKey;
use crate::store::stats::{Filter, leaderboard, ledger};
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::time::{Duration, Instant};

const TIME_TO_LIVE: Duration = Duration::from_secs(45);
/// A smaller board is cheap enough to be always exact.
const MIN_CACHED_ROWS: usize = 500;
/// About 12 MB. The newest board is kept whatever its size.
const MAX_CACHED_ROWS: usize = 500_000;
/// Enough for a page of boards, and too few for one player to keep everyone else waiting.
const MAX_WAITING: usize = 4;

/// From the most wins down.
pub type Board = Arc<Vec<(PlayerKey, Tally)>>;

/// A filter, and the latest voiding: a voided win must leave a board at once.
type Key = (Filter, Option<i64>);

#[derive(Default)]
pub struct FilteredBoards {
    /// Oldest first.
    cached: Mutex<Vec<(Key, Instant, Board)>>,
    /// One sum at a time, so that a crowd asking for the same board costs one.
    summing: tokio::sync::Mutex<()>,
    waiting: ConcurrencyLimit,
}

impl FilteredBoards {
    pub async fn get(&self, store: &Store, caller: &Caller, filter: &Filter) -> Result<Board> {
        let key = (*filter, ledger::last_voiding(&mut *store.acquire().await?).await?);
        if let Some(board) = self.find(&key) {
            return Ok(board);
        }
        let cause = "this player waits for too many filtered leaderboards";
        let _permit = self.waiting.acquire(Holder::from(caller), MAX_WAITING, cause)?;
        let _summing = self.summing.lock().await;
        if let Some(board) = self.find(&key) {
            return Ok(board);
        }
        let as_of = Instant::now();
        let mut transaction = store.begin_planned().await?;
        let board = Arc::new(leaderboard::by_filtered_wins(&mut transaction, filter).await?);
        transaction.commit().await?;

        if board.len() >= MIN_CACHED_ROWS {
            let mut cached = self.fresh();
            while !cached.is_empty()
                && cached.iter().map(|(.., it)| it.len()).sum::<usize>() + board.len()
                    > MAX_CACHED_ROWS
            {
                cached.remove(0);
            }
            cached.push((key, as_of, Arc::clone(&board)));
        }
        Ok(board)
    }

    fn find(&self, key: &Key) -> Option<Board> {
        self.fresh().iter().find(|(cached, ..)| cached == key).map(|(.., board)| Arc::clone(board))
    }

    fn fresh(&self) -> MutexGuard<'_, Vec<(Key, Instant, Board)>> {
        let mut cached = self.cached.lock();
        cached.retain(|(_, as_of, _)| as_of.elapsed() < TIME_TO_LIVE);
        cached
    }
}
