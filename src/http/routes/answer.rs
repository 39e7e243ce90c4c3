//! Answering with a game, or with anything else that has an `ETag`.

use crate::http::headers::GZIP_MARK;
use crate::service::auth::{Caller, VisibleGame};
use crate::service::games::Answer;
use crate::view::Audience;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    CACHE_CONTROL, CONTENT_TYPE, ETag, EntityTag, HeaderValue, IF_MATCH, IfMatch, IfNoneMatch,
    LOCATION, VARY,
};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

const JSON: HeaderValue = HeaderValue::from_static("application/json");

pub fn game(visible: &VisibleGame) -> HttpResponse {
    json(&mut about(visible, StatusCode::OK), &visible.view())
}

pub fn created(visible: &VisibleGame) -> HttpResponse {
    let location = (LOCATION, format!("/v1/games/{}", visible.game.id));
    json(about(visible, StatusCode::CREATED).insert_header(location), &visible.view())
}

pub fn either(caller: &Caller, answer: Answer) -> HttpResponse {
    let visible = caller.see_own(answer.game);
    if answer.created { created(&visible) } else { game(&visible) }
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
    tagged(entity_tag(visible), status)
}

/// The header that [`unless_known`] reads, for the OpenAPI document.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "only its description is used")]
pub struct IfNoneMatchHeader {
    /// The `ETag` that you have.
    #[param(rename = "If-None-Match", nullable = false)]
    tag: Option<String>,
}

/// Any JSON, with a hash of it as its `ETag`, or 304 if the caller has that.
pub fn unless_known(request: &HttpRequest, value: &impl Serialize) -> HttpResponse {
    let body = serde_json::to_vec(value).unwrap_or_default();
    let tag = EntityTag::new_strong(BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&body)[..12]));
    if has_tag(request, &tag) {
        return tagged(tag, StatusCode::NOT_MODIFIED).finish();
    }
    tagged(tag, StatusCode::OK).insert_header((CONTENT_TYPE, JSON)).body(body)
}

fn tagged(tag: EntityTag, status: StatusCode) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    response
        .insert_header(ETag(tag))
        .insert_header((CACHE_CONTROL, HeaderValue::from_static("private, no-cache")))
        .insert_header((VARY, HeaderValue::from_static("Authorization, Accept-Encoding")));
    response
}

fn entity_tag(visible: &VisibleGame) -> EntityTag {
    let version = visible.game.version;
    EntityTag::new_strong(match visible.audience {
        Audience::Owner | Audience::Insider => version.to_string(),
        Audience::Outsider => format!("{version}-outside"),
    })
}

/// Whether `If-None-Match` shows that the caller has this version.
pub fn is_known(request: &HttpRequest, visible: &VisibleGame) -> bool {
    has_tag(request, &entity_tag(visible))
}

fn has_tag(request: &HttpRequest, current: &EntityTag) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        // Weakly, since a proxy that compresses marks our tag as weak.
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|tag| is_of_same_content(tag, current)),
        None => false,
    }
}

/// Whether the request has no `If-Match`, or one with this version.
pub fn is_expected(request: &HttpRequest, visible: &VisibleGame) -> bool {
    match request.get_header() {
        Some(IfMatch::Items(tags)) => {
            tags.iter().any(|tag| !tag.weak && is_of_same_content(tag, &entity_tag(visible)))
        }
        Some(IfMatch::Any) => true,
        None => !request.headers().contains_key(IF_MATCH),
    }
}

fn is_of_same_content(sent: &EntityTag, current: &EntityTag) -> bool {
    sent.tag().strip_prefix(current.tag()).is_some_and(|rest| rest.is_empty() || rest == GZIP_MARK)
}
