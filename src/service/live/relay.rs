//! Getting changes from the database to the hub. Each step is run over and over by a worker.

use super::hub::Latest;
use crate::game::GameId;
use crate::service::{Result, Service};
use crate::store::live::{self as wake_ups, Listener};
use crate::store::{self, Connection, DedicatedConnection};
use std::time::Duration;

const GAMES_AT_ONCE: usize = 500;
/// A watcher that is further behind than this reads the rest by itself.
const RECENT_MOVES: u16 = 4;
/// Under load, wake-ups wait this long for company, since each costs about as much as ten moves.
const BUSY_PAUSE: Duration = Duration::from_millis(15);
/// A connection that only listens cannot tell a quiet database from a lost one.
const LONGEST_SILENCE: Duration = Duration::from_secs(300);

impl Service {
    pub fn link(&self) -> DedicatedConnection {
        self.store.link()
    }

    pub async fn send_wake_ups(&self, link: &mut DedicatedConnection) -> Result<bool> {
        let games = self.hub.unannounced.take().await;
        link.run(async |connection| wake_ups::send(connection, self.instance, &games).await)
            .await?;
        if games.len() > 2 {
            tokio::time::sleep(BUSY_PAUSE).await;
        }
        Ok(true)
    }

    pub async fn receive_wake_ups(&self) -> Result<bool> {
        let mut listener = Listener::connect(&self.store).await?;
        // Whatever was sent while nobody listened is lost.
        self.poll_watched_games().await?;
        while let Ok(games) =
            tokio::time::timeout(LONGEST_SILENCE, listener.receive(self.instance)).await
        {
            self.hub.mark_stale(&games?);
        }
        Ok(true)
    }

    /// Finds the changes whose wake-ups were lost.
    pub async fn poll_watched_games(&self) -> Result<bool> {
        for watched in self.hub.watched().chunks(GAMES_AT_ONCE) {
            self.hub.mark_stale(
                &store::games::newer_than(&mut *self.store.acquire().await?, watched).await?,
            );
        }
        Ok(false)
    }

    /// If this fails, the poll finds the same games again.
    pub async fn read_stale_games(&self, link: &mut DedicatedConnection) -> Result<bool> {
        for ids in self.hub.stale.take().await.chunks(GAMES_AT_ONCE) {
            for latest in link.run(async |connection| read(connection, ids).await).await? {
                self.hub.publish(latest);
            }
        }
        Ok(true)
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
