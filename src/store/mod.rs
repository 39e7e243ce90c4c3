//! All SQL. Each function takes a [`Connection`], so the caller chooses what commits together.

mod columns;
mod connect;
pub mod deadlines;
pub mod endings;
mod error;
pub mod games;
pub mod idempotency;
pub mod imports;
mod link;
mod migrate;
pub mod moves;
pub mod players;
pub mod searches;
mod session;
pub mod stats;
pub mod tokens;
mod transaction;
mod url;
pub mod wake_ups;
pub mod webhooks;

pub use connect::{OpenError, Settings, Store};
pub use error::Error;
pub use link::Link;
pub use sqlx::PgConnection as Connection;
pub use transaction::Transaction;

use crate::game::Time;

pub type Result<T> = std::result::Result<T, Error>;

/// The time by the database's clock, which all instances share.
pub async fn now(connection: &mut Connection) -> Result<Time> {
    Ok(sqlx::query_scalar!(r#"select clock_timestamp() as "now!""#).fetch_one(connection).await?)
}
