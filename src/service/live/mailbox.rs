//! The games and the tournaments' events that wait for each player's stream on this instance.
//!
//! A game stores the version of each of its events, so a stream needs to know only which version it has told.

use crate::game::{Event, Game, GameId, PlayerId, TournamentId};
use crate::store::live::{Checkpoint, PlayerTag};
use crate::store::players::PlayerKey;
use crate::store::tournaments::events::Happening;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use tokio::sync::Notify;

/// Beyond this many waiting versions, a game's latest replaces its earlier ones. It has their events too.
const ALL_VERSIONS_UP_TO: usize = 64;
/// A client that is behind on more games than this must connect again.
const MAX_WAITING: usize = 4096;
/// A client must also reconnect once it has been sent this many games, since each takes a little memory.
const MAX_TOLD: usize = 100_000;

/// What a stream is told.
pub enum Step {
    /// A version of a game, and what has happened since the one before. With no event it is only an update.
    Game(Arc<Game>, Vec<Event>),
    Tournament(Arc<Happening>),
}

#[derive(Default)]
pub struct Mailboxes(Mutex<HashMap<PlayerTag, Vec<Weak<Mailbox>>>>);

pub struct Mailbox {
    player: PlayerId,
    pub key: PlayerKey,
    waiting: Mutex<Vec<Arc<Game>>>,
    filled: Notify,
    told: Mutex<HashMap<GameId, i64>>,
    happenings: Mutex<Vec<Arc<Happening>>>,
    /// For each tournament, the id of the last event that was put in this mailbox.
    last_happenings: Mutex<HashMap<TournamentId, i64>>,
    /// Everything before this has been delivered. `None` until the snapshot has been read.
    pub polled: Mutex<Option<Checkpoint>>,
}

impl Mailboxes {
    /// Opens a mailbox, which receives changes until it is dropped.
    pub fn open(&self, player: PlayerId, key: PlayerKey) -> Arc<Mailbox> {
        let tag = PlayerTag::of(&player);
        let (waiting, filled, told, happenings, last_happenings, polled) = Default::default();
        let mailbox = Arc::new(Mailbox {
            player,
            key,
            waiting,
            filled,
            told,
            happenings,
            last_happenings,
            polled,
        });
        self.0.lock().entry(tag).or_default().push(Arc::downgrade(&mailbox));
        mailbox
    }

    pub fn has(&self, player: PlayerTag) -> bool {
        self.0.lock().contains_key(&player)
    }

    /// Returns the open mailboxes, and forgets those that have been dropped.
    pub fn all(&self) -> Vec<Arc<Mailbox>> {
        let mut by_tag = self.0.lock();
        by_tag.retain(|_, mailboxes| {
            mailboxes.retain(|it| it.strong_count() > 0);
            !mailboxes.is_empty()
        });
        by_tag.values().flatten().filter_map(Weak::upgrade).collect()
    }

    pub fn deliver(&self, game: &Game) {
        let by_tag = self.0.lock();
        for id in game.seats.iter().filter_map(|seat| seat.player_id()) {
            let mailboxes = by_tag.get(&PlayerTag::of(id)).into_iter().flatten();
            for mailbox in mailboxes.filter_map(Weak::upgrade).filter(|it| it.player == *id) {
                mailbox.put(game);
            }
        }
    }
}

impl Mailbox {
    fn put(&self, game: &Game) {
        let mut waiting = self.waiting.lock();
        if (ALL_VERSIONS_UP_TO..MAX_WAITING).contains(&waiting.len()) {
            waiting.retain(|it| it.id != game.id || it.version > game.version);
        }
        if waiting.len() < MAX_WAITING {
            waiting.push(Arc::new(game.clone()));
        }
        self.filled.notify_one();
    }

    /// Adds a tournament's event, unless the mailbox has had it already.
    pub fn put_happening(&self, happening: &Arc<Happening>) {
        let mut last = self.last_happenings.lock();
        let last = last.entry(happening.tournament.id).or_default();
        if std::mem::replace(last, happening.id.max(*last)) < happening.id {
            self.happenings.lock().push(Arc::clone(happening));
            self.filled.notify_one();
        }
    }

    pub fn take_happenings(&self) -> Vec<Arc<Happening>> {
        std::mem::take(&mut self.happenings.lock())
    }

    pub async fn filled(&self) {
        self.filled.notified().await;
    }

    /// Takes the waiting games. Returns `None` if the client must reconnect.
    pub fn take(&self) -> Option<Vec<Arc<Game>>> {
        let waiting = std::mem::take(&mut *self.waiting.lock());
        (waiting.len() < MAX_WAITING && self.told.lock().len() < MAX_TOLD).then_some(waiting)
    }

    /// The latest version of the game that the stream need not be sent, if it knows the game.
    pub fn told(&self, id: GameId) -> Option<i64> {
        self.told.lock().get(&id).copied()
    }

    pub fn set_told(&self, versions: impl IntoIterator<Item = (GameId, i64)>) {
        self.told.lock().extend(versions);
    }

    /// Marks this version as sent, and returns its step. Returns `None` if the stream has had it or a later one.
    pub fn tell(&self, game: Arc<Game>) -> Option<Step> {
        let mut told = self.told.lock();
        let told = told.entry(game.id).or_default();
        let events = (game.version > *told).then(|| game.events_after(*told))?;
        *told = game.version;
        Some(Step::Game(game, events))
    }
}
