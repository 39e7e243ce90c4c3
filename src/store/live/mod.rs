//! Telling other instances that games have changed. A notification can be lost, so it is only a hint.

use crate::game::GameId;
use crate::store::{Connection, Error, Result, Store};
use sqlx::postgres::{PgListener, PgPoolOptions};
use uuid::Uuid;

const CHANNEL: &str = "dotbox_changes";
/// A payload holds 8000 bytes.
const GAMES_A_MESSAGE: usize = 200;

/// `NOTIFY` takes a server-wide lock at its commit, which is why moves do not carry their own.
pub async fn notify(connection: &mut Connection, sender: Uuid, games: &[GameId]) -> Result<()> {
    let payload = |games: &[GameId]| {
        let ids = std::iter::once(sender).chain(games.iter().map(|game| game.0));
        ids.map(|id| id.simple().to_string()).collect::<Vec<_>>().join(" ")
    };
    let payloads: Vec<String> = games.chunks(GAMES_A_MESSAGE).map(payload).collect();
    sqlx::query!(
        "select from unnest($2::text[]) as payload, pg_notify($1, payload)",
        CHANNEL,
        &payloads
    )
    .execute(connection)
    .await?;
    Ok(())
}

pub struct Listener(PgListener);

impl Listener {
    /// `None` behind a pooler, where only polling works.
    pub async fn connect(store: &Store) -> Result<Option<Self>> {
        let Some(options) = store.listener_options().await? else { return Ok(None) };
        let alone = PgPoolOptions::new()
            .max_connections(1)
            .acquire_timeout(crate::store::connection::session::CONNECT_TIMEOUT);
        let mut listener = PgListener::connect_with(&alone.connect_lazy_with(options)).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        Ok(Some(Self(listener)))
    }

    /// The next games that an instance other than `own` has changed. Fails if the connection is lost.
    pub async fn receive(&mut self, own: Uuid) -> Result<Vec<GameId>> {
        let message = self.0.try_recv().await?.ok_or_else(Error::timed_out)?;
        let mut ids = message.payload().split(' ').filter_map(|id| id.parse().ok());
        Ok(if ids.next() == Some(own) { Vec::new() } else { ids.map(GameId).collect() })
    }
}
