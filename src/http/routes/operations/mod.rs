//! Health checks and metrics.

mod health;
mod metrics;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(config: &mut ServiceConfig<'_>) {
    config.service(health::check_live).service(health::check_ready).service(metrics::get_metrics);
}
