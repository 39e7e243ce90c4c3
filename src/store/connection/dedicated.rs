use super::connector::Connector;
use super::session::{CONNECT_TIMEOUT, TRUSTED_IDLE};
use crate::store::{Connection, Error, Result};
use sqlx::Connection as _;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::timeout;

/// Above the session's lock timeout, so that this fires only when the database does not answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

/// One connection outside the pool, which reconnects by itself. The pool would spend a ping on
/// every use, and would let other work hold up moves.
pub struct DedicatedConnection {
    connector: Arc<Connector>,
    opened: Instant,
    idle: Option<(Connection, Instant)>,
}

impl DedicatedConnection {
    pub(super) fn new(connector: Arc<Connector>) -> Self {
        Self { connector, opened: Instant::now(), idle: None }
    }

    /// Runs `work` on the connection, which is kept unless the work fails or times out.
    pub async fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let mut connection = self.take().await?;
        let outcome = timeout(ANSWER_TIMEOUT, work(&mut connection)).await;
        let output = outcome.map_err(|_| Error::timed_out())??;
        self.idle = Some((connection, Instant::now()));
        Ok(output)
    }

    /// The connection, opened again if need be. If this fails, the database cannot be reached.
    async fn take(&mut self) -> Result<Connection> {
        let is_stale = self.connector.is_stale(self.opened.elapsed());
        if let Some((mut connection, idle_since)) = self.idle.take().filter(|_| !is_stale) {
            if idle_since.elapsed() < TRUSTED_IDLE {
                return Ok(connection);
            }
            let pinged = timeout(CONNECT_TIMEOUT, connection.ping()).await;
            if pinged.map_err(|_| Error::timed_out())?.is_ok() {
                return Ok(connection);
            }
        }
        let connection = self.connector.connect().await?;
        self.opened = Instant::now();
        Ok(connection)
    }
}
