//! Who is calling, and what rights they have.

use crate::game::{Game, PlayerId, StaffName};
use crate::rules::Seat;
use crate::service::{Error, Result};
use crate::store::Priority;
use crate::store::auth::tokens::{Grant, Permission, TokenHash};
use crate::store::players::PlayerKey;
use std::net::{IpAddr, Ipv4Addr};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

pub(super) const ONLY_ITSELF: &str = "player_id: a token acts only as its own player";

#[derive(Clone)]
pub struct Caller {
    pub role: Role,
    /// Where the request came from.
    pub address: IpAddr,
    pub(super) token: Option<Token>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// dotbox itself, when it plays a bot's turn or pairs a round.
    Service,
    /// The integrator's server.
    Key,
    /// A dashboard or an analyst.
    ReadKey,
    Token(Grant),
    Anonymous,
}

/// What a caller may do beyond playing their own games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Right {
    /// Read any game or player, with the app's metadata, and with no limit on how many at once.
    SeeEverything,
    /// Act as any seat or player.
    ActForAnyone,
    /// Choose a game's names, starter and metadata, and make it rated or strict.
    SetTerms,
    /// Ask the engine about a game in play.
    TakeAdvice,
    /// Abort any game.
    Moderate,
    /// Enter and remove anyone in a tournament.
    Organise,
    /// Change games whatever blocks, fair play and the limit of open games say.
    SkipPlayerRules,
}

#[derive(Clone)]
pub(super) struct Token {
    pub hash: TokenHash,
    pub expires: Instant,
    /// Cancelled once this instance hears that the token has been revoked.
    pub revoked: CancellationToken,
}

impl Caller {
    pub const SERVICE: &Self = &Self::new(Role::Service, IpAddr::V4(Ipv4Addr::LOCALHOST));

    /// A caller who has no token.
    pub const fn new(role: Role, address: IpAddr) -> Self {
        Self { role, address, token: None }
    }

    pub fn has(&self, right: Right) -> bool {
        match &self.role {
            Role::Service | Role::Key => true,
            Role::ReadKey => right == Right::SeeEverything,
            Role::Token(Grant::Staff { allow, .. }) => match right {
                Right::SeeEverything | Right::SkipPlayerRules => true,
                Right::Moderate => allow.has(Permission::Moderate),
                Right::Organise => allow.has(Permission::Organise),
                Right::ActForAnyone | Right::SetTerms | Right::TakeAdvice => false,
            },
            Role::Token(_) | Role::Anonymous => false,
        }
    }

    /// Refuses with `rule` if the caller has `attempted` something that needs a right that they lack.
    pub fn needs(&self, right: Right, attempted: bool, rule: &'static str) -> Result<()> {
        if attempted && !self.has(right) { Err(Error::Forbidden(rule)) } else { Ok(()) }
    }

    /// Refuses a player's token whose `allow` leaves this out.
    pub fn may(&self, permission: Permission) -> Result<()> {
        match self.grant() {
            Some(Grant::Player { allow, .. }) if !allow.has(permission) => {
                Err(Error::Forbidden(match permission {
                    Permission::CreateGames => "this token's `allow` does not list create_games",
                    Permission::Matchmaking => "this token's `allow` does not list matchmaking",
                    _ => "this token's `allow` does not list tournaments",
                }))
            }
            _ => Ok(()),
        }
    }

    pub const fn grant(&self) -> Option<&Grant> {
        if let Role::Token(grant) = &self.role { Some(grant) } else { None }
    }

    pub const fn staff(&self) -> Option<&StaffName> {
        if let Some(Grant::Staff { name, .. }) = self.grant() { Some(name) } else { None }
    }

    /// The player whose token this is, if it is a player's.
    pub const fn player_key(&self) -> Option<PlayerKey> {
        if let Some(Grant::Player { key, .. }) = self.grant() { Some(*key) } else { None }
    }

    /// The player that a request is about: a token's own, or the one that a key names, if any.
    pub fn acting_player(&self, named: Option<PlayerId>) -> Result<Option<PlayerId>> {
        match self.grant() {
            _ if self.has(Right::SeeEverything) => Ok(named),
            Some(Grant::Player { id, .. }) if named.is_none_or(|named| named == *id) => {
                Ok(Some(id.clone()))
            }
            _ => Err(Error::Forbidden(ONLY_ITSELF)),
        }
    }

    /// The seat that a token holds or is invited to.
    pub fn own_seat(&self, game: &Game) -> Option<Seat> {
        match self.grant()? {
            Grant::Player { id, .. } => game.seat_of(id),
            Grant::Staff { .. } => None,
            // A seat's token also holds that seat in rematches, or a guest could agree to a game that they cannot play.
            Grant::Game { id, series, seat } => {
                seat.filter(|_| *series == game.series && *id <= game.id)
            }
        }
    }

    pub fn token_hash(&self) -> Option<TokenHash> {
        self.token.as_ref().map(|token| token.hash)
    }

    /// Returns when the caller's token expires or is known to be revoked. With no token it never does.
    pub async fn token_ends(&self) {
        match &self.token {
            Some(token) => _ = timeout_at(token.expires, token.revoked.cancelled()).await,
            None => std::future::pending().await,
        }
    }

    /// The service's own work waits for a place in a queue, where a request would be refused.
    pub fn priority(&self) -> Priority {
        if self.role == Role::Service { Priority::Background } else { Priority::Request }
    }
}
