//! Opening the database, and the pool that serves most work.

use super::session::{self, CONNECT_TIMEOUT, PLAN_FREELY, TRUSTED_IDLE};
use super::url::{describe, parse};
use super::{DedicatedConnection, Transaction};
use crate::store::{Connection, Result, migrate};
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, Executor, PgPool, Postgres};
use std::time::Duration;
use tokio::time::timeout;

const FIRST_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Settings {
    pub url: String,
    /// The same database, if `url` leads to a pooler that shares sessions out.
    pub direct_url: Option<String>,
    pub pool_size: u32,
}

#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    /// For work that needs a session of its own.
    pub(in crate::store) direct: PgConnectOptions,
}

/// Why the database cannot be used. No message holds the password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "the database URL is not valid; write DATABASE_URL as \
         postgres://USER:PASSWORD@HOST:5432/DATABASE, percent-encoding any of @ : / ? # in the password"
    )]
    InvalidUrl,
    #[error("cannot connect to {place}: {cause}; check DATABASE_URL, and that Postgres is running")]
    Unreachable { place: String, cause: String },
    #[error(
        "the database uses the {0} encoding; create it with `createdb --encoding UTF8 --template template0`"
    )]
    Encoding(String),
    #[error("the database was migrated by a newer dotbox (to version {0}); upgrade this program")]
    Newer(i64),
    #[error(
        "cannot migrate the database: {0}; dotbox needs a database of its own, in which its role may create tables"
    )]
    Migration(String),
}

impl Store {
    /// Connects and brings the schema up to date.
    pub async fn open(settings: &Settings) -> std::result::Result<Self, OpenError> {
        let options = parse(&settings.url).ok_or(OpenError::InvalidUrl)?;
        let direct = settings.direct_url.as_deref().map_or(Some(options.clone()), parse);
        let direct = direct.ok_or(OpenError::InvalidUrl)?;
        let unreachable =
            |cause: String| OpenError::Unreachable { place: describe(&options), cause };
        let mut connection = match timeout(FIRST_CONNECT_TIMEOUT, options.connect()).await {
            Ok(Ok(connection)) => connection,
            Ok(Err(sqlx::Error::Database(refusal))) => {
                return Err(unreachable(refusal.message().to_owned()));
            }
            Ok(Err(sqlx::Error::Io(error))) => return Err(unreachable(error.to_string())),
            Ok(Err(error)) => return Err(unreachable(error.to_string())),
            Err(_) => return Err(unreachable("no answer".to_owned())),
        };
        migrate::run(&mut connection).await?;
        let _ = connection.close().await;

        let pool = PgPoolOptions::new()
            .max_connections(settings.pool_size)
            .acquire_timeout(CONNECT_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(|connection, about| {
                Box::pin(async move {
                    Ok(about.idle_for < TRUSTED_IDLE || connection.ping().await.is_ok())
                })
            })
            .after_connect(|connection, _| {
                Box::pin(async move { connection.execute(session::SETTINGS).await.map(drop) })
            })
            .connect_lazy_with(options);
        Ok(Self { pool, direct })
    }

    /// Which database this is, with no password.
    pub fn place(&self) -> String {
        describe(&self.pool.connect_options())
    }

    pub async fn acquire(&self) -> Result<PoolConnection<Postgres>> {
        Ok(self.pool.acquire().await?)
    }

    pub async fn begin(&self) -> Result<Transaction<'static>> {
        Ok(Transaction(self.pool.begin().await?))
    }

    /// A transaction whose statements are planned freely for their arguments: for those that read
    /// much, or whose best index depends on which filters are given.
    pub async fn begin_planned(&self) -> Result<Transaction<'static>> {
        Ok(Transaction(self.pool.begin_with(AssertSqlSafe(format!("begin; {PLAN_FREELY}"))).await?))
    }

    /// A session with no time limit, for a command that reads every game. `None` behind a pooler,
    /// which would hand its temporary tables to others.
    pub async fn connect_for_long_work(&self) -> Result<Option<Connection>> {
        const LOOKS: usize = 20;
        let connect = async || DedicatedConnection::new(self.direct.clone()).take().await;
        let mut pair = [connect().await?, connect().await?];
        let mut backends = [0; LOOKS];
        for (look, backend) in backends.iter_mut().enumerate() {
            let query = sqlx::query_scalar!(r#"select pg_backend_pid() as "pid!""#);
            *backend = query.fetch_one(&mut pair[look % 2]).await?;
        }
        if backends[0] == backends[1] || backends[2..] != backends[..LOOKS - 2] {
            return Ok(None);
        }
        let [mut connection, spare] = pair;
        spare.close().await?;
        let lifted = "set statement_timeout = 0; set lock_timeout = 0; set idle_in_transaction_session_timeout = '5min'";
        connection.execute(lifted).await?;
        Ok(Some(connection))
    }

    pub fn dedicated_connection(&self) -> DedicatedConnection {
        DedicatedConnection::new(self.pool.connect_options().as_ref().clone())
    }

    /// How many pooled connections are in each state.
    pub fn pool_states(&self) -> [(&'static str, i64); 3] {
        let (open, idle) = (i64::from(self.pool.size()), self.pool.num_idle() as i64);
        let most = i64::from(self.pool.options().get_max_connections());
        [("busy", open - idle), ("idle", idle), ("unopened", most - open)]
    }

    pub async fn close(&self) {
        let _ = timeout(CONNECT_TIMEOUT, self.pool.close()).await;
    }
}
