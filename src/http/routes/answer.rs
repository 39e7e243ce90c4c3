//! Answering with a game.

use crate::service::auth::VisibleGame;
use crate::service::games::Answer;
use crate::view::Audience;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    CACHE_CONTROL, CONTENT_TYPE, ETag, EntityTag, HeaderValue, IfNoneMatch, LOCATION, VARY,
};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use serde::Serialize;

const JSON: HeaderValue = HeaderValue::from_static("application/json");

pub fn game(visible: &VisibleGame) -> HttpResponse {
    json(&mut about(visible, StatusCode::OK), &visible.view())
}

pub fn created(visible: &VisibleGame) -> HttpResponse {
    let location = (LOCATION, format!("/v1/games/{}", visible.game.id));
    json(about(visible, StatusCode::CREATED).insert_header(location), &visible.view())
}

pub fn either(answer: &Answer) -> HttpResponse {
    if answer.created { created(&answer.visible) } else { game(&answer.visible) }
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
pub fn about(visible: &VisibleGame, status: StatusCode) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    response
        .insert_header(ETag(entity_tag(visible)))
        .insert_header((CACHE_CONTROL, HeaderValue::from_static("private, no-cache")))
        .insert_header((VARY, HeaderValue::from_static("Authorization")));
    response
}

fn entity_tag(visible: &VisibleGame) -> EntityTag {
    let version = visible.game.version;
    EntityTag::new_strong(match visible.audience {
        Audience::Insider => version.to_string(),
        Audience::Outsider => format!("{version}-outside"),
    })
}

/// Whether `If-None-Match` shows that the caller has this version.
pub fn is_known(request: &HttpRequest, visible: &VisibleGame) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        // Weakly, since a proxy that compresses marks our tag as weak.
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|tag| tag.weak_eq(&entity_tag(visible))),
        None => false,
    }
}
