use crate::game::{GameId, PlayerId, TournamentId};
use crate::http::problem::{Problem, Result};
use crate::http::trace::Template;
use crate::service;
use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use percent_encoding::percent_decode_str;
use std::future::{Ready, ready};
use utoipa::IntoParams;
use uuid::Uuid;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GamePath {
    /// The game's id.
    #[param(value_type = Uuid)]
    pub id: GameId,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PlayerPath {
    /// Your own id of the player, percent-encoded.
    #[param(value_type = String, min_length = 1, max_length = 128, example = "42")]
    pub id: PlayerId,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct WebhookPath {
    /// The webhook's id.
    pub id: Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TournamentPath {
    /// The tournament's id.
    #[param(value_type = Uuid)]
    pub id: TournamentId,
}

impl FromRequest for TournamentPath {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(
            uuid_segment(request, "id", service::Error::NO_TOURNAMENT)
                .map(|id| Self { id: TournamentId(id) }),
        )
    }
}

impl FromRequest for GamePath {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(
            uuid_segment(request, "id", service::Error::GameNotFound)
                .map(|id| Self { id: GameId(id) }),
        )
    }
}

impl FromRequest for WebhookPath {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(
            uuid_segment(request, "id", service::Error::NotFound("webhook")).map(|id| Self { id }),
        )
    }
}

impl FromRequest for PlayerPath {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(path_segment(request, "id").map(|id| Self { id }))
    }
}

/// The segment `{name}` of the path, decoded exactly once. The router's own copy is already half
/// decoded, and has invalid UTF-8 replaced, which would make different ids the same.
pub fn path_segment<T: TryFrom<String, Error: std::fmt::Display>>(
    request: &HttpRequest,
    name: &str,
) -> Result<T> {
    let template = request.extensions().get::<Option<Template>>().cloned().flatten();
    let place = template.and_then(|Template(template)| {
        template.split('/').position(|it| it == format!("{{{name}}}"))
    });
    let raw = place.and_then(|place| request.path().split('/').nth(place)).unwrap_or_default();
    let text = percent_decode_str(raw)
        .decode_utf8()
        .map_err(|_| Problem::invalid(format!("{name}: must be UTF-8")))?;
    T::try_from(text.into_owned()).map_err(|cause| Problem::invalid(format!("{name}: {cause}")))
}

/// The segment `{name}` of the path. A malformed id is as `missing` as an unknown one.
pub fn uuid_segment(request: &HttpRequest, name: &str, missing: service::Error) -> Result<Uuid> {
    request.match_info().get(name).and_then(|id| id.parse().ok()).ok_or_else(|| missing.into())
}
