mod creation;
mod entries;
mod reading;
mod results;
mod terms;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes
        .add(creation::create_tournament)
        .add(reading::list_tournaments)
        .add(reading::get_tournament)
        .add(creation::update_tournament)
        .add(entries::enter_tournament)
        .add(entries::withdraw_from_tournament)
        .add(entries::disqualify_player)
        .add(creation::start_tournament)
        .add(creation::cancel_tournament)
        .add(results::list_standings)
        .add(results::get_round);
}
