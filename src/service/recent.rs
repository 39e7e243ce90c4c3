//! Games as this instance last wrote them, and tokens as it last read them, so that a move needs no
//! round trip but its commit.
//!
//! An entry is only a guess. The commit checks both the version and the token, and every other
//! outcome is decided again on a real load.

use crate::game::{Game, GameId, Time};
use crate::store::auth::tokens::{Grant, TokenHash};
use crate::store::games::Loaded;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const CAPACITY_BYTES: u64 = 12 << 20;
const MOST_TOKENS: usize = 20_000;
const USUAL_GAMES: usize = 1024;
/// How long a reading of the database's clock is carried forward by our own.
const READING_LIFE: Duration = Duration::from_secs(1);

pub struct GameCache {
    games: Cache<GameId, Arc<Loaded>, ByBytes>,
    pub tokens: Cache<TokenHash, Grant>,
    reading: Mutex<Option<(Time, Instant)>>,
}

impl GameCache {
    pub fn new() -> Self {
        Self {
            games: Cache::with_weighter(USUAL_GAMES, CAPACITY_BYTES, ByBytes),
            tokens: Cache::new(MOST_TOKENS),
            reading: Mutex::new(None),
        }
    }

    /// Notes a time that the database has just given.
    pub fn set_clock(&self, now: Time) {
        *self.reading.lock().unwrap_or_else(PoisonError::into_inner) = Some((now, Instant::now()));
    }

    /// Notes a game that was committed as of `at`.
    pub fn remember(&self, game: &Game, at: Time) {
        if game.turn().is_some() {
            self.games.insert(game.id, Arc::new(Loaded { game: game.clone(), now: at }));
        } else {
            self.games.remove(&game.id);
        }
    }

    /// What a load would probably give, with the time, unless the game would be overdue.
    pub fn guess(&self, id: GameId) -> Option<(Arc<Loaded>, Time)> {
        let (read, when) = (*self.reading.lock().unwrap_or_else(PoisonError::into_inner))?;
        let since = Some(when.elapsed()).filter(|since| *since < READING_LIFE)?;
        let known = self.games.get(&id)?;
        let now = known.now.max(read + since);
        (known.game.state.deadline() > Some(now)).then_some((known, now))
    }
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<GameId, Arc<Loaded>> for ByBytes {
    fn weight(&self, _: &GameId, known: &Arc<Loaded>) -> u64 {
        const IDS_AND_NAMES: usize = 400;
        let game = &known.game;
        (size_of::<Loaded>()
            + IDS_AND_NAMES
            + game.position.snapshot().len()
            + game.metadata.memory()) as u64
    }
}
