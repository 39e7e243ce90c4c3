//! The one table of error codes.

use actix_web::http::StatusCode;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    MalformedRequest,
    Unauthorized,
    Forbidden,
    Blocked,
    Suspended,
    GameNotFound,
    PlayerNotFound,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    GameNotActive,
    PlyMismatch,
    NotYourTurn,
    EdgeAlreadyDrawn,
    VersionMismatch,
    GameFull,
    NoDrawOffer,
    AbortNotAllowed,
    GameNotFinished,
    PlayerErased,
    AlreadyMatched,
    TooManyGames,
    TooManyBlocks,
    TooManyInvitations,
    DrawOfferTooSoon,
    PairLimitReached,
    TournamentFull,
    EntryClosed,
    TournamentNotRunning,
    TournamentStarted,
    RequestInProgress,
    PreconditionFailed,
    PayloadTooLarge,
    InvalidRequest,
    InvalidRecord,
    EdgeOutOfBounds,
    DiagonalEdge,
    DotsNotAdjacent,
    IdempotencyKeyReused,
    RateLimited,
    InternalError,
    Unavailable,
}

impl Code {
    pub fn status(self) -> StatusCode {
        StatusCode::from_u16(self.entry().0).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub const fn meaning(self) -> &'static str {
        self.entry().1
    }

    const fn entry(self) -> (u16, &'static str) {
        match self {
            Self::MalformedRequest => (400, "The body is not JSON."),
            Self::Unauthorized => {
                (401, "The credential is missing, unknown, expired or signed out.")
            }
            Self::Forbidden => (403, "This caller may not do that."),
            Self::GameNotFound => {
                (404, "There is no such game, or it is a private game of others.")
            }
            Self::PlayerNotFound => (404, "There is no such player."),
            Self::NotFound => (404, "There is nothing at this address."),
            Self::MethodNotAllowed => (405, "The route does not take this method."),
            Self::RequestTimeout => (408, "The body stopped coming. Repeat the request."),
            Self::GameNotActive => (409, "The game has not started, or has ended."),
            Self::PlyMismatch => (409, "`ply` is not the number of the next move."),
            Self::NotYourTurn => (409, "The other seat is on turn."),
            Self::EdgeAlreadyDrawn => (409, "The edge has been drawn before."),
            Self::VersionMismatch => (409, "The game has changed since `version`."),
            Self::GameFull => (409, "No seat is open any more."),
            Self::NoDrawOffer => (409, "The other seat has no draw offer standing."),
            Self::AbortNotAllowed => {
                (409, "Both seats have moved, or the game is strict, so a seat can only resign.")
            }
            Self::GameNotFinished => {
                (409, "Only a finished game has a rematch or a review, or can be voided.")
            }
            Self::PlayerErased => (409, "A player of the game has been erased."),
            Self::AlreadyMatched => (409, "The search has become the game `game_id`."),
            Self::TooManyGames => {
                (409, "The token's player has as many games in play as they may.")
            }
            Self::Blocked => {
                (403, "One of the two players has blocked the other, or the other is suspended.")
            }
            Self::Suspended => (403, "The player is suspended."),
            Self::TooManyBlocks => (409, "The player has blocked as many others as they may."),
            Self::TooManyInvitations => {
                (409, "Under fair play, the player has invited this player already, or 20 in all.")
            }
            Self::DrawOfferTooSoon => {
                (409, "Under fair play, a seat whose offer was declined must move first.")
            }
            Self::PairLimitReached => {
                (409, "Under fair play, the two have had five rated games in 24 hours.")
            }
            Self::TournamentFull => (409, "The tournament has as many players as it takes."),
            Self::EntryClosed => {
                (409, "The tournament takes no more entries, or none from a token.")
            }
            Self::TournamentNotRunning => (409, "The arena has not started, or is over."),
            Self::TournamentStarted => {
                (409, "The tournament has started, so this can no longer be changed.")
            }
            Self::RequestInProgress => {
                (409, "Another request has this `Idempotency-Key` just now.")
            }
            Self::PreconditionFailed => {
                (412, "`If-Match` does not have the current `ETag`. Only a game has one for it.")
            }
            Self::PayloadTooLarge => (413, "The body is over the size limit."),
            Self::InvalidRequest => (
                422,
                "A field or parameter is missing, unknown, of the wrong type or out of range.",
            ),
            Self::InvalidRecord => {
                (422, "The record cannot be read, or contradicts the rules or itself.")
            }
            Self::EdgeOutOfBounds => (422, "The edge is not on the board."),
            Self::DiagonalEdge => (422, "The dots share neither a row nor a column."),
            Self::DotsNotAdjacent => (422, "The dots are the same, or have another between them."),
            Self::IdempotencyKeyReused => {
                (422, "The `Idempotency-Key` came with another request before.")
            }
            Self::RateLimited => {
                (429, "This caller asks too much. Repeat the request after `Retry-After` seconds.")
            }
            Self::InternalError => {
                (500, "A fault in the service. Its log has the cause, under the request's id.")
            }
            Self::Unavailable => {
                (503, "The outcome is unknown. Repeat the request after `Retry-After` seconds.")
            }
        }
    }
}
