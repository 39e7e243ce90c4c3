//! The pools of requests and of jobs. They live within whatever number of connections the database allows.

use super::connector::Connector;
use super::session::CONNECT_TIMEOUT;
use crate::store::{Error, Result};
use futures_util::FutureExt;
use futures_util::future::join_all;
use parking_lot::Mutex;
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgPoolOptions;
use sqlx::{Connection as _, PgPool, Postgres};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

/// Eight dedicated connections, one for `LISTEN`, and one for each of the two pools.
pub const FEWEST_CONNECTIONS: i32 = 11;
/// Background jobs share this many connections, apart from those of requests.
const JOB_POOL_SIZE: u32 = 3;
/// A pool closes the connections that a burst has left idle for this long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// A full pooler sends no error, so a connection that takes this long is assumed to be waiting for a free slot.
pub const SLOW_CONNECT: Duration = Duration::from_millis(300);
/// After a pool has given up a connection, the pools do not grow for this long, so that whoever asked can take its
/// slot.
const ROOM_KEPT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Users {
    Requests,
    Jobs,
}

pub struct Pools {
    connector: Arc<Connector>,
    pools: [Pool; 2],
    room_made_at: Mutex<Option<Instant>>,
}

struct Pool {
    connections: PgPool,
    /// Callers take turns by this lock. It holds the one attempt at a new connection that may be under way.
    growth: tokio::sync::Mutex<Option<AbortOnDropHandle<sqlx::Result<()>>>>,
    served_at: Mutex<Option<Instant>>,
}

impl Pools {
    pub fn new(connector: &Arc<Connector>, size: u32) -> Self {
        let pool = |size| Pool {
            connections: pool_of(connector, size),
            growth: None.into(),
            served_at: None.into(),
        };
        Self {
            connector: Arc::clone(connector),
            pools: [size, JOB_POOL_SIZE].map(pool),
            room_made_at: None.into(),
        }
    }

    pub fn of(&self, users: Users) -> &PgPool {
        &self.pools[users as usize].connections
    }

    pub async fn acquire(&self, users: Users) -> Result<PoolConnection<Postgres>> {
        // A pool cannot choose among hosts, so it follows the dedicated connections, which do.
        if let Some(options) = self.connector.changed_options() {
            self.pools
                .iter()
                .for_each(|pool| pool.connections.set_connect_options(options.clone()));
        }
        let pool = &self.pools[users as usize];
        let connection = timeout(CONNECT_TIMEOUT, self.first_free(pool))
            .await
            .map_err(|_| Error::timed_out())??;
        *pool.served_at.lock() = Some(Instant::now());
        Ok(connection)
    }

    /// sqlx would have the caller wait for a new connection, which may never be allowed, even while others come
    /// free. So the pool grows in the background, and the caller takes whichever is there first.
    async fn first_free(&self, pool: &Pool) -> sqlx::Result<PoolConnection<Postgres>> {
        let (connections, mut growth) = (&pool.connections, pool.growth.lock().await);
        // How an attempt ended before this caller came says nothing about now.
        growth.take_if(|it| it.is_finished());
        let mut waiting_since = Instant::now();
        loop {
            let ended =
                growth.take_if(|it| it.is_finished()).and_then(|it| it.now_or_never()?.ok());
            let has_none = connections.size() <= u32::from(growth.is_some());
            let is_full = connections.size() == connections.options().get_max_connections();
            if connections.num_idle() > 0 || is_full && growth.is_none() {
                // Boxed, or its 13 KB would be part of every future that uses the database.
                return connections.acquire().boxed().await;
            }
            if let Some(Err(error)) = ended.filter(|_| has_none) {
                return Err(error);
            }
            if has_none && waiting_since.elapsed() > SLOW_CONNECT {
                self.make_room_in(self.pools.iter().filter(|other| !std::ptr::eq(*other, pool)))
                    .await;
                waiting_since = Instant::now();
            }
            if growth.is_none()
                && (has_none || self.room_made_at.lock().is_none_or(|at| at.elapsed() > ROOM_KEPT))
            {
                // It is first polled while we hold the lock, so that it cannot take a free connection from the next
                // caller.
                let mut opening = connections.acquire().boxed();
                if let Some(opened) = (&mut opening).now_or_never() {
                    return opened;
                }
                *growth = Some(AbortOnDropHandle::new(tokio::spawn(
                    opening.map(|opened| opened.map(drop)),
                )));
            }
            sleep(Duration::from_millis(1)).await;
        }
    }

    /// Closes a connection of a pool that has more than one, for someone who has none and cannot get one.
    pub async fn make_room(&self) {
        self.make_room_in(self.pools.iter()).await
    }

    async fn make_room_in(&self, pools: impl Iterator<Item = &Pool>) {
        *self.room_made_at.lock() = Some(Instant::now());
        let Some(pool) =
            pools.filter(|it| it.connections.size() > 1).max_by_key(|it| it.connections.size())
        else {
            return;
        };
        let close_one = async {
            let mut growth = pool.growth.lock().await;
            if let Some(attempt) = growth.take() {
                attempt.abort();
                let _ = attempt.await;
            }
            while pool.connections.size() > 1 {
                match pool.connections.try_acquire() {
                    Some(connection) => return drop(connection.close().await),
                    None => sleep(Duration::from_millis(1)).await,
                }
            }
        };
        let _ = timeout(CONNECT_TIMEOUT, close_one).await;
    }

    /// Fails unless each pool can get a connection. One that is serving others need not show it.
    pub async fn check(&self) -> Result<()> {
        for users in [Users::Requests, Users::Jobs] {
            if self.pools[users as usize]
                .served_at
                .lock()
                .is_none_or(|at| at.elapsed() > CONNECT_TIMEOUT)
            {
                self.acquire(users).await?;
            }
        }
        Ok(())
    }

    pub async fn close(&self) {
        let close = async |pool: &Pool| {
            drop(pool.growth.lock().await.take());
            pool.connections.close().await;
        };
        let _ = timeout(CONNECT_TIMEOUT, join_all(self.pools.each_ref().map(close))).await;
    }
}

fn pool_of(connector: &Arc<Connector>, size: u32) -> PgPool {
    let (checker, adopter) = (Arc::clone(connector), Arc::clone(connector));
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(CONNECT_TIMEOUT)
        .idle_timeout(IDLE_TIMEOUT)
        .test_before_acquire(false)
        .before_acquire(move |connection, about| {
            let (is_stale, needs_ping) =
                (checker.is_stale(about.age), checker.needs_ping(about.idle_for));
            Box::pin(
                async move { Ok(!is_stale && (!needs_ping || connection.ping().await.is_ok())) },
            )
        })
        .after_connect(move |connection, _| {
            let connector = Arc::clone(&adopter);
            Box::pin(async move { connector.adopt(connection).await })
        })
        .connect_lazy_with(connector.host().options)
}
