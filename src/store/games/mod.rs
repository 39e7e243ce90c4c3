//! The `games` and `seats` tables.

mod ended;
mod insert;
mod list;
mod load;
mod write;

pub use ended::{Ended, ended_after};
pub use insert::{insert, update_seat};
pub use list::{Filter, Moment, count_open, in_play_of, list_all, list_for_player};
pub use load::{Loaded, load, load_as_of, newer_than};
pub use write::write;
pub(super) use write::write_numbered;
