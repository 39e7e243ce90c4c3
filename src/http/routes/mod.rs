//! A folder for each feature, with each request type beside its handler.

mod answer;
mod bots;
pub mod games;
mod matchmaking;
mod operations;
mod players;
mod records;
mod stats;
pub mod webhooks;

pub use games::reading::MAX_WAIT_SECONDS;

use utoipa_actix_web::service_config::ServiceConfig;

/// Gives each route to both the router and the OpenAPI document, which lists them in this order.
pub fn register(config: &mut ServiceConfig<'_>) {
    games::register(config);
    matchmaking::register(config);
    records::register(config);
    bots::register(config);
    stats::register(config);
    players::register(config);
    webhooks::register(config);
    operations::register(config);
}
