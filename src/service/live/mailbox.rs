//! The changes that wait for one stream of a player.

use crate::game::{Event, Game, GameId, PlayerId, State};
use crate::store::live::Checkpoint;
use crate::store::players::PlayerKey;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::Notify;

/// Beyond this many waiting changes, a game's latest replaces its earlier ones.
const ALL_STEPS_UP_TO: usize = 64;
/// A client that is behind on more games than this must connect again.
const MAX_WAITING: usize = 4096;
/// So many ended games are remembered, to tell what a later change to one of them is.
const ENDED_GAMES_KEPT: usize = 64;

/// A version of a game, and what happened in it. With no event it is only an update.
pub type Step = (Arc<Game>, Vec<Event>);

pub struct Mailbox {
    pub player: PlayerId,
    pub key: PlayerKey,
    contents: Mutex<Contents>,
    filled: Notify,
}

#[derive(Default)]
struct Contents {
    /// When the snapshot was read. Until then, deliveries wait in `early`.
    opened: Option<Checkpoint>,
    early: Vec<Game>,
    /// Everything before this has been delivered.
    polled: Option<Checkpoint>,
    known: HashMap<GameId, Arc<Game>>,
    ended: VecDeque<GameId>,
    waiting: Vec<Step>,
}

impl Mailbox {
    pub fn new(player: PlayerId, key: PlayerKey) -> Self {
        Self { player, key, contents: Mutex::default(), filled: Notify::new() }
    }

    /// Begins from the games of the snapshot, which were read after `checkpoint`.
    pub fn open(&self, checkpoint: Checkpoint, games: &[Arc<Game>]) {
        let mut contents = self.contents();
        (contents.opened, contents.polled) = (Some(checkpoint), Some(checkpoint));
        contents.known = games.iter().map(|game| (game.id, Arc::clone(game))).collect();
        std::mem::take(&mut contents.early).iter().for_each(|game| contents.deliver(game));
    }

    pub fn deliver(&self, game: &Game) {
        self.contents().deliver(game);
        self.filled.notify_one();
    }

    pub async fn woken(&self) {
        self.filled.notified().await;
    }

    /// What has waited, or `None` if that was too much to keep.
    pub fn take(&self) -> Option<Vec<Step>> {
        Some(std::mem::take(&mut self.contents().waiting)).filter(|steps| steps.len() < MAX_WAITING)
    }

    pub fn is_behind(&self, id: GameId, version: i64) -> bool {
        self.contents().known.get(&id).is_none_or(|game| game.version < version)
    }

    /// `None` until it is open.
    pub fn polled(&self) -> Option<Checkpoint> {
        self.contents().polled
    }

    pub fn set_polled(&self, checkpoint: Checkpoint) {
        self.contents().polled = Some(checkpoint);
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn deliver(&mut self, game: &Game) {
        let Some(opened) = self.opened else { return self.early.push(game.clone()) };
        let before = self.known.get(&game.id);
        if before.is_some_and(|it| it.version >= game.version) || self.waiting.len() >= MAX_WAITING
        {
            return;
        }
        let events = match (before, game.state) {
            // It had ended before the snapshot, so its ending is no news.
            (None, State::Finished { at, outcome, reason, .. }) if at < opened.at => {
                let state = State::finished(at, outcome, reason);
                let voiding = game.voiding.clone().filter(|voiding| voiding.at < opened.at);
                game.events_since(Some(&Game { state, voiding, ..game.clone() }))
            }
            (None, State::Aborted { at, .. }) if at < opened.at => Vec::new(),
            _ => game.events_since(before.map(Arc::as_ref)),
        };
        if !game.state.in_play() && before.is_none_or(|it| it.state.in_play()) {
            self.ended.push_back(game.id);
        }
        let game = Arc::new(game.clone());
        self.known.insert(game.id, Arc::clone(&game));
        if self.ended.len() > ENDED_GAMES_KEPT
            && let Some(oldest) = self.ended.pop_front()
        {
            self.known.remove(&oldest);
        }
        if self.waiting.len() >= ALL_STEPS_UP_TO {
            self.waiting.retain(|(earlier, _)| earlier.id != game.id);
        }
        self.waiting.push((game, events));
    }
}
