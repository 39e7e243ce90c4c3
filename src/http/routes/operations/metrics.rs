use crate::service::auth::AccessPolicy;
use crate::service::health::Health;
use crate::telemetry::in_prometheus_format;
use actix_web::http::header::ACCEPT;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};

/// Get metrics
///
/// For Prometheus: requests and their times by route, moves, batch sizes, queue depths, the
/// connection pool, streams and the webhook backlog. Scrape each instance.
#[utoipa::path(
    tag = "Operations",
    responses((status = 200, description = "The metrics.", content((String = "text/plain"), (String = "application/openmetrics-text")))),
    extensions(("x-access" = json!(AccessPolicy::Operators))),
)]
#[get("/metrics")]
pub async fn get_metrics(health: Data<Health>, request: HttpRequest) -> HttpResponse {
    let accepted = request.headers().get(ACCEPT).and_then(|types| types.to_str().ok());
    let text = health.scrape().await;
    if accepted.is_some_and(|types| types.contains("openmetrics")) {
        HttpResponse::Ok()
            .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
            .body(text)
    } else {
        HttpResponse::Ok()
            .content_type("text/plain; version=0.0.4; charset=utf-8")
            .body(in_prometheus_format(&text))
    }
}
