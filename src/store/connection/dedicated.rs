use super::session::{self, CONNECT_TIMEOUT, TRUSTED_IDLE};
use crate::store::{Connection, Error, Result};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection as _, Executor};
use std::time::{Duration, Instant};
use tokio::time::timeout;

/// Above the session's lock timeout, so that this fires only when the database is silent.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(5);

/// One connection outside the pool, which reconnects by itself. The pool would spend a ping on
/// every use, and would let other work hold up moves.
pub struct DedicatedConnection {
    options: PgConnectOptions,
    idle: Option<(Connection, Instant)>,
}

impl DedicatedConnection {
    pub(super) const fn new(options: PgConnectOptions) -> Self {
        Self { options, idle: None }
    }

    pub async fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let connection = self.take().await?;
        self.run_on(connection, work).await
    }

    /// The connection, opened again if need be. If this fails, the database cannot be reached.
    pub async fn take(&mut self) -> Result<Connection> {
        let reconnect = async {
            if let Some((mut connection, since)) = self.idle.take()
                && (since.elapsed() < TRUSTED_IDLE || connection.ping().await.is_ok())
            {
                return Ok(connection);
            }
            let mut connection = self.options.connect().await?;
            connection.execute(session::SETTINGS).await?;
            Ok(connection)
        };
        timeout(CONNECT_TIMEOUT, reconnect).await.unwrap_or_else(|_| Err(Error::timed_out()))
    }

    /// Runs `work` on the connection from [`Self::take`], which is kept unless the work fails or
    /// times out.
    pub async fn run_on<T>(
        &mut self,
        mut connection: Connection,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let outcome = timeout(SILENCE_TIMEOUT, work(&mut connection)).await;
        let output = outcome.map_err(|_| Error::timed_out())??;
        self.idle = Some((connection, Instant::now()));
        Ok(output)
    }
}
