//! Games, their seats and their moves.

mod batch_rows;
mod bits;
pub mod by_ending;
pub mod deadlines;
pub mod endings;
mod imported;
mod insert;
mod list;
mod load;
pub mod metadata;
pub mod moves;
mod packed;
pub mod packing;
pub mod player_games;
mod row;
pub mod seats;
pub mod uptime;
mod write;

pub use imported::insert_imported;
pub use insert::{Creation, insert};
pub use list::{Filter, Moment, in_play_of, list_all, list_for_player, list_rare};
pub use load::{Loaded, StoredGames, load, newer_than};
pub use write::{Landed, Update, write};
