//! Opening the database, and the pool that serves most work.

use super::connector::{Connector, Refusals};
use super::session::{self, CONNECT_TIMEOUT, PLAN_FREELY, Schema, Session, TRUSTED_IDLE};
use super::url::{describe, parse};
use super::{DedicatedConnection, Transaction, migrate};
use crate::store::{Connection, Error, OpenError, Result};
use futures_util::future::join_all;
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, Connection as _, Executor, PgPool, Postgres};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

const FIRST_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Background jobs share this many connections, apart from those of requests.
const JOB_POOL_SIZE: u32 = 3;
/// A pool closes the connections that a burst has left idle for this long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Settings {
    pub url: String,
    /// The same database, if `url` leads to a pooler that shares sessions out.
    pub direct_url: Option<String>,
    pub schema: Option<Schema>,
    pub pool_size: u32,
    /// Whether a standby will do.
    pub only_reads: bool,
}

#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    /// The pool of requests and that of jobs, one of which is `pool`.
    pools: [PgPool; 2],
    connector: Arc<Connector>,
    /// For work that needs a session of its own. `None` behind a pooler with no direct URL.
    direct: Option<Arc<Connector>>,
    schema: Option<Schema>,
    history_permits: Arc<Semaphore>,
}

impl Store {
    /// Connects and brings the tables up to date.
    pub async fn open(settings: &Settings) -> std::result::Result<Self, OpenError> {
        let schema = settings.schema.as_ref();
        let (url, direct_url) = (parse(&settings.url), settings.direct_url.as_deref().map(parse));
        let url = url.ok_or(OpenError::InvalidUrl)?;
        let direct_url = direct_url.map(|it| it.ok_or(OpenError::InvalidUrl)).transpose()?;
        let ignored =
            [url.ignored, direct_url.iter().flat_map(|it| it.ignored.clone()).collect()].concat();

        let connector = Arc::new(Connector::new(url.hosts, settings.only_reads));
        let first = connector.connect_within(FIRST_CONNECT_TIMEOUT).await;
        let mut connection =
            first.map_err(|Refusals(all)| OpenError::unreachable(&all, &ignored))?;
        if !ignored.is_empty() {
            tracing::warn!(
                "these parameters of the database URL are ignored: {}",
                ignored.join(", ")
            );
        }
        let session = detect_session(&connector, &mut connection, schema).await?;
        let is_shared = matches!(connector.session.get_or_init(|| session), Session::Shared);
        if is_shared {
            session::check_role(&mut connection, schema).await?;
        }
        migrate::run(&mut connection, schema).await?;
        let _ = connection.close().await;

        let direct = direct_url.map(|url| Arc::new(Connector::new(url.hosts, false)));
        let pools = [settings.pool_size, JOB_POOL_SIZE].map(|size| pool_of(&connector, size));
        Ok(Self {
            pool: pools[0].clone(),
            pools,
            direct: direct.or_else(|| (!is_shared).then(|| Arc::clone(&connector))),
            connector,
            schema: settings.schema.clone(),
            history_permits: Arc::new(Semaphore::new(settings.pool_size.div_ceil(2) as usize)),
        })
    }

    /// The same database, on the jobs' own connections.
    pub fn for_jobs(&self) -> Self {
        Self { pool: self.pools[1].clone(), ..self.clone() }
    }

    /// Which database this is, with no password.
    pub fn place(&self) -> String {
        let schema = self.schema.as_ref().map(|schema| format!(", schema {}", schema.as_str()));
        describe(&self.connector.options()) + &schema.unwrap_or_default()
    }

    pub async fn acquire(&self) -> Result<PoolConnection<Postgres>> {
        Ok(self.pool().acquire().await?)
    }

