//! A folder for each feature, with each request type beside its handler.

mod answer;
mod bots;
mod event_stream;
pub mod games;
mod matchmaking;
mod operations;
pub mod players;
pub mod records;
mod staff;
mod stats;
mod tournaments;
pub mod webhooks;

use crate::http::route_table::Routes;

/// The OpenAPI document lists the routes in this order.
pub fn register(routes: &mut Routes<'_>) {
    games::register(routes);
    matchmaking::register(routes);
    tournaments::register(routes);
    records::register(routes);
    bots::register(routes);
    stats::register(routes);
    players::register(routes);
    staff::register(routes);
    webhooks::register(routes);
    operations::register(routes);
}
