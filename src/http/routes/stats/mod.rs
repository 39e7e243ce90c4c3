//! Statistics, ratings and leaderboards.

mod filter;
mod games;
mod leaderboard;
mod openings;
mod players;
mod ratings;
mod table;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(config: &mut ServiceConfig<'_>) {
    config
        .service(games::get_stats)
        .service(games::list_daily_stats)
        .service(games::list_board_stats)
        .service(openings::list_opening_stats)
        .service(players::get_player_stats)
        .service(players::get_head_to_head)
        .service(ratings::list_ratings)
        .service(leaderboard::get_leaderboard);
}
