//! One module for each resource, with its request types beside it.

mod analysis;
mod answer;
mod creation;
mod deliveries;
pub mod events;
mod games;
mod health;
mod lifecycle;
mod listing;
mod matchmaking;
mod metrics;
mod moves;
mod pictures;
mod players;
mod records;
mod replays;
mod stats;
mod tokens;
pub mod webhooks;

pub use games::MAX_WAIT_SECONDS;

use utoipa_actix_web::service_config::ServiceConfig;

/// Gives each route to both the router and the OpenAPI document, which lists them in this order.
/// A route is for the API key alone until [`crate::service::Door`] opens it.
pub fn register(config: &mut ServiceConfig<'_>) {
    config
        // The router tries routes in order, so the busiest is first.
        .service(moves::make_move)
        .service(creation::create_game)
        .service(listing::list_games)
        .service(games::get_game)
        .service(games::update_game)
        .service(moves::list_moves)
        .service(moves::list_legal_moves)
        .service(events::stream_events)
        .service(lifecycle::join_game)
        .service(lifecycle::resign_game)
        .service(lifecycle::answer_draw)
        .service(lifecycle::abort_game)
        .service(lifecycle::answer_rematch)
        .service(matchmaking::start_search)
        .service(matchmaking::cancel_search)
        .service(replays::get_replay)
        .service(replays::get_position)
        .service(pictures::get_board_picture)
        .service(pictures::get_replay_picture)
        .service(records::export_replays)
        .service(records::import_record)
        .service(analysis::analyse_position)
        .service(analysis::analyse_game)
        .service(analysis::review_game)
        .service(stats::games::get_stats)
        .service(stats::games::list_daily_stats)
        .service(stats::games::list_board_stats)
        .service(stats::openings::list_opening_stats)
        .service(stats::players::get_player_stats)
        .service(stats::players::get_head_to_head)
        .service(stats::ratings::list_ratings)
        .service(stats::leaderboard::get_leaderboard)
        .service(tokens::create_token)
        .service(players::put_player)
        .service(players::get_player)
        .service(players::erase_player)
        .service(players::sign_out_player)
        .service(webhooks::create_webhook)
        .service(webhooks::list_webhooks)
        .service(webhooks::get_webhook)
        .service(webhooks::delete_webhook)
        .service(deliveries::list_deliveries)
        .service(deliveries::redeliver)
        .service(health::check_live)
        .service(health::check_ready)
        .service(metrics::get_metrics);
}
