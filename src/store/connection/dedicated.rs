use super::connector::Connector;
use super::pools::{Pools, SLOW_CONNECT};
use super::session::CONNECT_TIMEOUT;
use crate::store::{Connection, Error, Result};
use sqlx::Connection as _;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use tokio::time::{sleep, timeout};

/// Above the session's lock timeout, so that this fires only when the database does not answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

/// One connection outside the pool, which reconnects by itself. The pool would spend a ping on
/// every use, and would let other work hold up moves.
pub struct DedicatedConnection {
    connector: Arc<Connector>,
    pools: Arc<Pools>,
    opened: Instant,
    idle: Option<(Connection, Instant)>,
    /// The number of dedicated connections whose last attempt to connect has failed.
    lacking: Arc<AtomicUsize>,
    is_lacking: bool,
}

impl DedicatedConnection {
    pub(super) fn new(
        connector: &Arc<Connector>,
        pools: &Arc<Pools>,
        lacking: &Arc<AtomicUsize>,
    ) -> Self {
        let (connector, pools, lacking) =
            (Arc::clone(connector), Arc::clone(pools), Arc::clone(lacking));
        Self { connector, pools, opened: Instant::now(), idle: None, lacking, is_lacking: false }
    }

    /// Runs `work` on the connection, which is kept unless the work fails or times out.
    pub async fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let mut connection = self.take().await?;
        let outcome = timeout(ANSWER_TIMEOUT, work(&mut connection)).await;
        self.connector.note_outcome(self.opened, matches!(outcome, Ok(Ok(_))));
        let output = outcome.map_err(|_| Error::timed_out())??;
        self.idle = Some((connection, Instant::now()));
        Ok(output)
    }

    /// Fails if the database cannot be reached.
    pub async fn connect(&mut self) -> Result<()> {
        self.idle = Some((self.take().await?, Instant::now()));
        Ok(())
    }

    /// The connection, opened again if need be. If this fails, the database cannot be reached.
    async fn take(&mut self) -> Result<Connection> {
        let is_stale = self.connector.is_stale(self.opened.elapsed());
        if let Some((mut connection, idle_since)) = self.idle.take().filter(|_| !is_stale) {
            if !self.connector.needs_ping(idle_since.elapsed()) {
                return Ok(connection);
            }
            let pinged = timeout(CONNECT_TIMEOUT, connection.ping()).await;
            if pinged.map_err(|_| Error::timed_out())?.is_ok() {
                return Ok(connection);
            }
        }
        let connection = connect_making_room(&self.connector, &self.pools).await;
        self.opened = Instant::now();
        self.note_lacking(connection.is_err());
        connection
    }

    fn note_lacking(&mut self, is_lacking: bool) {
        match (std::mem::replace(&mut self.is_lacking, is_lacking), is_lacking) {
            (false, true) => self.lacking.fetch_add(1, Ordering::Relaxed),
            (true, false) => self.lacking.fetch_sub(1, Ordering::Relaxed),
            _ => 0,
        };
    }
}

impl Drop for DedicatedConnection {
    fn drop(&mut self) {
        self.note_lacking(false);
    }
}

/// Where the database allows no more connections, the pools give one up.
pub(super) async fn connect_making_room(
    connector: &Connector,
    pools: &Pools,
) -> Result<Connection> {
    // Postgres frees a closed connection's place a moment later.
    const PAUSES: [u64; 4] = [10, 30, 100, 300];
    let make_room_if_slow = async {
        loop {
            sleep(SLOW_CONNECT).await;
            pools.make_room().await;
        }
    };
    let connect = async {
        for pause in PAUSES {
            match connector.connect().await {
                Err(refusals) if refusals.are_for_lack_of_room() => pools.make_room().await,
                outcome => return outcome,
            }
            sleep(Duration::from_millis(pause)).await;
        }
        connector.connect().await
    };
    tokio::select! {
        connection = connect => Ok(connection?),
        never = make_room_if_slow => never,
    }
}
