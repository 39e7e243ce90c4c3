mod filter;
pub mod games;
pub mod leaderboard;
pub mod openings;
pub mod players;
pub mod ratings;
mod table;
