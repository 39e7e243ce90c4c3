//! Replays, pictures, export and import.

mod pictures;
mod replays;
mod transfer;

pub use transfer::export_content;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_, '_>) {
    routes
        .add(replays::get_replay)
        .add(replays::get_position)
        .add(pictures::get_board_picture)
        .add(pictures::get_replay_picture)
        .add(transfer::export_replays)
        .add(transfer::import_record);
}
