//! What every request gets: an id, the server's time, a line in the log, and a place in the metrics.

use super::code::Code;
use super::headers::{REQUEST_ID, SERVER_TIME};
use super::problem::{self, Problem};
use crate::telemetry::{Metrics, RequestLabels};
use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{HttpMessage, ResponseError};
use std::rc::Rc;
use std::time::Instant;
use tracing::Instrument;
use uuid::Uuid;

const MAX_REQUEST_ID_BYTES: usize = 128;
const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// The template of the route that a request is for, such as `/v1/games/{id}`.
#[derive(Clone)]
pub struct Template(pub Rc<str>);

pub async fn trace(
    metrics: Data<Metrics>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let started = Instant::now();
    let id = request_id(request.headers());
    // A made-up method must not become a label of its own.
    let method = METHODS.into_iter().find(|known| request.method() == known).unwrap_or("other");
    let template = request.match_pattern();
    // Never the path or the query: they may hold a player's id or a token.
    let game = request
        .path()
        .strip_prefix("/v1/games/")
        .and_then(|rest| rest.split('/').next()?.parse::<Uuid>().ok());
    request.extensions_mut().insert(template.as_deref().map(|it| Template(it.into())));

    let span = tracing::info_span!("request", id = id.to_str().unwrap_or_default());
    let outcome = next.call(request).instrument(span.clone()).await;
    let outcome = outcome.map(|response| as_problem(response.map_into_boxed_body()));

    let (status, error) = match &outcome {
        Ok(response) => (response.status(), response.response().error()),
        Err(error) => (error.as_response_error().status_code(), Some(error)),
    };
    let (route, took) = (template.unwrap_or_else(|| "none".to_owned()), started.elapsed());
    // Probes come every few seconds, and would drown the rest.
    if !(route.starts_with("/health/") && status.is_success()) {
        tracing::info!(
            parent: &span,
            method,
            route,
            game = game.map(tracing::field::display),
            status = status.as_u16(),
            code = error.and_then(|error| error.as_error::<Problem>()).map(|problem| <&str>::from(problem.code())),
            micros = u64::try_from(took.as_micros()).unwrap_or(u64::MAX),
        );
    }
    metrics.note_request(&RequestLabels { method, route, status: status.as_u16() }, took);

    match outcome {
        Ok(mut response) => {
            stamp(response.headers_mut(), id);
            Ok(response)
        }
        Err(mut error) => {
            error.add_response_mapper(move |mut response| {
                stamp(response.headers_mut(), id.clone());
                response
            });
            Err(error)
        }
    }
}

/// The caller's id if it is fit for a log, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |id: &[u8]| {
        (1..=MAX_REQUEST_ID_BYTES).contains(&id.len()) && id.iter().all(u8::is_ascii_graphic)
    };
    let given = headers.get(REQUEST_ID).filter(|id| is_plain(id.as_bytes())).cloned();
    given.unwrap_or_else(|| {
        let made = uuid::Builder::from_random_bytes(rand::random()).into_uuid().to_string();
        HeaderValue::try_from(made).unwrap_or(HeaderValue::from_static("none"))
    })
}

fn stamp(headers: &mut HeaderMap, id: HeaderValue) {
    // By default no cache may keep an answer, since nearly all depend on who asks.
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("private, no-store"));
    }
    headers.insert(REQUEST_ID, id);
    headers.insert(SERVER_TIME, chrono::Utc::now().timestamp_millis().into());
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
}

/// Rewrites the plain-text errors of CORS and of the router.
fn as_problem(response: ServiceResponse) -> ServiceResponse {
    let status = response.status();
    let is_problem = || {
        response
            .headers()
            .get(header::CONTENT_TYPE)
            .is_some_and(|kind| kind == problem::CONTENT_TYPE)
    };
    if status.as_u16() < 400 || is_problem() {
        return response;
    }
    let cors =
        response.response().error().and_then(|error| error.as_error::<actix_cors::CorsError>());
    let problem = match (cors, status) {
        (Some(cause), _) => {
            Problem::new(Code::Forbidden, format!("CORS: {cause}; see --cors-origin"))
        }
        (None, StatusCode::NOT_FOUND) => Problem::new(Code::NotFound, Code::NotFound.meaning()),
        (None, _) => Problem::new(Code::InternalError, Code::InternalError.meaning()),
    };
    response.into_response(problem.error_response())
}
