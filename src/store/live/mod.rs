//! Telling other instances that games have changed.

mod notice;
mod poll;

pub use notice::{Notice, PlayerTag};
pub use poll::{Checkpoint, checkpoint, delete_late_changes, versions_at, versions_of};

use crate::store::{Connection, Error, Result, Store};
use sqlx::postgres::{PgListener, PgPoolOptions};
use uuid::Uuid;

/// A payload holds 8,000 bytes, and a notice takes under 220.
const NOTICES_A_MESSAGE: usize = 36;

/// `NOTIFY` takes a server-wide lock at its commit, which is why moves do not carry their own.
pub async fn notify(connection: &mut Connection, sender: Uuid, notices: &[Notice]) -> Result<()> {
    let payload =
        |notices| format!("{sender} {}", serde_json::to_string(notices).unwrap_or_default());
    let payloads: Vec<String> = notices.chunks(NOTICES_A_MESSAGE).map(payload).collect();
    sqlx::query!(
        "select from unnest($1::text[]) as payload, pg_notify('dotbox_' || 'ledger'::regclass::oid, payload)",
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
        // A channel belongs to the whole database, and another schema may have games of the same ids.
        let channel =
            sqlx::query_scalar!(r#"select 'dotbox_' || 'ledger'::regclass::oid as "channel!""#);
        let channel = channel.fetch_one(&mut *store.for_jobs().acquire().await?).await?;
        let alone = PgPoolOptions::new()
            .max_connections(1)
            .acquire_timeout(crate::store::connection::session::CONNECT_TIMEOUT);
        let mut listener = PgListener::connect_with(&alone.connect_lazy_with(options)).await?;
        listener.eager_reconnect(false);
        listener.listen(&channel).await?;
        Ok(Some(Self(listener)))
    }

    /// The next notices of an instance other than `own`. Fails if the connection is lost.
    pub async fn receive(&mut self, own: Uuid) -> Result<Vec<Notice>> {
        let message = self.0.try_recv().await?.ok_or_else(Error::timed_out)?;
        // Anyone may notify this channel, so what is not a list of notices is passed over.
        let parts =
            message.payload().split_once(' ').filter(|(sender, _)| sender.parse() != Ok(own));
        Ok(parts.and_then(|(_, notices)| serde_json::from_str(notices).ok()).unwrap_or_default())
    }
}
