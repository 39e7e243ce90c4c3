//! Statistics: counters that grow as games end, so that no request reads the games themselves.

mod count;
mod filter;
mod games;

pub(super) use count::count;
pub use filter::Filter;
pub use games::{Totals, overall};
