//! Who watches which game and which player on this instance.

use super::mailbox::Mailbox;
use crate::game::{Game, GameId, Move};
use crate::service::auth::Permit;
use crate::service::pending::PendingGames;
use crate::store::auth::tokens::Revocations;
use crate::store::live::PlayerTag;
use prometheus_client::metrics::gauge::Gauge;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::watch;

/// A watcher that is further behind than this reads the rest by itself.
pub const RECENT_MOVES: u16 = 4;

/// A game and its last few moves.
pub struct Latest {
    pub game: Game,
    pub moves: Vec<Move>,
    /// As of when it was committed or read, if that is known.
    pub revocations: Option<Revocations>,
}

pub struct Hub {
    topics: Mutex<Topics>,
    watchers_gauge: Gauge,
    /// Games to read again.
    pub stale: PendingGames,
}

#[derive(Default)]
struct Topics {
    games: HashMap<GameId, WatchedGame>,
    players: HashMap<PlayerTag, Vec<Arc<Mailbox>>>,
    watchers: usize,
}

struct WatchedGame {
    channel: watch::Sender<Option<Arc<Latest>>>,
    /// This instance's moves that have overtaken the notice of another's, oldest first. They wait for
    /// it, or each watcher would have to read the move between.
    early: VecDeque<Latest>,
}

/// One of the instance's slots for a stream or a long poll, which is given back when this is dropped.
pub struct StreamSlot {
    hub: Arc<Hub>,
    _permits: Vec<Permit>,
}

/// One watcher of one game. It unsubscribes when it is dropped.
pub struct Subscription {
    slot: StreamSlot,
    id: GameId,
    latest: watch::Receiver<Option<Arc<Latest>>>,
}

/// One watcher of one player. It unsubscribes when it is dropped.
pub struct PlayerSubscription {
    slot: StreamSlot,
    pub mailbox: Arc<Mailbox>,
}

impl Hub {
    pub fn new(watchers_gauge: Gauge) -> Self {
        Self { topics: Mutex::default(), watchers_gauge, stale: PendingGames::default() }
    }

    /// `None` if there are `most` watchers already.
    pub fn take_slot(self: &Arc<Self>, most: usize, permits: Vec<Permit>) -> Option<StreamSlot> {
        let mut topics = self.topics();
        if topics.watchers >= most {
            return None;
        }
        topics.watchers += 1;
        self.watchers_gauge.inc();
        Some(StreamSlot { hub: Arc::clone(self), _permits: permits })
    }

    /// Hands a version of a game to whoever watches it or its players. `moves` are its last, if any are at hand.
    pub fn publish(&self, game: &Game, moves: &[Move], revocations: Option<Revocations>) {
        let mut topics = self.topics();
        topics.publish_to_watchers(game, moves, revocations);
        let players = game
            .seats
            .iter()
            .filter(|_| !topics.players.is_empty())
            .filter_map(|seat| seat.player_id());
        for id in players {
            let mailboxes = topics.players.get(&PlayerTag::of(id)).into_iter().flatten();
            mailboxes.filter(|it| it.player == *id).for_each(|it| it.deliver(game));
        }
    }

    /// The latest version that this instance has of a watched game.
    pub fn latest(&self, id: GameId) -> Option<Arc<Latest>> {
        self.topics().games.get(&id)?.channel.borrow().clone()
    }

    /// Reloads the game if this instance has a watcher of it or of one of its players.
    pub fn reload_if_watched(&self, id: GameId, players: [PlayerTag; 2]) {
        let topics = self.topics();
        if topics.games.contains_key(&id)
            || players.iter().any(|it| topics.players.contains_key(it))
        {
            self.stale.add([id]);
        }
    }

    pub fn watched_games(&self) -> Vec<(GameId, i64)> {
        let topics = self.topics();
        topics
            .games
            .iter()
            .filter_map(|(id, it)| Some((*id, it.channel.borrow().as_ref()?.game.version)))
            .collect()
    }

    pub fn mailboxes(&self) -> Vec<Arc<Mailbox>> {
        self.topics().players.values().flatten().cloned().collect()
    }

