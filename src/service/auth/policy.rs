//! Which kinds of caller a route lets in. [`Caller`] has what they may do to one game.

use super::Caller;
use crate::service::{Error, Result};
use crate::store::auth::tokens::Grant;
use serde::{Deserialize, Serialize};

/// Who, besides the API key, may use a route. A read key may use every `GET` but the `KeyOnly` ones.
/// `OnlyPlayers` is the one policy that refuses both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum AccessPolicy {
    /// Everyone. Credentials are not even read.
    Open,
    /// Any token, in the `token` parameter too, or none: the game decides who may read it.
    Readers,
    /// As `Readers`, for long polls, which check a player's token only before they answer.
    Pollers,
    /// As `Readers`, but only with a token.
    KnownReaders,
    /// The token of a player or of a seat.
    Seats,
    /// As `Seats`, for moves, whose commit checks the token.
    Movers,
    /// The token of a player.
    Players,
    /// As `Players`, with the token in the `token` parameter too.
    PlayerStreams,
    /// The token of a player, and no key at all.
    OnlyPlayers,
    /// A read key.
    Keys,
    /// Nobody. A route that declares no policy has this one.
    #[default]
    KeyOnly,
}

impl AccessPolicy {
    pub const fn takes_token_parameter(self) -> bool {
        matches!(self, Self::Readers | Self::Pollers | Self::KnownReaders | Self::PlayerStreams)
    }

    /// Whether the route's handler checks such a token itself, so that it may come from the cache.
    pub(super) const fn checks_later(self, grant: &Grant) -> bool {
        matches!(
            (self, grant),
            (Self::Movers | Self::Pollers, Grant::Player { .. })
                | (Self::Movers, Grant::Game { seat: Some(_), .. })
        )
    }

    pub fn admit(self, caller: &Caller, is_read: bool) -> Result<()> {
        const ONLY_PLAYERS: &str = "this needs a player's token";
        let needed = match (self, caller) {
            (Self::OnlyPlayers, Caller::Key | Caller::ReadKey) => ONLY_PLAYERS,
            (Self::Open | Self::Readers | Self::Pollers, _)
            | (_, Caller::Key)
            | (Self::KnownReaders, Caller::Token(_))
            | (
                Self::Seats
                | Self::Movers
                | Self::Players
                | Self::PlayerStreams
                | Self::OnlyPlayers,
                Caller::Token(Grant::Player { .. }),
            )
            | (Self::Seats | Self::Movers, Caller::Token(Grant::Game { seat: Some(_), .. })) => {
                return Ok(());
            }
            (_, Caller::ReadKey) if is_read && self != Self::KeyOnly => return Ok(()),
            (_, Caller::ReadKey) => "this needs the API key, and not a read key",
            (_, Caller::Anonymous) => {
                return Err(Error::Unauthorized(
                    "send an API key or a token as `Authorization: Bearer ...`",
                ));
            }
            (Self::Seats | Self::Movers, _) => "a spectator's token may only read its game",
            (Self::Players | Self::PlayerStreams, _) => {
                "this needs the API key or a player's token"
            }
            (Self::OnlyPlayers, _) => ONLY_PLAYERS,
            (Self::Keys | Self::KeyOnly, _) => "this needs the API key",
        };
        Err(Error::Forbidden(needed))
    }
}
