use crate::http::problem::Result;
use crate::service::Service;
use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;

/// A passed check.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

const HEALTHY: Health = Health { status: "ok" };

/// Check that the process is alive
///
/// This does not touch the database, so an outage there does not get the service restarted.
#[utoipa::path(tag = "Operations", responses((status = 200, description = "It is alive.", body = Health)))]
#[get("/health/live")]
pub async fn check_live() -> HttpResponse {
    HttpResponse::Ok().json(HEALTHY)
}

/// Check that games can be served
///
/// Fails while the database does not answer, and once the service is stopping.
#[utoipa::path(tag = "Operations", responses((status = 200, description = "It is ready.", body = Health)))]
#[get("/health/ready")]
pub async fn check_ready(service: Data<Service>) -> Result {
    service.check_ready().await?;
    Ok(HttpResponse::Ok().json(HEALTHY))
}
