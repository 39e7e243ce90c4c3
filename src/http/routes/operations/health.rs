use crate::http::problem::Result;
use crate::service::auth::AccessPolicy;
use crate::service::health::Health;
use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;

/// A passed check.
#[derive(Serialize, ToSchema)]
#[schema(as = Health)]
struct HealthView {
    /// Always `ok`.
    status: &'static str,
}

const HEALTHY: HealthView = HealthView { status: "ok" };

/// Check that the process is alive
///
/// This does not touch the database, so an outage there does not get the service restarted.
#[utoipa::path(
    tag = "Operations",
    responses((status = 200, description = "It is alive.", body = HealthView)),
    extensions(("x-access" = json!(AccessPolicy::Open))),
)]
#[get("/health/live")]
pub async fn check_live() -> HttpResponse {
    HttpResponse::Ok().json(HEALTHY)
}

/// Check that games can be served
///
/// Fails whenever a move could not be stored: while the database is away, read-only, full, locked or
/// at its connection limit. It also fails once the service is stopping.
#[utoipa::path(
    tag = "Operations",
    responses((status = 200, description = "It is ready.", body = HealthView)),
    extensions(("x-access" = json!(AccessPolicy::Open))),
)]
#[get("/health/ready")]
pub async fn check_ready(health: Data<Health>) -> Result {
    health.check_ready().await?;
    Ok(HttpResponse::Ok().json(HEALTHY))
}
