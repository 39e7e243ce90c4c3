//! Which kinds of caller each route lets in. What they may do to one game is in [`super::access`].

use super::{Caller, Error, Result};
use crate::store::auth::tokens::Grant;

/// Who, besides the API key, may use a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessPolicy {
    /// Everyone. Credentials are not even read.
    Open,
    /// Any token, in the `token` parameter too, or none: the game decides who may read it.
    Readers,
    /// As `Readers`, but only with a token.
    KnownReaders,
    /// The token of a player or of a seat.
    Seats,
    /// As `Seats`, for moves, whose commit checks the token.
    Movers,
    /// The token of a player.
    Players,
    /// Nobody.
    KeyOnly,
}

impl AccessPolicy {
    /// The door of a route. One that is not listed is for the key alone.
    pub fn of(method: &str, template: &str) -> Self {
        match (method, template) {
            ("GET", "/" | "/docs" | "/docs/{file:.*}" | "/openapi.json")
            | ("GET", "/view/{game_id}" | "/view/assets/{folder}/{file}")
            | ("GET", "/health/live" | "/health/ready") => Self::Open,
            (
                "GET",
                "/v1/games/{id}"
                | "/v1/games/{id}/moves"
                | "/v1/games/{id}/legal-moves"
                | "/v1/games/{id}/positions/{ply}"
                | "/v1/games/{id}/events"
                | "/v1/games/{id}/replay"
                | "/v1/games/{id}/board.svg"
                | "/v1/games/{id}/replay.svg",
            ) => Self::Readers,
            ("GET", "/v1/games/{id}/analysis" | "/v1/games/{id}/review") => Self::KnownReaders,
            ("POST", "/v1/games/{id}/moves") => Self::Movers,
            ("PATCH", "/v1/games/{id}")
            | (
                "POST",
                "/v1/games/{id}/join"
                | "/v1/games/{id}/resign"
                | "/v1/games/{id}/draw"
                | "/v1/games/{id}/abort"
                | "/v1/games/{id}/rematch",
            ) => Self::Seats,
            ("GET" | "POST", "/v1/games")
            | ("POST" | "DELETE", "/v1/matchmaking")
            | (
                "GET",
                "/v1/stats" | "/v1/stats/daily" | "/v1/stats/boards" | "/v1/stats/openings"
                | "/v1/leaderboard",
            )
            | (
                "GET",
                "/v1/players/{id}/stats"
                | "/v1/players/{id}/versus/{other}"
                | "/v1/players/{id}/ratings",
            ) => Self::Players,
            _ => Self::KeyOnly,
        }
    }

    pub const fn takes_token_parameter(self) -> bool {
        matches!(self, Self::Readers | Self::KnownReaders)
    }

    pub fn admit(self, caller: &Caller) -> Result<()> {
        let needed = match (self, caller) {
            (Self::Open | Self::Readers, _)
            | (_, Caller::Key)
            | (Self::KnownReaders, Caller::Token(_))
            | (Self::Seats | Self::Movers | Self::Players, Caller::Token(Grant::Player { .. }))
            | (Self::Seats | Self::Movers, Caller::Token(Grant::Game { seat: Some(_), .. })) => {
                return Ok(());
            }
            (_, Caller::Anonymous) => {
                return Err(Error::Unauthorized(
                    "send an API key or a token as `Authorization: Bearer ...`",
                ));
            }
            (Self::Seats | Self::Movers, _) => "a spectator's token may only read its game",
            (Self::Players, _) => "this needs the API key or a player's token",
            (Self::KeyOnly, _) => "this needs the API key",
        };
        Err(Error::Forbidden(needed))
    }
}
