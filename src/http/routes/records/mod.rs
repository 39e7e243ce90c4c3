//! Replays, pictures, export and import.

mod export;
mod import;
mod pictures;
mod replays;

pub use export::export_content;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes
        .add(replays::get_replay)
        .add(replays::get_position)
        .add(pictures::get_board_picture)
        .add(pictures::get_replay_picture)
        .add(export::export_replays)
        .add(import::import_record);
}
