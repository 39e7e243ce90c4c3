//! Active games as this instance last wrote them or heard of them, so that a move needs no round trip but
//! its commit. Another instance may have changed a game since, so this is only ever a first guess.

use crate::game::{Change, Game, GameId, Time};
use crate::store::games::uptime::Beat;
use chrono::{SubsecRound, TimeDelta};
use parking_lot::Mutex;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use std::sync::Arc;
use std::time::{Duration, Instant};

const CAPACITY_BYTES: u64 = 12 << 20;
const ESTIMATED_GAMES: usize = 1024;
/// For how long a reading of the database's clock is extrapolated by our own clock.
const MAX_READING_AGE: Duration = Duration::from_secs(1);

struct Cached {
    game: Game,
    committed_at: Time,
}

pub struct GameCache {
    games: Cache<GameId, Arc<Cached>, ByBytes>,
    /// The database's time, and when we read it.
    clock_reading: Mutex<Option<(Beat, Instant)>>,
}

impl Default for GameCache {
    fn default() -> Self {
        Self {
            games: Cache::with_weighter(ESTIMATED_GAMES, CAPACITY_BYTES, ByBytes),
            clock_reading: Mutex::new(None),
        }
    }
}

impl GameCache {
    /// Notes the database's time at the moment `when`.
    pub fn set_clock(&self, reading: Beat, when: Instant) {
        *self.clock_reading.lock() = Some((reading, when));
    }

    /// Notes a change that has been committed.
    pub fn put(&self, Change { game, at, .. }: &Change) {
        if game.turn().is_some() {
            self.games.insert(game.id, Arc::new(Cached { game: game.clone(), committed_at: *at }));
        } else {
            self.games.remove(&game.id);
        }
    }

    /// Forgets the game if it is older than `version`, a change by another instance that could not be replayed here.
    pub fn forget_before(&self, id: GameId, version: i64) {
        self.games.remove_if(&id, |it| it.game.version < version);
    }

    /// The game and the database's time. Returns `None` on a miss, if the clock's reading is too
    /// old, or if the game would be overdue or may be owed an outage; the caller must then load the game.
    pub fn get(&self, id: GameId) -> Option<(Game, Time)> {
        let (read, when) = (*self.clock_reading.lock())?;
        let age = Some(when.elapsed()).filter(|age| *age < MAX_READING_AGE)?;
        let cached = self.games.get(&id).filter(|it| Some(it.committed_at) > read.last_outage)?;
        // Postgres stores microseconds, and the cached deadline must equal the stored one.
        let now =
            cached.committed_at.max(read.now + TimeDelta::from_std(age).ok()?).trunc_subsecs(6);
        (cached.game.state.deadline() > Some(now)).then(|| (cached.game.clone(), now))
    }
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<GameId, Arc<Cached>> for ByBytes {
    fn weight(&self, _: &GameId, cached: &Arc<Cached>) -> u64 {
        const IDS_AND_NAMES: usize = 400;
        let game = &cached.game;
        (size_of::<Cached>()
            + IDS_AND_NAMES
            + game.position.snapshot().len()
            + game.metadata.memory()) as u64
    }
}
