//! Webhooks and their deliveries.

mod deliveries;
pub mod endpoints;

use crate::http::route_table::Routes;

pub fn register(routes: &mut Routes<'_>) {
    routes
        .add(endpoints::create_webhook)
        .add(endpoints::list_webhooks)
        .add(endpoints::get_webhook)
        .add(endpoints::update_webhook)
        .add(endpoints::rotate_webhook_secret)
        .add(endpoints::delete_webhook)
        .add(deliveries::list_deliveries)
        .add(deliveries::redeliver);
}
