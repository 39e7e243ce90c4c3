//! Creating, playing, reading and following games.

mod corrections;
pub mod creation;
pub mod events;
mod lifecycle;
pub mod listing;
pub mod moves;
mod reading;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes
        // The router tries routes in order, so the busiest is first.
        .add(moves::make_move)
        .add(moves::make_turn)
        .add(creation::create_game)
        .add(listing::list_games)
        .add(reading::get_game)
        .add(reading::update_game)
        .add(moves::list_moves)
        .add(moves::list_legal_moves)
        .add(events::stream_events)
        .add(lifecycle::join_game)
        .add(lifecycle::resign_game)
        .add(lifecycle::answer_draw)
        .add(lifecycle::abort_game)
        .add(lifecycle::answer_rematch)
        .add(corrections::add_time)
        .add(corrections::void_game);
}
