//! Figures that no counter can serve, such as a leaderboard under any filter. They are summed when asked
//! for, and large ones are cached for a while.

use crate::service::Result;
use crate::service::turns::Turns;
use parking_lot::{Mutex, MutexGuard};
use std::hash::Hash;
use std::sync::Arc;
use std::time::{Duration, Instant};

const TIME_TO_LIVE: Duration = Duration::from_secs(45);
/// A sum over fewer players is cheap enough to be always exact.
const MIN_CACHED_PLAYERS: i64 = 500;
/// About 12 MB. The newest sum is kept whatever its size.
const MAX_CACHED_ROWS: usize = 500_000;

type Cached<Key, Row> = Vec<(Key, Instant, Arc<Vec<Row>>)>;

pub struct SlowSums<Key, Row> {
    /// How many players a row stands for.
    players: fn(&Row) -> i64,
    /// Oldest first.
    cached: Mutex<Cached<Key, Row>>,
    /// Those who ask for the same sum take turns, so that a crowd costs one.
    turns: Turns<Key>,
}

impl<Key: Copy + Eq + Hash, Row> SlowSums<Key, Row> {
    pub fn new(players: fn(&Row) -> i64) -> Self {
        Self { players, cached: Mutex::default(), turns: Turns::new(1) }
    }

    pub async fn get(
        &self,
        key: Key,
        sum: impl Future<Output = Result<Vec<Row>>>,
    ) -> Result<Arc<Vec<Row>>> {
        if let Some(rows) = self.find(&key) {
            return Ok(rows);
        }
        let _turn = self.turns.take(&key).await;
        if let Some(rows) = self.find(&key) {
            return Ok(rows);
        }
        let as_of = Instant::now();
        let rows = Arc::new(sum.await?);
        if rows.iter().map(self.players).sum::<i64>() >= MIN_CACHED_PLAYERS {
            let mut cached = self.fresh();
            while !cached.is_empty()
                && cached.iter().map(|(.., it)| it.len()).sum::<usize>() + rows.len()
                    > MAX_CACHED_ROWS
            {
                cached.remove(0);
            }
            cached.push((key, as_of, Arc::clone(&rows)));
        }
        Ok(rows)
    }

    fn find(&self, key: &Key) -> Option<Arc<Vec<Row>>> {
        self.fresh().iter().find(|(cached, ..)| cached == key).map(|(.., rows)| Arc::clone(rows))
    }

    fn fresh(&self) -> MutexGuard<'_, Cached<Key, Row>> {
        let mut cached = self.cached.lock();
        cached.retain(|(_, as_of, _)| as_of.elapsed() < TIME_TO_LIVE);
        cached
    }
}
