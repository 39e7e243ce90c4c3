//! The pages. Each is the same for every game and player: its script asks the API for the rest.

use super::Shared;
use super::input::query_pairs;
use crate::web::{Site, files};
use crate::words::Languages;
use actix_web::http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, AcceptLanguage, CACHE_CONTROL, CONTENT_SECURITY_POLICY,
    ContentType, LOCATION, REFERRER_POLICY,
};
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use std::future::ready;

/// Each page's address, the same with a slash at its end, and its folder in `web`.
const PAGES: [(&str, &str, &str); 6] = [
    ("/console", "/console/", "console"),
    ("/learn", "/learn/", "learn"),
    ("/view/{game_id}", "/view/{game_id}/", "game"),
    ("/play", "/play/", "play"),
    ("/tournaments/{id}", "/tournaments/{id}/", "tournament"),
    ("/stats", "/stats/", "stats"),
];
const ASSET: &str = "/view/assets/{version}/{file:.*}";
const WORDS: &str = "/words/{language}.json";

const CLIENT: &str = "/client.js";
const CLIENT_TYPES: &str = "/client.d.ts";

pub fn templates() -> impl Iterator<Item = &'static str> {
    PAGES.into_iter().flat_map(|(page, with_slash, _)| [page, with_slash]).chain([
        ASSET,
        WORDS,
        CLIENT,
        CLIENT_TYPES,
    ])
}

/// Addresses are relative, so that they hold behind a proxy that adds a prefix.
pub fn register(config: &mut ServiceConfig) {
    for (template, with_slash, folder) in PAGES {
        let serve =
            move |shared, site, request| ready(page(shared, site, request, template, folder));
        config
            .route(template, web::get().to(serve))
            .route(with_slash, web::get().to(without_slash));
    }
    config.route(ASSET, web::get().to(asset)).route(WORDS, web::get().to(own_words));
    // An app imports these by one address for good, so an upgrade must reach it soon.
    for (template, file) in
        [(CLIENT, files::client as fn() -> _), (CLIENT_TYPES, files::client_types)]
    {
        config.route(
            template,
            web::get().to(move || ready(public_file(file(), "public, max-age=600"))),
        );
    }
}

fn page(
    shared: Data<Shared>,
    site: Data<Site>,
    request: HttpRequest,
    template: &str,
    folder: &str,
) -> HttpResponse {
    let origins = &shared.settings.cors_origins;
    let chosen =
        query_pairs(&request).filter(|(name, _)| name == "lang").map(|(_, tag)| tag.into_owned());
    let accepted = request.get_header::<AcceptLanguage>().map(|it| it.ranked()).unwrap_or_default();
    let wishes: Vec<_> = chosen.chain(accepted.iter().map(ToString::to_string)).collect();
    let assets =
        format!("{}view/assets/{}", "../".repeat(template.matches('/').count() - 1), site.version);
    let html = site.page(
        folder,
        site.languages.choose(wishes.iter().map(String::as_str)),
        &assets,
        origins.listed(),
    );
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src {}; connect-src 'self'; \
         base-uri 'none'; form-action 'none'{}",
        origins.listed_sources(),
        origins.frame_ancestors(),
    );
    HttpResponse::Ok()
        .insert_header(ContentType::html())
        .insert_header((CONTENT_SECURITY_POLICY, policy))
        // The address may hold a token.
        .insert_header((REFERRER_POLICY, "no-referrer"))
        .insert_header((CACHE_CONTROL, "no-store"))
        .body(html)
}

async fn without_slash(request: HttpRequest) -> HttpResponse {
    let last = request.path().rsplit('/').nth(1).unwrap_or_default();
    let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
    HttpResponse::TemporaryRedirect()
        .insert_header((LOCATION, format!("../{last}{query}")))
        .finish()
}

async fn own_words(tag: Path<String>) -> HttpResponse {
    let file = Languages::own_file(&tag)
        .map(|it| files::Asset { media_type: "application/json", bytes: it.as_bytes().into() });
    public_file(file, "no-cache")
}

async fn asset(site: Data<Site>, path: Path<(String, String)>) -> HttpResponse {
    let (version, name) = path.into_inner();
    // During an upgrade, a page of one version may ask an instance of another.
    let caching =
        if version == site.version { "public, max-age=31536000, immutable" } else { "no-store" };
    public_file(site.asset(&name), caching)
}

/// Answers with a file that any origin may load. A module needs that from another origin, and in a sandboxed frame even
/// from its own.
fn public_file(asset: Option<files::Asset>, caching: &'static str) -> HttpResponse {
    let Some(asset) = asset else { return HttpResponse::NotFound().finish() };
    HttpResponse::Ok()
        .insert_header((ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
        .insert_header((CACHE_CONTROL, caching))
        // An app's picture that is opened by itself must run no script on our origin.
        .insert_header((CONTENT_SECURITY_POLICY, "sandbox"))
        .content_type(asset.media_type)
        .body(asset.bytes)
}
