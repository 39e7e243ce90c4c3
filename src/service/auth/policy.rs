//! Which kinds of caller a route lets in.

use super::Role;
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
    /// As `Readers`, but only with a token.
    KnownReaders,
    /// The token of a player or of a seat.
    Seats,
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
        matches!(self, Self::Readers | Self::KnownReaders | Self::PlayerStreams)
    }

    /// Whether all that the route does begins with reading or changing one game, which checks the token.
    /// The gate then need not look up a token that it remembers.
    pub(super) const fn is_about_one_game(self) -> bool {
        matches!(self, Self::Readers | Self::KnownReaders | Self::Seats)
    }

    pub fn admit(self, role: &Role, is_read: bool) -> Result<()> {
        const ONLY_PLAYERS: &str = "this needs a player's token";
        let needed = match (self, role) {
            (Self::OnlyPlayers, Role::Key | Role::ReadKey) => ONLY_PLAYERS,
            (Self::Open | Self::Readers, _)
            | (_, Role::Service | Role::Key)
            | (Self::KnownReaders, Role::Token(_))
            | (
                Self::Seats | Self::Players | Self::PlayerStreams | Self::OnlyPlayers,
                Role::Token(Grant::Player { .. }),
            )
            | (Self::Seats, Role::Token(Grant::Game { seat: Some(_), .. })) => {
                return Ok(());
            }
            (_, Role::ReadKey) if is_read && self != Self::KeyOnly => return Ok(()),
            (_, Role::ReadKey) => "this needs the API key, and not a read key",
            (_, Role::Anonymous) => {
                return Err(Error::Unauthorized(
                    "send an API key or a token as `Authorization: Bearer ...`",
                ));
            }
            (Self::Seats, _) => "a spectator's token may only read its game",
            (Self::Players | Self::PlayerStreams, _) => {
                "this needs the API key or a player's token"
            }
            (Self::OnlyPlayers, _) => ONLY_PLAYERS,
            (Self::Keys | Self::KeyOnly, _) => "this needs the API key",
        };
        Err(Error::Forbidden(needed))
    }
}
