//! Statistics, ratings and leaderboards.

mod activity;
mod bots;
mod filter;
mod games;
mod leaderboard;
mod openings;
mod players;
mod ratings;
pub mod table;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes
        .add(games::get_stats)
        .add(games::list_daily_stats)
        .add(games::list_board_stats)
        .add(activity::list_player_activity)
        .add(bots::list_bot_stats)
        .add(openings::list_opening_stats)
        .add(players::get_player_stats)
        .add(players::get_head_to_head)
        .add(ratings::list_ratings)
        .add(leaderboard::get_leaderboard);
}
