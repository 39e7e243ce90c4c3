//! Which kinds of caller a route lets in.

use super::Role;
use crate::service::{Error, Result};
use crate::store::auth::tokens::{Grant, Permission};
use serde::{Deserialize, Serialize};

/// Who, besides the API key, may use a route. A read key and staff may also use any `GET`, unless its policy is
/// `OnlyPlayers`, `Operators` (which lets a read key in) or `KeyOnly`.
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
    SeatsAndModerators,
    /// The token of a player.
    Players,
    /// As `Players`, on a route that does nothing but take a seat.
    PlayersTakingSeats,
    PlayersAndOrganisers,
    /// As `Players`, with the token in the `token` parameter too.
    PlayerStreams,
    /// The token of a player, and no key and no staff.
    OnlyPlayers,
    /// Staff who may `moderate`.
    Moderators,
    /// Staff who may `organise`.
    Organisers,
    /// A read key, and staff.
    Keys,
    /// A read key, and no staff.
    Operators,
    /// Nobody but the API key. A route that declares no policy has this one.
    #[default]
    KeyOnly,
}

impl AccessPolicy {
    pub const fn takes_token_parameter(self) -> bool {
        matches!(self, Self::Readers | Self::KnownReaders | Self::PlayerStreams)
    }

    /// Whether all that the route does begins with reading or writing one game, which checks the token.
    /// The gate then need not look up a token that it remembers.
    pub(super) const fn checks_token_itself(self) -> bool {
        matches!(
            self,
            Self::Readers
                | Self::KnownReaders
                | Self::Seats
                | Self::SeatsAndModerators
                | Self::PlayersTakingSeats
        )
    }

    /// The permission that staff need for a route that writes.
    pub const fn staff_permission(self) -> Option<Permission> {
        match self {
            Self::Moderators | Self::SeatsAndModerators => Some(Permission::Moderate),
            Self::Organisers | Self::PlayersAndOrganisers => Some(Permission::Organise),
            _ => None,
        }
    }

    pub fn lets_staff_read(self) -> bool {
        !matches!(self, Self::OnlyPlayers | Self::Operators | Self::KeyOnly)
    }

    pub fn admit(self, role: &Role, is_read: bool) -> Result<()> {
        let takes_seats = matches!(self, Self::Seats | Self::SeatsAndModerators);
        let takes_players = matches!(
            self,
            Self::Players
                | Self::PlayersTakingSeats
                | Self::PlayersAndOrganisers
                | Self::PlayerStreams
                | Self::OnlyPlayers
        );
        let is_admitted = match role {
            _ if matches!(self, Self::Open | Self::Readers) => true,
            Role::Anonymous => {
                return Err(Error::Unauthorized(
                    "send an API key or a token as `Authorization: Bearer ...`",
                ));
            }
            Role::Service | Role::Key => self != Self::OnlyPlayers,
            Role::ReadKey => is_read && (self.lets_staff_read() || self == Self::Operators),
            Role::Token(Grant::Staff { .. }) if is_read => self.lets_staff_read(),
            Role::Token(Grant::Staff { allow, .. }) => {
                self.staff_permission().is_some_and(|it| allow.has(it))
            }
            Role::Token(_) if self == Self::KnownReaders => true,
            Role::Token(Grant::Player { .. }) => takes_seats || takes_players,
            Role::Token(Grant::Game { seat, .. }) => takes_seats && seat.is_some(),
        };
        let needed = match (role, self.staff_permission()) {
            _ if is_admitted => return Ok(()),
            _ if self == Self::OnlyPlayers => "this needs a player's token",
            (Role::ReadKey, _) => "this needs the API key, and not a read key",
            (Role::Token(Grant::Staff { .. }), Some(Permission::Moderate)) => {
                "this token's `allow` does not list moderate"
            }
            (Role::Token(Grant::Staff { .. }), Some(_)) => {
                "this token's `allow` does not list organise"
            }
            (Role::Token(Grant::Staff { .. }), None) => "staff may not do this",
            _ if takes_seats => "a spectator's token may only read its game",
            _ if takes_players => "this needs the API key or a player's token",
            _ => "this needs the API key",
        };
        Err(Error::Forbidden(needed))
    }
}
