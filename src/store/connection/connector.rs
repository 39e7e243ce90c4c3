//! Opening connections to whichever of a URL's hosts takes writes.

use super::session::{CONNECT_TIMEOUT, Session};
use super::url::Host;
use crate::store::{Connection, migration};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use parking_lot::Mutex;
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use tokio::time::{sleep, timeout};

/// How long the host in use has to itself, before the others are tried beside it.
const HEAD_START: Duration = Duration::from_millis(250);
/// A read-only connection is kept this long, so that reads do not reconnect every time.
const READ_ONLY_LIFE: Duration = Duration::from_secs(1);

/// For how long an answer shows that the database has not gone away. It is a little over the heartbeat's interval.
const TRUSTED_FOR: Duration = Duration::from_millis(600);

pub struct Connector {
    /// Whether a read-only host will do when none takes writes.
    accepts_read_only: bool,
    /// Unset until it is known whether a pooler is in between.
    pub session: OnceLock<Session>,
    state: Mutex<State>,
}

struct State {
    hosts: Vec<Host>,
    current: usize,
    /// Whether the current host's options are other than [`Connector::changed_options`] last gave.
    changed: bool,
    /// Connections that were opened before this may be read-only, or lead to a former primary.
    stale_before: Option<Instant>,
    last_answer: Option<Answer>,
}

/// A dedicated connection has been answered.
#[derive(Clone, Copy)]
struct Answer {
    at: Instant,
    opened: Instant,
}

/// Why each host could not be used, in the order of the URL.
pub struct Refusals(pub Vec<(String, sqlx::Error)>);

impl Connector {
    /// A lone host is used even while it is read-only, so that reads go on. Among several, a
    /// standby would serve old games, so it is used only by a command that `only_reads`.
    pub fn new(hosts: Vec<Host>, only_reads: bool) -> Self {
        Self {
            accepts_read_only: only_reads || hosts.len() == 1,
            session: OnceLock::new(),
            state: Mutex::new(State {
                hosts,
                current: 0,
                changed: false,
                stale_before: None,
                last_answer: None,
            }),
        }
    }

    /// Puts this build's last migration into `application_name`, the only setting that a pooler keeps for a client. By
    /// it, a database that a later build has upgraded refuses our writes.
    pub fn put_build_in_name(&self) {
        for host in &mut self.state.lock().hosts {
            let own = host.options.get_application_name().filter(|name| *name != "dotbox");
            let name = format!("dotbox/{} {}", *migration::LATEST, own.unwrap_or_default());
            host.options = host.options.clone().application_name(name.trim_end());
        }
    }

    /// The host in use.
    pub fn host(&self) -> Host {
        let state = self.state.lock();
        state.hosts[state.current].clone()
    }

    /// The current host's options, if they have changed since the last call.
    pub fn changed_options(&self) -> Option<PgConnectOptions> {
        let changed = std::mem::take(&mut self.state.lock().changed);
        changed.then(|| self.host().options)
    }

    /// Whether a connection of this age should be replaced.
    pub fn is_stale(&self, age: Duration) -> bool {
        age >= READ_ONLY_LIFE
            && self.state.lock().stale_before.is_some_and(|it| it.elapsed() <= age)
    }

    /// Whether a connection that has been idle for this long must be pinged before use, so that a restart of the
    /// database fails no request. A ping costs a round trip, so it is spared if another connection, which was open
    /// all that time, has just been answered.
    pub fn needs_ping(&self, idle_for: Duration) -> bool {
        let vouches = |it: Answer| it.at.elapsed() < TRUSTED_FOR && it.opened.elapsed() > idle_for;
        idle_for >= TRUSTED_FOR && !self.state.lock().last_answer.is_some_and(vouches)
    }

    /// Notes how some work has ended on a connection that was `opened` then.
    pub fn note_outcome(&self, opened: Instant, is_answered: bool) {
        self.state.lock().last_answer = is_answered.then(|| Answer { at: Instant::now(), opened });
    }

    pub async fn connect(&self) -> Result<Connection, Refusals> {
        self.connect_within(CONNECT_TIMEOUT).await
    }

    pub async fn connect_within(&self, limit: Duration) -> Result<Connection, Refusals> {
        let (count, current) = {
            let state = self.state.lock();
            (state.hosts.len(), state.current)
        };
        let attempt = |host: usize| async move {
            if host != current {
                sleep(HEAD_START).await;
            }
            let timed_out = || sqlx::Error::Io(std::io::ErrorKind::TimedOut.into());
            (host, timeout(limit, self.connect_to(host)).await.unwrap_or_else(|_| Err(timed_out())))
        };
        let mut attempts: FuturesUnordered<_> = (0..count).map(attempt).collect();
        let (mut read_only, mut refusals) = (None, Vec::new());
        while let Some((host, outcome)) = attempts.next().await {
            match outcome {
                Ok((connection, true)) => return Ok(self.switch_to(host, connection)),
                Ok((connection, false)) if self.accepts_read_only => {
                    read_only = Some((host, connection))
                }
                Ok(_) => {
                    refusals.push((host, sqlx::Error::Io(std::io::Error::other("it is read-only"))))
                }
                Err(error) => refusals.push((host, error)),
            }
        }
        if let Some((host, connection)) = read_only {
            self.note_read_only();
            return Ok(self.switch_to(host, connection));
        }
        refusals.sort_by_key(|(host, _)| *host);
        let state = self.state.lock();
        Err(Refusals(
            refusals
                .into_iter()
                .map(|(host, error)| (state.hosts[host].place.clone(), error))
                .collect(),
        ))
    }

    /// Sets up a connection that the pool has opened.
    pub async fn adopt(&self, connection: &mut Connection) -> sqlx::Result<()> {
        if !Session::start(self.session.get(), connection).await? {
            self.note_read_only();
        }
        Ok(())
    }

    /// A connection, and whether it takes writes.
    async fn connect_to(&self, host: usize) -> sqlx::Result<(Connection, bool)> {
        let options = self.state.lock().hosts[host].options.clone();
        let mut connection = options.connect().await?;
        let is_writable = Session::start(self.session.get(), &mut connection).await?;
        Ok((connection, is_writable))
    }

    fn switch_to(&self, host: usize, connection: Connection) -> Connection {
        let mut state = self.state.lock();
        if state.current != host {
            tracing::info!("using {}", state.hosts[host].place);
            (state.current, state.changed, state.stale_before) = (host, true, Some(Instant::now()));
        }
        connection
    }

    /// A session stays read-only after the setting that made it so is reset. The margin covers
    /// this very connection, whose age counts from a moment later.
    fn note_read_only(&self) {
        self.state.lock().stale_before = Some(Instant::now() + READ_ONLY_LIFE / 2);
    }
}

impl Refusals {
    pub fn are_for_lack_of_room(&self) -> bool {
        // Postgres's too_many_connections, or what Supabase's pooler says under no code of its own.
        self.0.iter().any(|(_, error)| {
            error.as_database_error().is_some_and(|it| {
                it.code().as_deref() == Some("53300") || it.message().contains("max clients")
            })
        })
    }
}

impl From<Refusals> for crate::store::Error {
    fn from(Refusals(mut refusals): Refusals) -> Self {
        let last = refusals.pop().map_or(sqlx::Error::PoolClosed, |(_, error)| error);
        Self::Unavailable(last.into())
    }
}
