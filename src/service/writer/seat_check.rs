//! Whether a token may take a seat: by a new game, a join, a rematch or a search.

use crate::service::auth::{Caller, INVALID_CREDENTIAL};
use crate::service::{Error, Result};
use crate::store::auth::tokens::{self, Bearer, Bearers};
use crate::store::{self, Transaction};

pub struct SeatCheck {
    bearers: Bearers,
    max_open_games: u32,
}

impl SeatCheck {
    /// The players must have been locked before `bearers` were read, so that the answers hold until the commit.
    pub const fn new(bearers: Bearers, max_open_games: u32) -> Self {
        Self { bearers, max_open_games }
    }

    pub async fn read<'a>(
        transaction: &mut Transaction<'_>,
        callers: impl IntoIterator<Item = &'a Caller>,
        max_open_games: u32,
    ) -> store::Result<Self> {
        let hashes: Vec<_> = callers.into_iter().filter_map(Caller::token_hash).collect();
        let bearers = match hashes.is_empty() {
            true => Bearers::new(),
            false => tokens::hold(transaction, &hashes).await?,
        };
        Ok(Self { bearers, max_open_games })
    }

    /// Refuses a token that is no longer good.
    pub fn check_token(&self, caller: &Caller) -> Result<Option<Bearer>> {
        let bearer = |hash| self.bearers.get(&hash).copied().ok_or(INVALID_CREDENTIAL);
        caller.token_hash().map(bearer).transpose()
    }

    /// Refuses a token that is revoked, whose player is suspended, or whose games in play plus `more` exceed the limit.
    pub fn admit(&self, caller: &Caller, more: i64) -> Result<()> {
        match self.check_token(caller)? {
            Some(bearer) if bearer.is_suspended => Err(Error::Suspended),
            Some(bearer) if bearer.games + more > self.max_open_games.into() => {
                Err(Error::TooManyGames(self.max_open_games))
            }
            _ => Ok(()),
        }
    }
}
