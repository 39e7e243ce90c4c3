//! Whether a token may take a seat: by a new game, a join, a rematch or a search.

use crate::service::auth::{Caller, INVALID_CREDENTIAL};
use crate::service::{Error, Result};
use crate::store::auth::tokens::{self, TokenHash};
use crate::store::{self, Transaction};
use std::collections::HashMap;

pub struct SeatCheck {
    /// Each token that is still good, with its player's games in play.
    open_games: HashMap<TokenHash, i64>,
    max_open_games: u32,
}

impl SeatCheck {
    /// The callers' players must be locked already, so that the answers hold until the commit.
    pub async fn read<'a>(
        transaction: &mut Transaction<'_>,
        callers: impl IntoIterator<Item = &'a Caller>,
        max_open_games: u32,
    ) -> store::Result<Self> {
        let hashes: Vec<_> = callers.into_iter().filter_map(Caller::token_hash).collect();
        let open_games = match hashes.is_empty() {
            true => HashMap::new(),
            false => tokens::hold(transaction, &hashes).await?,
        };
        Ok(Self { open_games, max_open_games })
    }

    /// Refuses a token that is no longer good. Returns its player's games in play.
    pub fn check_token(&self, caller: &Caller) -> Result<Option<i64>> {
        let games = |hash| self.open_games.get(&hash).copied().ok_or(INVALID_CREDENTIAL);
        caller.token_hash().map(games).transpose()
    }

    /// Refuses a caller who may not have the seats that are stored for them, and `more`.
    pub fn admit(&self, caller: &Caller, more: i64) -> Result<()> {
        match self.check_token(caller)? {
            Some(games) if games + more > self.max_open_games.into() => {
                Err(Error::TooManyGames(self.max_open_games))
            }
            _ => Ok(()),
        }
    }
}
