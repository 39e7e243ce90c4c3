//! Connections to the database: the pool, and those that one task keeps for itself.

mod connector;
mod dedicated;
mod pools;
pub(super) mod session;
mod store;
mod tls;
mod transaction;
mod tunnel;
mod url;
mod verifier;

pub use dedicated::DedicatedConnection;
pub use session::Schema;
pub use store::{Settings, Store};
pub use transaction::Transaction;
