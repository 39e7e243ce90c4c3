//! Opening the database, and handing out its connections.

use super::connector::{Connector, Refusals};
use super::dedicated::connect_making_room;
use super::pools::{FEWEST_CONNECTIONS, Pools, Users};
use super::session::{self, CONNECT_TIMEOUT, PLAN_FREELY, Schema, Session};
use super::url::parse;
use super::{DedicatedConnection, Transaction};
use crate::store::{Connection, Error, OpenError, Result, migration};
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, Connection as _, Executor, Postgres, SqlSafeStr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

const FIRST_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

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
    pools: Arc<Pools>,
    users: Users,
    /// How many dedicated connections cannot connect.
    lacking: Arc<AtomicUsize>,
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
        let (url, direct_url) =
            (parse(&settings.url)?, settings.direct_url.as_deref().map(parse).transpose()?);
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
            let options = connector.host().options;
            let name = options.get_application_name().unwrap_or_default();
            session::check_role(&mut connection, name, schema).await?;
            connector.put_build_in_name();
        }
        migration::run(&mut connection, schema).await?;
        warn_of_low_limit(&mut connection).await?;
        let _ = connection.close().await;

        let direct = direct_url.map(|url| Arc::new(Connector::new(url.hosts, false)));
        Ok(Self {
            pools: Arc::new(Pools::new(&connector, settings.pool_size)),
            users: Users::Requests,
            lacking: Arc::default(),
            direct: direct.or_else(|| (!is_shared).then(|| Arc::clone(&connector))),
            connector,
            schema: settings.schema.clone(),
            history_permits: Arc::new(Semaphore::new(settings.pool_size.div_ceil(2) as usize)),
        })
    }

    /// The same database, on the jobs' own connections.
    pub fn for_jobs(&self) -> Self {
        Self { users: Users::Jobs, ..self.clone() }
    }

    /// Which database this is, with no password.
    pub fn place(&self) -> String {
        let schema = self.schema.as_ref().map(|schema| format!(", schema {}", schema.as_str()));
        self.connector.host().place + &schema.unwrap_or_default()
    }

    pub async fn acquire(&self) -> Result<PoolConnection<Postgres>> {
        self.pools.acquire(self.users).await
    }

    /// Fails if any part of the service is without the connection that it needs.
    pub async fn check_connections(&self) -> Result<()> {
        self.pools.check().await?;
        if self.lacking.load(Ordering::Relaxed) > 0 { Err(Error::timed_out()) } else { Ok(()) }
    }

    /// Old games are read on at most half of the pool, so that a worker of Citus that hangs leaves the
    /// rest to live play.
    pub(in crate::store) async fn history_permit(&self) -> Result<SemaphorePermit<'_>> {
        let permit = timeout(CONNECT_TIMEOUT, self.history_permits.acquire()).await;
        permit.ok().and_then(std::result::Result::ok).ok_or_else(Error::timed_out)
    }

    pub async fn begin(&self) -> Result<Transaction<'static>> {
        Ok(Transaction(sqlx::Transaction::begin(self.acquire().await?, None).await?))
    }

    /// A transaction whose statements are planned freely for their arguments: for those that read
    /// much, or whose best index depends on which filters are given.
    pub async fn begin_planned(&self) -> Result<Transaction<'static>> {
        self.begin_with(PLAN_FREELY).await
    }

    /// A transaction whose first `statements` share the round trip that begins it.
    pub(in crate::store) async fn begin_with(
        &self,
        statements: &str,
    ) -> Result<Transaction<'static>> {
        let begin = AssertSqlSafe(format!("begin; {statements}")).into_sql_str();
        Ok(Transaction(sqlx::Transaction::begin(self.acquire().await?, Some(begin)).await?))
    }

    /// A session with no time limit, for a command that reads every game. `None` behind a pooler,
    /// which would hand its temporary tables to others.
    pub async fn connect_for_long_work(&self) -> Result<Option<Connection>> {
        let Some(direct) = &self.direct else { return Ok(None) };
        let mut connection = direct.connect().await?;
        let Ok(session @ Session::Own(_)) =
            detect_session(direct, &mut connection, self.schema.as_ref()).await
        else {
            return Ok(None);
        };
        Session::start(Some(&session), &mut connection).await?;
        let lifted = "set statement_timeout = 0; set lock_timeout = 0; set idle_in_transaction_session_timeout = '5min'";
        connection.execute(lifted).await?;
        Ok(Some(connection))
    }

    /// Where to `LISTEN`. `None` behind a pooler, whose other clients would get our notifications.
    pub(in crate::store) async fn listener_options(&self) -> Result<Option<PgConnectOptions>> {
        let Some(direct) = &self.direct else { return Ok(None) };
        // This finds the host that takes writes now.
        let _ = connect_making_room(direct, &self.pools).await?.close().await;
        Ok(Some(direct.host().options))
    }

    pub fn dedicated_connection(&self) -> DedicatedConnection {
        DedicatedConnection::new(&self.connector, &self.pools, &self.lacking)
    }

    /// How many pooled connections are in each state.
    pub fn pool_states(&self) -> [(&'static str, i64); 3] {
        let pool = self.pools.of(self.users);
        let (open, idle, most) =
            (i64::from(pool.size()), pool.num_idle() as i64, i64::from(self.pool_size()));
        [("busy", open - idle), ("idle", idle), ("unopened", most - open)]
    }

    pub fn pool_size(&self) -> u32 {
        self.pools.of(self.users).options().get_max_connections()
    }

    pub async fn close(&self) {
        self.pools.close().await
    }
}

async fn warn_of_low_limit(connection: &mut Connection) -> sqlx::Result<()> {
    let limit = sqlx::query_scalar!(
        "select least(nullif(rolconnlimit, -1), nullif(datconnlimit, -1)) from pg_roles, pg_database
         where rolname = session_user and not rolsuper and datname = current_database()"
    );
    if let Some(limit @ ..FEWEST_CONNECTIONS) = limit.fetch_optional(connection).await?.flatten() {
        tracing::warn!(
            "this role may have {limit} connections, and an instance is not ready with fewer than {FEWEST_CONNECTIONS}; raise its connection limit"
        );
    }
    Ok(())
}

async fn detect_session(
    connector: &Connector,
    connection: &mut Connection,
    schema: Option<&Schema>,
) -> std::result::Result<Session, OpenError> {
    // A pooler always has room for one more client, so whatever refuses this is Postgres itself.
    let Ok(mut second) = connector.connect().await else { return Ok(Session::own(schema)) };
    let session = Session::detect([connection, &mut second], schema).await?;
    if let Session::Shared = session {
        session::check_prepared_statements([connection, &mut second]).await?;
    }
    let _ = second.close().await;
    Ok(session)
}
