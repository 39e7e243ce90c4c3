//! The page that shows a game. It is the same for every game: its script asks the API for the rest.

use super::Shared;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETag, EntityTag, IfNoneMatch, REFERRER_POLICY,
};
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};

const PAGE: &str = "/view/{game_id}";
const ASSET: &str = "/view/assets/{folder}/{file}";
pub const TEMPLATES: [&str; 2] = [PAGE, ASSET];

pub fn register(config: &mut ServiceConfig) {
    config.route(PAGE, web::get().to(page)).route(ASSET, web::get().to(asset));
}

async fn page(shared: Data<Shared>) -> HttpResponse {
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors {}",
        shared.settings.cors_origins.as_sources().trim_end(),
    );
    let Some(page) = crate::web::file("game/index.html") else {
        return HttpResponse::NotFound().finish();
    };
    HttpResponse::Ok()
        .content_type(page.media_type)
        .insert_header((CONTENT_SECURITY_POLICY, policy))
        // The address may hold a token.
        .insert_header((REFERRER_POLICY, "no-referrer"))
        .insert_header((CACHE_CONTROL, "no-store"))
        .body(page.bytes)
}

async fn asset(path: Path<(String, String)>, request: HttpRequest) -> HttpResponse {
    let (folder, name) = path.into_inner();
    // A page is served only at its own address, which adds its security policy.
    let file = crate::web::file(&format!("{folder}/{name}")).filter(|_| !name.ends_with(".html"));
    let Some(file) = file else { return HttpResponse::NotFound().finish() };
    let tag = EntityTag::new_strong(file.version);
    let is_known = match request.get_header() {
        Some(IfNoneMatch::Items(known)) => known.iter().any(|known| known.weak_eq(&tag)),
        _ => false,
    };
    let mut response =
        HttpResponse::build(if is_known { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    response.insert_header(ETag(tag)).insert_header((CACHE_CONTROL, "no-cache"));
    if is_known {
        response.finish()
    } else {
        response.content_type(file.media_type).body(file.bytes)
    }
}
