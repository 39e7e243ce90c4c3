//! The background tasks that carry changes between the database and the hub.

use super::game_topics::RECENT_MOVES;
use super::hub::Hub;
use crate::game::{Game, GameId};
use crate::service::Result;
use crate::service::auth::Auth;
use crate::service::supervisor::{Next, clean_up, repeat};
use crate::service::writer::GameWriter;
use crate::store::live::{self, Listener, Notice};
use crate::store::{self, Connection, DedicatedConnection, Store};
use std::collections::HashMap;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

const GAMES_AT_ONCE: usize = 500;
/// More notices than this are not kept while they cannot be sent. The poll finds their changes.
pub const MAX_UNSENT_NOTICES: usize = 8192;
/// A `NOTIFY` costs about as much as ten moves, so under load they are batched over this long.
const NOTIFY_PAUSE: Duration = Duration::from_millis(15);
/// A connection that only listens cannot tell a quiet database from a lost one, so it reconnects
/// after this long.
const MAX_SILENCE: Duration = Duration::from_secs(300);
/// How late a watcher can be if a notification is lost.
const POLL_INTERVAL: Duration = Duration::from_secs(2);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

pub struct Relay<'a> {
    store: &'a Store,
    auth: &'a Auth,
    hub: &'a Hub,
    writer: &'a GameWriter,
    /// Tells this instance's own notifications from those of others.
    instance: Uuid,
}

impl<'a> Relay<'a> {
    pub fn new(store: &'a Store, auth: &'a Auth, hub: &'a Hub, writer: &'a GameWriter) -> Self {
        Self { store, auth, hub, writer, instance: Uuid::now_v7() }
    }

    pub async fn run(&self, unsent: &mut mpsc::Receiver<Notice>) {
        let mut notifier = self.store.dedicated_connection();
        let mut reader = self.store.dedicated_connection();
        let notify = async || self.notify(&mut notifier, unsent).await;
        let reload = async || self.reload(&mut reader).await;
        let forget = async |limit| {
            Ok(live::delete_late_changes(&mut *self.store.acquire().await?, limit).await?)
        };
        tokio::join!(
            repeat("notifying instances", RETRY_INTERVAL, notify),
            repeat("listening to instances", RETRY_INTERVAL, async || self.listen().await),
            repeat("reading watched games", RETRY_INTERVAL, reload),
            repeat("polling watched games", POLL_INTERVAL, async || self.poll().await),
            clean_up("forgetting late changes", forget),
        );
    }

    async fn notify(
        &self,
        connection: &mut DedicatedConnection,
        unsent: &mut mpsc::Receiver<Notice>,
    ) -> Result<Next> {
        let mut notices = Vec::new();
        unsent.recv_many(&mut notices, MAX_UNSENT_NOTICES).await;
        connection
            .run(async |connection| live::notify(connection, self.instance, &notices).await)
            .await?;
        if notices.len() > 2 {
            sleep(NOTIFY_PAUSE).await;
        }
        Ok(Next::AtOnce)
    }

    async fn listen(&self) -> Result<Next> {
        let Some(mut listener) = Listener::connect(self.store).await? else {
            return std::future::pending().await;
        };
        // Whatever was sent while nobody listened is lost.
        self.poll().await?;
        while let Ok(notices) = timeout(MAX_SILENCE, listener.receive(self.instance)).await {
            notices?.iter().for_each(|notice| self.take(notice));
        }
        Ok(Next::AtOnce)
    }

    /// Plays another instance's move on our own copy of the game, or else has the game read.
    fn take(&self, notice: &Notice) {
        let (id, version, players, made) = match *notice {
            Notice::Revoked(token) => return self.auth.tokens.note_revoked(&token),
            Notice::Changed { game, version, players, made } => (game, version, players, made),
        };
        let cache = self.writer.cache();
        let is_before = |game: &Game| game.version + 1 == version;
        let replayed = made.and_then(|(made, revocations)| {
            let cached = cache.get(id).map(|(game, _)| game).filter(is_before);
            let before = cached
                .or_else(|| Some(self.hub.games.latest(id)?.game.clone()).filter(is_before))?;
            Some((made.replay(&before, self.writer.rules.timeouts)?, revocations))
        });
        match replayed {
            Some((change, revocations)) => {
                cache.put(&change);
                self.hub.publish(&change, Some(revocations));
            }
            None => {
                cache.forget_before(id, version);
                if self.hub.games.is_watched(id)
                    || players.iter().any(|it| self.hub.players.has(*it))
                {
                    self.hub.stale.add([id]);
                }
            }
        }
    }

    /// Finds the changes whose notifications were lost.
    async fn poll(&self) -> Result<Next> {
        for watched in self.hub.games.versions().chunks(GAMES_AT_ONCE) {
            self.hub
                .stale
                .add(store::games::newer_than(&mut *self.store.acquire().await?, watched).await?);
        }
        for mailboxes in self.hub.players.all().chunks(GAMES_AT_ONCE) {
            let mut connection = self.store.acquire().await?;
            let (open, players): (Vec<_>, Vec<_>) = mailboxes
                .iter()
                .filter_map(|it| Some((it, (it.key, (*it.polled.lock())?))))
                .unzip();
            let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
            open.iter().for_each(|it| by_key.entry(it.key).or_default().push(it));
            let checkpoint = live::checkpoint(&mut connection).await?;
            let versions = live::versions_of(&mut connection, &players).await?;
            let missed = versions.into_iter().filter(|(key, id, version)| {
                by_key.get(key).into_iter().flatten().any(|it| it.told(*id) < Some(*version))
            });
            // Here and now, since the next poll looks only at what is after this one's checkpoint.
            for ids in missed.map(|(_, id, _)| id).collect::<Vec<_>>().chunks(GAMES_AT_ONCE) {
                self.read(&mut connection, ids).await?;
            }
            open.iter().for_each(|it| *it.polled.lock() = Some(checkpoint));
        }
        Ok(Next::AfterInterval)
    }

    /// If this fails, the poll finds the same games again.
    async fn reload(&self, connection: &mut DedicatedConnection) -> Result<Next> {
        for ids in self.hub.stale.take().await.chunks(GAMES_AT_ONCE) {
            connection.run(async |connection| self.read(connection, ids).await).await?;
        }
        Ok(Next::AtOnce)
    }

    async fn read(&self, connection: &mut Connection, ids: &[GameId]) -> store::Result<()> {
        let loaded = store::games::load(connection, ids).await?;
        let wanted = loaded.iter().map(|store::games::Loaded { game, .. }| {
            let had = self.hub.games.latest(game.id).map_or(game.ply(), |it| it.game.ply());
            (game, had.max(game.ply().saturating_sub(RECENT_MOVES)) + 1..=u16::MAX)
        });
        let moves = store::games::moves::load_live(connection, &wanted.collect::<Vec<_>>()).await?;
        for (loaded, moves) in loaded.iter().zip(moves) {
            self.hub.games.publish(&loaded.game, &moves, Some(loaded.revocations));
            self.hub.players.deliver(&loaded.game);
        }
        Ok(())
    }
}
