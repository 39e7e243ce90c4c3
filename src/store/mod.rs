//! All SQL. Each function takes a [`Connection`], so the caller chooses what commits together.
//!
//! An advisory lock belongs to the whole database, so each key includes the oid of this schema's `ledger`, or for a
//! migration the schema's name.

pub mod audit_log;
pub mod auth;
pub mod backfills;
mod batcher;
pub mod citus;
mod columns;
mod connection;
mod error;
pub mod games;
pub mod live;
pub mod matchmaking;
mod migration;
mod open_error;
pub mod players;
pub mod records;
pub mod stats;
pub mod tournaments;
pub mod webhooks;

pub use batcher::{BatchError, BatchJob, Batcher, Priority};
pub use connection::{DedicatedConnection, Schema, Settings, Store, Transaction};
pub use error::Error;
pub use open_error::OpenError;
pub use sqlx::PgConnection as Connection;

use crate::game::Time;

pub type Result<T> = std::result::Result<T, Error>;

/// Fails if the connection is dead. It runs no statement.
pub async fn ping(connection: &mut Connection) -> Result<()> {
    Ok(sqlx::Connection::ping(connection).await?)
}

/// The time by the database's clock, which all instances share.
pub async fn now(connection: &mut Connection) -> Result<Time> {
    Ok(sqlx::query_scalar!(r#"select clock_timestamp() as "now!""#).fetch_one(connection).await?)
}