    fn topics(&self) -> MutexGuard<'_, Topics> {
        self.topics.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Topics {
    fn publish_to_watchers(
        &mut self,
        game: &Game,
        moves: &[Move],
        revocations: Option<Revocations>,
    ) {
        let Some(watched) = self.games.get_mut(&game.id) else { return };
        let recent = &moves[moves.len().saturating_sub(RECENT_MOVES.into())..];
        let next = Latest { game: game.clone(), moves: recent.to_vec(), revocations };
        if watched.is_early(&next) && watched.early.len() < usize::from(RECENT_MOVES) {
            return watched.early.push_back(next);
        }
        watched.send(next);
        while let Some(early) = watched.early.pop_front() {
            if watched.is_early(&early) {
                return watched.early.push_front(early);
            }
            watched.send(early);
        }
    }
}

impl WatchedGame {
    /// Whether `next` is an ordinary move, and the version before it has not come yet.
    fn is_early(&self, next: &Latest) -> bool {
        let version = self.channel.borrow().as_ref().map(|it| it.game.version);
        next.moves.len() == 1
            && next.game.turn().is_some()
            && version.is_some_and(|version| version + 1 < next.game.version)
    }

    fn send(&self, next: Latest) {
        self.channel.send_if_modified(|latest| {
            let is_newer = latest.as_ref().is_none_or(|it| it.game.version < next.game.version);
            if is_newer {
                let earlier = latest.as_ref().map_or(&[][..], |it| &it.moves);
                let moves = joined(earlier, &next.moves, next.game.ply());
                *latest = Some(Arc::new(Latest { moves, ..next }));
            }
            is_newer
        });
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

impl StreamSlot {
    pub fn watch_game(self, id: GameId) -> Subscription {
        let latest = self
            .hub
            .topics()
            .games
            .entry(id)
            .or_insert_with(|| WatchedGame {
                channel: watch::Sender::new(None),
                early: VecDeque::new(),
            })
            .channel
            .subscribe();
        Subscription { slot: self, id, latest }
    }

    pub fn watch_player(self, mailbox: Mailbox) -> PlayerSubscription {
        let mailbox = Arc::new(mailbox);
        self.hub
            .topics()
            .players
            .entry(PlayerTag::of(&mailbox.player))
            .or_default()
            .push(Arc::clone(&mailbox));
        PlayerSubscription { slot: self, mailbox }
    }
}

impl Subscription {
    /// Waits until there is a new version.
    pub async fn changed(&mut self) {
        // The hub keeps the sender for as long as there is a receiver.
        let _ = self.latest.changed().await;
    }

    /// The game's latest version, if that is later than `version`.
    pub fn newer_than(&mut self, version: i64) -> Option<Arc<Latest>> {
        self.latest.borrow_and_update().clone().filter(|latest| latest.game.version > version)
    }

    /// Tells the hub of the version that this watcher has loaded.
    pub fn starts_from(&mut self, game: &Game) {
        self.slot.hub.topics().publish_to_watchers(game, &[], None);
        if self.newer_than(game.version).is_some() {
            self.latest.mark_changed();
        }
    }
}

impl Drop for StreamSlot {
    fn drop(&mut self) {
        self.hub.topics().watchers -= 1;
        self.hub.watchers_gauge.dec();
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = self.slot.hub.topics();
        // Our receiver is dropped under the lock, so that of two watchers who leave together, one
        // finds the channel closed and removes it.
        self.latest = watch::channel(None).1;
        if topics.games.get(&self.id).is_some_and(|it| it.channel.is_closed()) {
            topics.games.remove(&self.id);
        }
    }
}

impl Drop for PlayerSubscription {
    fn drop(&mut self) {
        let (mut topics, tag) = (self.slot.hub.topics(), PlayerTag::of(&self.mailbox.player));
        let mut mailboxes = topics.players.remove(&tag).unwrap_or_default();
        mailboxes.retain(|it| !Arc::ptr_eq(it, &self.mailbox));
        if !mailboxes.is_empty() {
            topics.players.insert(tag, mailboxes);
        }
    }
}
