//! The latest version of each game that is watched on this instance.

use crate::game::{Game, GameId, Move};
use crate::store::auth::tokens::Revocations;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::watch;

/// A watcher that is further behind than this reads the rest by itself.
pub const RECENT_MOVES: u16 = 4;

/// A game and its last few moves.
pub struct Latest {
    pub game: Game,
    pub moves: Vec<Move>,
    /// The number of revocations when the game was committed or read, if that is known.
    pub revocations: Option<Revocations>,
}

#[derive(Clone, Default)]
pub struct GameTopics(Arc<Mutex<HashMap<GameId, Topic>>>);

type Topic = watch::Sender<Option<Arc<Latest>>>;

/// One watcher of one game. It unsubscribes when it is dropped.
pub struct Subscription {
    topics: GameTopics,
    id: GameId,
    latest: watch::Receiver<Option<Arc<Latest>>>,
}

impl GameTopics {
    pub fn subscribe(&self, id: GameId) -> Subscription {
        let latest = self.0.lock().entry(id).or_default().subscribe();
        Subscription { topics: self.clone(), id, latest }
    }

    /// Wakes the game's watchers, unless they have had this version. `moves` are its latest moves, and may be empty.
    pub fn publish(&self, game: &Game, moves: &[Move], revocations: Option<Revocations>) {
        let topics = self.0.lock();
        let Some(topic) = topics.get(&game.id) else { return };
        topic.send_if_modified(|latest| {
            let is_newer = latest.as_ref().is_none_or(|it| it.game.version < game.version);
            if is_newer {
                let earlier = latest.as_ref().map_or(&[][..], |it| &it.moves);
                let moves = joined(earlier, moves, game.ply());
                *latest = Some(Arc::new(Latest { game: game.clone(), moves, revocations }));
            }
            is_newer
        });
    }

    pub fn is_watched(&self, id: GameId) -> bool {
        self.0.lock().contains_key(&id)
    }

    pub fn latest(&self, id: GameId) -> Option<Arc<Latest>> {
        self.0.lock().get(&id)?.borrow().clone()
    }

    pub fn versions(&self) -> Vec<(GameId, i64)> {
        let topics = self.0.lock();
        topics
            .iter()
            .filter_map(|(id, it)| Some((*id, it.borrow().as_ref()?.game.version)))
            .collect()
    }
}

/// The last few of the moves, as far as they run unbroken up to `ply`.
fn joined(earlier: &[Move], later: &[Move], ply: u16) -> Vec<Move> {
    let first_later = later.first().map_or(u16::MAX, |it| it.played.ply);
    let all = earlier.iter().filter(|it| it.played.ply < first_later).chain(later);
    let unbroken = all.rev().zip((1..=ply).rev()).take_while(|(made, ply)| made.played.ply == *ply);
    let mut moves: Vec<Move> =
        unbroken.take(RECENT_MOVES.into()).map(|(made, _)| made.clone()).collect();
    moves.reverse();
    moves
}

impl Subscription {
    /// Tells the topic of the version that this watcher begins with.
    pub fn starts_from(&self, game: &Game) {
        self.topics.publish(game, &[], None);
    }

    /// Waits until the game has a version after this one, and returns its latest.
    pub async fn after(&mut self, version: i64) -> Arc<Latest> {
        loop {
            let latest = self.latest.borrow_and_update().clone();
            if let Some(latest) = latest.filter(|it| it.game.version > version) {
                return latest;
            }
            // The topic is kept for as long as it has a subscription, so this cannot fail.
            let _ = self.latest.changed().await;
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = self.topics.0.lock();
        // Our receiver is dropped under the lock, so that of two watchers who leave together, one
        // finds the topic closed and removes it.
        self.latest = watch::channel(None).1;
        if topics.get(&self.id).is_some_and(Topic::is_closed) {
            topics.remove(&self.id);
        }
    }
}
