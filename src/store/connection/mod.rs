//! Connections to the database: the pool, and those that one task keeps for itself.

mod dedicated;
mod pool;
pub(super) mod session;
mod transaction;
mod url;

pub use dedicated::DedicatedConnection;
pub use pool::{OpenError, Settings, Store};
pub use transaction::Transaction;
