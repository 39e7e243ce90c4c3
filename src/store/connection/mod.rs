//! Connections to the database: the pool, and those that one task keeps for itself.

mod connector;
mod dedicated;
mod migrate;
mod pool;
pub(super) mod session;
mod transaction;
mod url;

pub use dedicated::DedicatedConnection;
pub use pool::{Settings, Store};
pub use session::Schema;
pub use transaction::Transaction;
