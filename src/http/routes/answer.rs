//! Answering with a game.

use crate::service::{Answer, Seen};
use crate::view::Audience;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    CACHE_CONTROL, CONTENT_TYPE, ETag, EntityTag, HeaderValue, IfNoneMatch, LOCATION, VARY,
};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use serde::Serialize;

const JSON: HeaderValue = HeaderValue::from_static("application/json");

pub fn game(seen: &Seen) -> HttpResponse {
    json(&mut about(seen, StatusCode::OK), &seen.view())
}

pub fn created(seen: &Seen) -> HttpResponse {
    let location = (LOCATION, format!("/v1/games/{}", seen.game.id));
    json(about(seen, StatusCode::CREATED).insert_header(location), &seen.view())
}

pub fn either(answer: &Answer) -> HttpResponse {
    if answer.created { created(&answer.seen) } else { game(&answer.seen) }
}

/// As the builder's own `json`, with room for an 8x8 game from the start.
pub fn json(response: &mut HttpResponseBuilder, value: &impl Serialize) -> HttpResponse {
    let mut body = Vec::with_capacity(2048);
    match serde_json::to_writer(&mut body, value) {
        Ok(()) => response.insert_header((CONTENT_TYPE, JSON)).body(body),
        Err(error) => HttpResponse::from_error(error),
    }
}

/// A response that carries the game's `ETag`, which a cache must check before each use.
pub fn about(seen: &Seen, status: StatusCode) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    response
        .insert_header(ETag(entity_tag(seen)))
        .insert_header((CACHE_CONTROL, HeaderValue::from_static("private, no-cache")))
        .insert_header((VARY, HeaderValue::from_static("Authorization")));
    response
}

fn entity_tag(seen: &Seen) -> EntityTag {
    let version = seen.game.version;
    EntityTag::new_strong(match seen.audience {
        Audience::Insider => version.to_string(),
        Audience::Outsider => format!("{version}-outside"),
    })
}

/// Whether `If-None-Match` shows that the caller has this version.
pub fn is_known(request: &HttpRequest, seen: &Seen) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        // Weakly, since a proxy that compresses marks our tag as weak.
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|tag| tag.weak_eq(&entity_tag(seen))),
        None => false,
    }
}