    /// Old games are read on at most half of the pool, so that a worker of Citus that hangs leaves the
    /// rest to live play.
    pub(in crate::store) async fn history_permit(&self) -> Result<SemaphorePermit<'_>> {
        let permit = timeout(CONNECT_TIMEOUT, self.history_permits.acquire()).await;
        permit.ok().and_then(std::result::Result::ok).ok_or_else(Error::timed_out)
    }

    pub async fn begin(&self) -> Result<Transaction<'static>> {
        Ok(Transaction(self.pool().begin().await?))
    }

    /// A transaction whose statements are planned freely for their arguments: for those that read
    /// much, or whose best index depends on which filters are given.
    pub async fn begin_planned(&self) -> Result<Transaction<'static>> {
        Ok(Transaction(
            self.pool().begin_with(AssertSqlSafe(format!("begin; {PLAN_FREELY}"))).await?,
        ))
    }

    /// A session with no time limit, for a command that reads every game. `None` behind a pooler,
    /// which would hand its temporary tables to others.
    pub async fn connect_for_long_work(&self) -> Result<Option<Connection>> {
        let Some(direct) = &self.direct else { return Ok(None) };
        let mut connection = direct.connect().await?;
        let session = detect_session(direct, &mut connection, self.schema.as_ref()).await?;
        if matches!(session, Session::Shared) {
            return Ok(None);
        }
        Session::start(Some(&session), &mut connection).await?;
        let lifted = "set statement_timeout = 0; set lock_timeout = 0; set idle_in_transaction_session_timeout = '5min'";
        connection.execute(lifted).await?;
        Ok(Some(connection))
    }

    /// Where to `LISTEN`. `None` behind a pooler, whose other clients would get our notifications.
    pub(in crate::store) async fn listener_options(&self) -> Result<Option<PgConnectOptions>> {
        let Some(direct) = &self.direct else { return Ok(None) };
        // This finds the host that takes writes now.
        let _ = direct.connect().await?.close().await;
        Ok(Some(direct.options()))
    }

    pub fn dedicated_connection(&self) -> DedicatedConnection {
        DedicatedConnection::new(Arc::clone(&self.connector))
    }

    /// How many pooled connections are in each state.
    pub fn pool_states(&self) -> [(&'static str, i64); 3] {
        let (open, idle) = (i64::from(self.pool.size()), self.pool.num_idle() as i64);
        let most = i64::from(self.pool.options().get_max_connections());
        [("busy", open - idle), ("idle", idle), ("unopened", most - open)]
    }

    pub fn pool_size(&self) -> u32 {
        self.pool.options().get_max_connections()
    }

    pub async fn close(&self) {
        let _ = timeout(CONNECT_TIMEOUT, join_all(self.pools.each_ref().map(PgPool::close))).await;
    }

    /// The pool cannot choose among hosts, so it follows the dedicated connections, which do.
    fn pool(&self) -> &PgPool {
        if let Some(options) = self.connector.changed_options() {
            self.pools.iter().for_each(|pool| pool.set_connect_options(options.clone()));
        }
        &self.pool
    }
}

async fn detect_session(
    connector: &Connector,
    connection: &mut Connection,
    schema: Option<&Schema>,
) -> sqlx::Result<Session> {
    // A pooler always has room for one more client, so whatever refuses this is Postgres itself.
    let Ok(mut second) = connector.connect().await else { return Ok(Session::own(schema)) };
    let session = Session::detect([connection, &mut second], schema).await;
    let _ = second.close().await;
    session
}

fn pool_of(connector: &Arc<Connector>, size: u32) -> PgPool {
    let (checker, adopter) = (Arc::clone(connector), Arc::clone(connector));
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(CONNECT_TIMEOUT)
        .idle_timeout(IDLE_TIMEOUT)
        .test_before_acquire(false)
        .before_acquire(move |connection, about| {
            let is_stale = checker.is_stale(about.age);
            Box::pin(async move {
                Ok(!is_stale && (about.idle_for < TRUSTED_IDLE || connection.ping().await.is_ok()))
            })
        })
        .after_connect(move |connection, _| {
            let connector = Arc::clone(&adopter);
            Box::pin(async move { connector.adopt(connection).await })
        })
        .connect_lazy_with(connector.options())
}
