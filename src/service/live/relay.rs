//! The background tasks that carry changes between the database and the hub.

use super::hub::{Hub, Latest};
use crate::game::GameId;
use crate::service::Result;
use crate::service::supervisor::{Next, repeat};
use crate::store::live::{Listener, notify};
use crate::store::{self, Connection, DedicatedConnection, Store};
use std::time::Duration;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

const GAMES_AT_ONCE: usize = 500;
/// A watcher that is further behind than this reads the rest by itself.
const RECENT_MOVES: u16 = 4;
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
    hub: &'a Hub,
    /// Tells this instance's own notifications from those of others.
    instance: Uuid,
}

impl<'a> Relay<'a> {
    pub fn new(store: &'a Store, hub: &'a Hub) -> Self {
        Self { store, hub, instance: Uuid::now_v7() }
    }

    pub async fn run(&self) {
        let mut notifier = self.store.dedicated_connection();
        let mut reader = self.store.dedicated_connection();
        tokio::join!(
            repeat("notifying instances", RETRY_INTERVAL, async || self
                .notify(&mut notifier)
                .await),
            repeat("listening to instances", RETRY_INTERVAL, async || self.listen().await),
            repeat("reading watched games", RETRY_INTERVAL, async || self
                .reload(&mut reader)
                .await),
            repeat("polling watched games", POLL_INTERVAL, async || self.poll().await),
        );
    }

    async fn notify(&self, connection: &mut DedicatedConnection) -> Result<Next> {
        let games = self.hub.to_notify.take().await;
        connection.run(async |connection| notify(connection, self.instance, &games).await).await?;
        if games.len() > 2 {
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
        while let Ok(games) = timeout(MAX_SILENCE, listener.receive(self.instance)).await {
            self.hub.mark_stale(&games?);
        }
        Ok(Next::AtOnce)
    }

    /// Finds the changes whose notifications were lost.
    async fn poll(&self) -> Result<Next> {
        for watched in self.hub.watched().chunks(GAMES_AT_ONCE) {
            let mut connection = self.store.acquire().await?;
            self.hub.mark_stale(&store::games::newer_than(&mut connection, watched).await?);
        }
        Ok(Next::AfterInterval)
    }

    /// If this fails, the poll finds the same games again.
    async fn reload(&self, connection: &mut DedicatedConnection) -> Result<Next> {
        for ids in self.hub.stale.take().await.chunks(GAMES_AT_ONCE) {
            for latest in connection.run(async |connection| read(connection, ids).await).await? {
                self.hub.publish(latest);
            }
        }
        Ok(Next::AtOnce)
    }
}

async fn read(connection: &mut Connection, ids: &[GameId]) -> store::Result<Vec<Latest>> {
    let games: Vec<_> =
        store::games::load(connection, ids).await?.into_iter().map(|it| it.game).collect();
    let wanted: Vec<_> = games
        .iter()
        .map(|game| (game, game.ply().saturating_sub(RECENT_MOVES - 1)..=u16::MAX))
        .collect();
    let moves = store::games::moves::load(connection, &wanted).await?;
    Ok(games.into_iter().zip(moves).map(|(game, moves)| Latest { game, moves }).collect())
}
