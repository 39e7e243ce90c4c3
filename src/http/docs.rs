//! The OpenAPI document, and Swagger UI to browse it with.

use super::code::Code;
use super::problem::{Problem, Result};
use actix_web::HttpResponse;
use actix_web::http::header::{CACHE_CONTROL, ContentType};
use actix_web::web::{self, Bytes, Path, ServiceConfig};
use std::collections::HashMap;
use std::io::{self, Cursor};
use std::sync::LazyLock;
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;

const DOCUMENT: &str = "/openapi.json";
const SWAGGER_UI: &str = "/docs/{file:.*}";
pub const TEMPLATES: [&str; 5] = ["/", "/docs", "/docs/", SWAGGER_UI, DOCUMENT];

/// The files of Swagger UI that `docs.html` loads, by name. They are unpacked when one is first asked for.
static SWAGGER_FILES: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
    let names = ["swagger-ui-bundle.js", "swagger-ui.css", "index.css"];
    names.into_iter().filter_map(|name| Some((name, unzip(name)?))).collect()
});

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
        .route(SWAGGER_UI, web::get().to(swagger_file));
}

async fn swagger_file(name: Path<String>) -> Result {
    let missing = || Problem::new(Code::NotFound, Code::NotFound.meaning());
    let text = SWAGGER_FILES.get(name.as_str()).ok_or_else(missing)?;
    Ok(HttpResponse::Ok()
        .content_type(mime_guess::from_path(&*name).first_or_octet_stream())
        .insert_header((CACHE_CONTROL, "max-age=3600"))
        .body(text.as_str()))
}

fn unzip(name: &str) -> Option<String> {
    let mut release = zip::ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED)).ok()?;
    let root = release.root_dir(zip::read::root_dir_common_filter).ok()??;
    io::read_to_string(release.by_path(root.join("dist").join(name)).ok()?).ok()
}
