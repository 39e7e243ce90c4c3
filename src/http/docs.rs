//! The OpenAPI document, and Swagger UI to browse it with.

use actix_web::HttpResponse;
use actix_web::http::header::ContentType;
use actix_web::web::{self, Bytes, ServiceConfig};
use utoipa_swagger_ui::SwaggerUi;

const DOCUMENT: &str = "/openapi.json";
const SWAGGER_UI: &str = "/docs/{file:.*}";
pub const TEMPLATES: [&str; 5] = ["/", "/docs", "/docs/", SWAGGER_UI, DOCUMENT];

/// Addresses are relative, so that they hold behind a proxy that adds a prefix.
pub fn register(config: &mut ServiceConfig, document: Bytes, base_path: &str) {
    let serve_document = move || {
        std::future::ready(
            HttpResponse::Ok().insert_header(ContentType::json()).body(document.clone()),
        )
    };
    let serve_page = async || {
        HttpResponse::Ok().insert_header(ContentType::html()).body(include_str!("docs.html"))
    };
    // A relative address would leave the prefix, from `/dots` with no slash at its end.
    let docs = if base_path.is_empty() { "docs/" } else { "/docs/" };
    config
        .service(web::redirect("/", docs))
        .service(web::redirect("/docs", docs))
        .route("/docs/", web::get().to(serve_page))
        .route(DOCUMENT, web::get().to(serve_document))
        .service(SwaggerUi::new(SWAGGER_UI));
}
