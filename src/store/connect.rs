//! Connections: a pool for most work, and links that busy tasks keep to themselves.

use super::{Connection, Error, Result, migrate};
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, Executor, PgPool, Postgres};
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};
use tokio::time::timeout;

/// Above the lock timeout below, so that this fires only when the database is silent.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(5);
pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const FIRST_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that has been quiet for longer is pinged before use, so that a restart of the
/// database fails no request. A busy one is not, as that would cost a round trip each time.
const TRUSTED_IDLE: Duration = Duration::from_millis(500);

/// Our statements are index lookups by design, and are planned once for each connection. The
/// planner is held to that shape, or a plan made while a table was small would scan it for ever.
const SESSION_SETTINGS: &str = "
    set statement_timeout = '10s';
    set lock_timeout = '3s';
    set idle_in_transaction_session_timeout = '10s';
    set default_transaction_isolation = 'read committed';
    set plan_cache_mode = force_generic_plan;
    set enable_seqscan = off;
    set enable_bitmapscan = off;
    set enable_hashjoin = off;
    set enable_mergejoin = off;
    set jit = off;
    select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off'";

/// Gives the planner its freedom back, until the end of the transaction.
pub(super) const PLAN_FREELY: &str = "
    set local plan_cache_mode = force_custom_plan;
    set local enable_seqscan = on;
    set local enable_bitmapscan = on;
    set local enable_hashjoin = on;
    set local enable_mergejoin = on";

pub struct Settings {
    pub url: String,
    pub pool_size: u32,
}

#[derive(Clone)]
pub struct Store {
    pool: PgPool,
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
                Box::pin(async move { connection.execute(SESSION_SETTINGS).await.map(drop) })
            })
            .connect_lazy_with(options);
        Ok(Self { pool })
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

    /// A connection with no time limit, for a command that reads every game.
    pub async fn connect_for_long_work(&self) -> Result<Connection> {
        let mut connection = self.link().take().await?;
        let lifted = "set statement_timeout = 0; set lock_timeout = 0; set idle_in_transaction_session_timeout = '5min'";
        connection.execute(lifted).await?;
        Ok(connection)
    }

    pub fn link(&self) -> Link {
        Link { options: self.options(), idle: None }
    }

    pub(super) fn options(&self) -> PgConnectOptions {
        self.pool.connect_options().as_ref().clone()
    }

    pub async fn close(&self) {
        let _ = timeout(CONNECT_TIMEOUT, self.pool.close()).await;
    }
}

/// Rolls back unless it is committed.
pub struct Transaction<'a>(sqlx::Transaction<'a, Postgres>);

impl<'a> Transaction<'a> {
    pub async fn begin(connection: &'a mut Connection) -> Result<Self> {
        Ok(Self(connection.begin().await?))
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }

    /// Frees its locks now. Merely dropping it frees them when the connection is next used.
    pub async fn rollback(self) -> Result<()> {
        Ok(self.0.rollback().await?)
    }
}

impl Deref for Transaction<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0
    }
}

impl DerefMut for Transaction<'_> {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.0
    }
}

/// One connection outside the pool, which reconnects by itself. The pool would spend a ping on
/// every use, and would let other work hold up moves.
pub struct Link {
    options: PgConnectOptions,
    idle: Option<(Connection, Instant)>,
}

impl Link {
    /// Lends the connection out. It comes back through [`Self::keep`], unless the work failed.
    pub async fn take(&mut self) -> Result<Connection> {
        let revive = async {
            if let Some((mut connection, since)) = self.idle.take()
                && (since.elapsed() < TRUSTED_IDLE || connection.ping().await.is_ok())
            {
                return Ok(connection);
            }
            let mut connection = self.options.connect().await?;
            connection.execute(SESSION_SETTINGS).await?;
            Ok(connection)
        };
        timeout(CONNECT_TIMEOUT, revive).await.unwrap_or_else(|_| Err(Error::timed_out()))
    }

    /// Gives up on work with a lent connection if the database falls silent.
    pub async fn in_time<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
        timeout(SILENCE_TIMEOUT, work).await.unwrap_or_else(|_| Err(Error::timed_out()))
    }

    pub fn keep(&mut self, connection: Connection) {
        self.idle = Some((connection, Instant::now()));
    }
}

fn parse(url: &str) -> Option<PgConnectOptions> {
    let parsed = url::Url::parse(url).ok()?;
    // A password with a bare `/`, `?` or `#` ends up in parts of the URL that messages would show.
    let at_sign = |part: &str| part.contains('@');
    let in_query = parsed.query_pairs().any(|(name, _)| at_sign(&name));
    let password_astray = at_sign(parsed.path()) || in_query || parsed.fragment().is_some();
    if !matches!(parsed.scheme(), "postgres" | "postgresql") || password_astray {
        return None;
    }
    let options = PgConnectOptions::from_url(&parsed).ok()?.disable_statement_logging();
    Some(match options.get_application_name() {
        Some(_) => options,
        None => options.application_name("dotbox"),
    })
}

fn describe(options: &PgConnectOptions) -> String {
    let database = options.get_database().unwrap_or(options.get_username());
    match options.get_socket() {
        Some(socket) => format!("database {database} at {}", socket.display()),
        None => format!("database {database} at {}:{}", options.get_host(), options.get_port()),
    }
}
