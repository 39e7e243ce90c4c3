mod filter;
mod games;

pub use games::get_stats;
