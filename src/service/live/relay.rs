//! The jobs that carry changes between instances: by notices, and by a poll for those that were lost.

use super::Live;
use super::game_topics::RECENT_MOVES;
use super::hub::Hub;
use crate::game::{Game, GameId, MoveNotice};
use crate::service::Result;
use crate::service::jobs::Next;
use crate::store::live::{self, Listener, Notice, PlayerTag};
use crate::store::tournaments::events;
use crate::store::{self, Connection, DedicatedConnection};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;
use uuid::Uuid;

const GAMES_AT_ONCE: usize = 500;
/// The most notices that wait to be sent. Any more are dropped, and the poll finds their changes.
const MAX_UNSENT: usize = 8192;
/// A connection that only listens cannot tell a quiet database from a lost one, so it reconnects
/// after this long.
const MAX_SILENCE: Duration = Duration::from_secs(300);

pub struct Relay {
    live: Arc<Live>,
    /// Tells this instance's own notices from those of others.
    instance: Uuid,
    unsent: Arc<Mutex<Vec<Notice>>>,
    /// A dedicated connection, so that a full pool delays no watcher.
    connection: tokio::sync::Mutex<DedicatedConnection>,
}

impl Relay {
    pub fn new(live: &Arc<Live>) -> Self {
        let unsent = Arc::<Mutex<Vec<_>>>::default();
        let subscriber = Arc::clone(&unsent);
        live.writer.subscribe(move |change, revocations| {
            let (game, mut unsent) = (&change.game, subscriber.lock());
            let players = game.seats.each_ref().map(|it| it.player_id().map(PlayerTag::of));
            let made = MoveNotice::of(change).zip(revocations);
            if unsent.len() < MAX_UNSENT {
                unsent.push(Notice::Changed(game.id, game.version, players, made));
            }
        });
        let connection = live.store.dedicated_connection().into();
        Self { live: Arc::clone(live), instance: Uuid::now_v7(), unsent, connection }
    }

    /// Tells the other instances of this one's commits.
    pub async fn notify(self: Arc<Self>) -> Result<Next> {
        let (instance, notices) = (self.instance, std::mem::take(&mut *self.unsent.lock()));
        // Even with nothing to send it connects, so that readiness shows whether it can.
        let send = async move |it: &mut _| {
            if notices.is_empty() { Ok(()) } else { live::notify(it, instance, &notices).await }
        };
        self.connection.lock().await.run(send).await?;
        Ok(Next::WhenWoken)
    }

    pub async fn listen(self: Arc<Self>) -> Result<Next> {
        let Some(mut listener) = Listener::connect(&self.live.store).await? else {
            return Ok(Next::Never);
        };
        // Whatever was sent while nobody listened is lost.
        Arc::clone(&self).poll().await?;
        while let Ok(notices) = timeout(MAX_SILENCE, listener.receive(self.instance)).await {
            notices?.into_iter().for_each(|notice| self.take(notice));
        }
        Ok(Next::AT_ONCE)
    }

    /// Replays another instance's move on our own copy of the game, or else has the game read.
    fn take(&self, notice: Notice) {
        let Live { auth, writer, hub, .. } = &*self.live;
        let (id, version, players, made) = match notice {
            Notice::Revoked(token) => return auth.tokens.note_revoked(&token),
            Notice::Changed(game, version, players, made) => (game, version, players, made),
        };
        let is_before = |game: &Game| game.version + 1 == version;
        let replay = |before: Option<&Game>| {
            let (before, (made, revocations)) = (before.filter(|it| is_before(it))?, made?);
            Some((made.replay(before, writer.rules.timeouts)?, revocations))
        };
        if let Some((change, revocations)) = replay(writer.cache().get(id).as_ref().map(|it| &it.0))
        {
            writer.cache().put(&change);
            return hub.publish(&change, Some(revocations));
        }
        writer.cache().forget_before(id, version);
        // The watchers' copy may be behind this instance's own moves, so it never goes into the cache.
        if let Some((change, revocations)) =
            replay(hub.games.latest(id).as_ref().map(|it| &it.game))
        {
            return hub.publish(&change, Some(revocations));
        }
        if hub.games.is_watched(id) || players.into_iter().flatten().any(|it| hub.players.has(it)) {
            hub.stale.add([id]);
        }
    }

    /// Reads the watched games that are known to have changed. If this fails, the poll finds them again.
    pub async fn reload(self: Arc<Self>) -> Result<Next> {
        self.read(&self.live.hub.stale.take().await).await.map(|()| Next::AT_ONCE)
    }

    /// Finds the changes whose notices were lost, and the events of tournaments, which have none.
    pub async fn poll(self: Arc<Self>) -> Result<Next> {
        let Live { store, hub, .. } = &*self.live;
        for watched in hub.games.versions().chunks(GAMES_AT_ONCE) {
            hub.stale.add(store::games::newer_than(&mut *store.acquire().await?, watched).await?);
        }
        for mailboxes in hub.players.all().chunks(GAMES_AT_ONCE) {
            let (mut open, mut players) = (HashMap::<_, Vec<_>>::new(), Vec::new());
            for mailbox in mailboxes {
                let Some(polled) = *mailbox.polled.lock() else { continue };
                open.entry(mailbox.key).or_default().push(mailbox);
                players.push((mailbox.key, polled));
            }
            let mut connection = store.acquire().await?;
            let checkpoint = live::checkpoint(&mut connection).await?;
            let mut missed = live::versions_of(&mut connection, &players).await?;
            let (keys, since) =
                (Vec::from_iter(open.keys().copied()), players.iter().map(|it| it.1.at).min());
            let happenings =
                events::of_players(&mut connection, &keys, since.unwrap_or(checkpoint.at)).await?;
            drop(connection);
            for (happening, entrants) in happenings {
                let (happening, mailboxes) =
                    (Arc::new(happening), entrants.iter().filter_map(|key| open.get(key)));
                mailboxes.flatten().for_each(|mailbox| mailbox.put_happening(&happening));
            }
            missed.retain(|(key, id, version)| {
                open.get(key).into_iter().flatten().any(|it| it.told(*id) < Some(*version))
            });
            // These are read now, not queued, since the next poll looks only at what follows this one's checkpoint.
            self.read(&Vec::from_iter(missed.into_iter().map(|(_, id, _)| id))).await?;
            open.values().flatten().for_each(|it| *it.polled.lock() = Some(checkpoint));
        }
        Ok(Next::WhenWoken)
    }

    async fn read(&self, ids: &[GameId]) -> Result<()> {
        for ids in ids.chunks(GAMES_AT_ONCE) {
            let (hub, ids) = (Arc::clone(&self.live.hub), ids.to_vec());
            let mut connection = self.connection.lock().await;
            connection.run(async move |it| read_into(&hub, it, &ids).await).await?;
        }
        Ok(())
    }
}

async fn read_into(hub: &Hub, connection: &mut Connection, ids: &[GameId]) -> store::Result<()> {
    let loaded = store::games::load(connection, ids).await?;
    let mut wanted = Vec::new();
    for store::games::Loaded { game, .. } in &loaded {
        let had = hub.games.latest(game.id).map_or(game.ply(), |it| it.game.ply());
        wanted.push((game, had.max(game.ply().saturating_sub(RECENT_MOVES)) + 1..=u16::MAX));
    }
    let moves = store::games::moves::load_live(connection, &wanted).await?;
    for (loaded, moves) in loaded.iter().zip(moves) {
        hub.games.publish(&loaded.game, &moves, Some(loaded.revocations));
        hub.players.deliver(&loaded.game);
    }
    Ok(())
}
