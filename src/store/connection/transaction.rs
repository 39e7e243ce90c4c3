use crate::store::{Connection, Result};
use sqlx::{Connection as _, Postgres};
use std::ops::{Deref, DerefMut};

/// Rolls back unless it is committed.
pub struct Transaction<'a>(pub(super) sqlx::Transaction<'a, Postgres>);

impl<'a> Transaction<'a> {
    pub async fn begin(connection: &'a mut Connection) -> Result<Self> {
        Ok(Self(connection.begin().await?))
    }

    /// Begins a transaction whose statements wait at most 50 ms for a lock.
    pub async fn begin_without_waiting(connection: &'a mut Connection) -> Result<Self> {
        Ok(Self(connection.begin_with("begin; set local lock_timeout = '50ms'").await?))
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
