//! Creating, playing, reading and following games.

pub mod creation;
pub mod events;
mod lifecycle;
pub mod listing;
pub mod moves;
pub mod reading;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(config: &mut ServiceConfig<'_>) {
    config
        // The router tries routes in order, so the busiest is first.
        .service(moves::make_move)
        .service(creation::create_game)
        .service(listing::list_games)
        .service(reading::get_game)
        .service(reading::update_game)
        .service(moves::list_moves)
        .service(moves::list_legal_moves)
        .service(events::stream_events)
        .service(lifecycle::join_game)
        .service(lifecycle::resign_game)
        .service(lifecycle::answer_draw)
        .service(lifecycle::abort_game)
        .service(lifecycle::answer_rematch);
}
