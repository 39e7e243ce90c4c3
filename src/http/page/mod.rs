//! The page that shows a game. It is the same for every game: its script asks the API for the rest.

use super::Shared;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETag, EntityTag, IfNoneMatch, REFERRER_POLICY,
};
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

const PAGE: &str = "/view/{game_id}";
const ASSET: &str = "/view/assets/{file}";
pub const TEMPLATES: [&str; 2] = [PAGE, ASSET];

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 12] = [
    ("style.css", "text/css; charset=utf-8", include_str!("style.css")),
    ("icon.svg", "image/svg+xml", include_str!("icon.svg")),
    ("main.js", SCRIPT, include_str!("main.js")),
    ("api.js", SCRIPT, include_str!("api.js")),
    ("board.js", SCRIPT, include_str!("board.js")),
    ("dom.js", SCRIPT, include_str!("dom.js")),
    ("playback.js", SCRIPT, include_str!("playback.js")),
    ("playing.js", SCRIPT, include_str!("playing.js")),
    ("review.js", SCRIPT, include_str!("review.js")),
    ("scoreboard.js", SCRIPT, include_str!("scoreboard.js")),
    ("sharing.js", SCRIPT, include_str!("sharing.js")),
    ("words.js", SCRIPT, include_str!("words.js")),
];

static ASSETS_TAG: LazyLock<EntityTag> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    ASSETS.hash(&mut hasher);
    EntityTag::new_strong(format!("{:x}", hasher.finish()))
});

pub fn register(config: &mut ServiceConfig) {
    config.route(PAGE, web::get().to(page)).route(ASSET, web::get().to(asset));
}

async fn page(shared: Data<Shared>) -> HttpResponse {
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors {}",
        shared.settings.cors_origins.as_sources().trim_end(),
    );
    HttpResponse::Ok()
        .content_type("text/html; charset=utf-8")
        .insert_header((CONTENT_SECURITY_POLICY, policy))
        // The address may hold a token.
        .insert_header((REFERRER_POLICY, "no-referrer"))
        .insert_header((CACHE_CONTROL, "no-store"))
        .body(include_str!("index.html"))
}

async fn asset(file: Path<String>, request: HttpRequest) -> HttpResponse {
    let Some((_, media_type, text)) = ASSETS.into_iter().find(|(name, ..)| *name == *file) else {
        return HttpResponse::NotFound().finish();
    };
    let is_known = matches!(request.get_header(), Some(IfNoneMatch::Items(tags)) if tags.iter().any(|tag| tag.weak_eq(&ASSETS_TAG)));
    let mut response =
        HttpResponse::build(if is_known { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    response.insert_header(ETag(ASSETS_TAG.clone())).insert_header((CACHE_CONTROL, "no-cache"));
    if is_known { response.finish() } else { response.content_type(media_type).body(text) }
}
