//! Errors as RFC 9457 problem details.

use super::code::Code;
use crate::game::{GameId, Refusal};
use crate::rules::{EdgeError, Seat};
use crate::{service, store};
use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

pub const CONTENT_TYPE: &str = "application/problem+json";

pub type Result<T = HttpResponse> = std::result::Result<T, Problem>;

/// An error, as RFC 9457 describes it. Programs should act on `code`.
#[derive(Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    /// Always `about:blank`.
    r#type: &'static str,
    /// The name of the HTTP status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// What went wrong. A code never changes its meaning, but new ones may appear.
    #[schema(value_type = String)]
    code: Code,
    /// The cause in words, beginning with the field if one is at fault.
    detail: String,
    /// The game's `ply`, if its state is the cause.
    #[schema(required)]
    ply: Option<u16>,
    /// The game's `turn`, if its state is the cause.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    turn: Option<Seat>,
    /// With `already_matched`, the game that the search became.
    #[schema(value_type = Option<Uuid>, required)]
    game_id: Option<GameId>,
    #[serde(skip)]
    retry_after_seconds: u64,
}

impl Problem {
    pub fn new(code: Code, detail: impl ToString) -> Self {
        let status = code.status();
        Self {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code,
            detail: detail.to_string(),
            ply: None,
            turn: None,
            game_id: None,
            retry_after_seconds: 1,
        }
    }

    pub fn invalid(detail: impl ToString) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub const fn code(&self) -> Code {
        self.code
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        self.code.status()
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        match self.code {
            Code::Unauthorized => response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            Code::Unavailable | Code::RateLimited => {
                response.insert_header((header::RETRY_AFTER, self.retry_after_seconds))
            }
            _ => &mut response,
        };
        response.content_type(CONTENT_TYPE).json(self)
    }
}

/// Work on another thread has panicked.
impl From<actix_web::error::BlockingError> for Problem {
    fn from(_: actix_web::error::BlockingError) -> Self {
        Self::new(Code::InternalError, Code::InternalError.meaning())
    }
}

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        use service::Error as E;
        let with = |code| Self::new(code, &error);
        match error {
            E::Unauthorized(_) => with(Code::Unauthorized),
            E::Forbidden(_) => with(Code::Forbidden),
            E::GameNotFound => with(Code::GameNotFound),
            E::PlayerNotFound => with(Code::PlayerNotFound),
            E::NotFound(_) => with(Code::NotFound),
            E::Invalid(_) => with(Code::InvalidRequest),
            E::BadRecord(_) => with(Code::InvalidRecord),
            E::Edge(EdgeError::OutOfBounds(_)) => with(Code::EdgeOutOfBounds),
            E::Edge(EdgeError::Diagonal) => with(Code::DiagonalEdge),
            E::Edge(EdgeError::NotAdjacent) => with(Code::DotsNotAdjacent),
            E::Refused { refusal, ply, turn } => Self { ply, turn, ..with(code_of(refusal)) },
            E::AlreadyMatched(id) => Self { game_id: Some(id), ..with(Code::AlreadyMatched) },
            E::PreconditionFailed => with(Code::PreconditionFailed),
            E::KeyReused => with(Code::IdempotencyKeyReused),
            E::KeyTaken => with(Code::RequestInProgress),
            E::TooManyGames(_) => with(Code::TooManyGames),
            E::Suspended => with(Code::Suspended),
            E::Blocked => with(Code::Blocked),
            E::TooManyBlocks(_) => with(Code::TooManyBlocks),
            E::TooManyInvitations => with(Code::TooManyInvitations),
            E::PairLimitReached => with(Code::PairLimitReached),
            E::TournamentFull(_) => with(Code::TournamentFull),
            E::EntryClosed(_) => with(Code::EntryClosed),
            E::TournamentNotRunning => with(Code::TournamentNotRunning),
            E::TournamentStarted(_) => with(Code::TournamentStarted),
            E::RateLimited { wait, .. } => Self {
                retry_after_seconds: wait.as_secs_f64().ceil().max(1.0) as u64,
                ..with(Code::RateLimited)
            },
            E::Busy(_) => with(Code::Unavailable),
            // The database's own words are for the operator alone.
            E::Store(error @ store::Error::Unavailable(_)) => {
                tracing::warn!(%error);
                Self::new(Code::Unavailable, "the database is unavailable; repeat the request")
            }
            E::Store(error) => {
                tracing::error!(%error);
                Self::new(Code::InternalError, Code::InternalError.meaning())
            }
        }
    }
}

const fn code_of(refusal: Refusal) -> Code {
    match refusal {
        Refusal::NotActive(_) => Code::GameNotActive,
        Refusal::PlyMismatch { .. } => Code::PlyMismatch,
        Refusal::NotYourTurn(_) => Code::NotYourTurn,
        Refusal::AlreadyDrawn(_) => Code::EdgeAlreadyDrawn,
        Refusal::VersionMismatch { .. } => Code::VersionMismatch,
        Refusal::Full => Code::GameFull,
        Refusal::Reserved | Refusal::NoRematch => Code::Forbidden,
        Refusal::AlreadySeated
        | Refusal::EndsTurn(_)
        | Refusal::GuestInRatedGame
        | Refusal::NoClock
        | Refusal::TooMuchTime => Code::InvalidRequest,
        Refusal::NoDrawOffer => Code::NoDrawOffer,
        Refusal::DrawOfferTooSoon => Code::DrawOfferTooSoon,
        Refusal::AbortNotAllowed | Refusal::Strict => Code::AbortNotAllowed,
        Refusal::NotFinished => Code::GameNotFinished,
        Refusal::PlayerErased => Code::PlayerErased,
    }
}
