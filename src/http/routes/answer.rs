//! Answering with a game.

use crate::service::{Answer, Seen};
use crate::view::Audience;
use actix_web::http::StatusCode;
use actix_web::http::header::{CACHE_CONTROL, ETag, EntityTag, IfNoneMatch, LOCATION, VARY};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};

pub fn game(seen: &Seen) -> HttpResponse {
    about(seen, StatusCode::OK).json(seen.view())
}

pub fn created(seen: &Seen) -> HttpResponse {
    about(seen, StatusCode::CREATED)
        .insert_header((LOCATION, format!("/v1/games/{}", seen.game.id)))
        .json(seen.view())
}

pub fn either(answer: &Answer) -> HttpResponse {
    if answer.created { created(&answer.seen) } else { game(&answer.seen) }
}

/// A response that carries the game's `ETag`, which a cache must check before each use.
pub fn about(seen: &Seen, status: StatusCode) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    response
        .insert_header(ETag(entity_tag(seen)))
        .insert_header((CACHE_CONTROL, "private, no-cache"))
        .insert_header((VARY, "Authorization"));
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
