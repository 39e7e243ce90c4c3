//! Statistics: counters that grow as games end, so that no request reads the games themselves.

pub mod aborts;
pub mod activity;
pub mod audit;
pub mod backfill;
mod count;
mod filter;
pub mod games;
pub mod leaderboard;
pub mod ledger;
pub mod players;
pub mod rankings;
mod standings;
mod streaks;
mod voiding;

pub(super) use count::{count_all, count_new_endings, uncount, wait_for_recount};
pub use filter::Filter;
pub(super) use standings::Figures;
pub use standings::are_out_of_order;
