//! Webhooks and their deliveries.

mod deliveries;
pub mod endpoints;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(config: &mut ServiceConfig<'_>) {
    config
        .service(endpoints::create_webhook)
        .service(endpoints::list_webhooks)
        .service(endpoints::get_webhook)
        .service(endpoints::delete_webhook)
        .service(deliveries::list_deliveries)
        .service(deliveries::redeliver);
}
