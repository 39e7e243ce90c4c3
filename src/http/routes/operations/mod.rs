//! Health checks and metrics.

mod health;
mod metrics;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes.add(health::check_live).add(health::check_ready).add(metrics::get_metrics);
}
