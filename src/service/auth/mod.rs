//! Who is calling, what they may do, and how much they may ask for.

mod acting;
mod audit;
mod caller;
mod concurrency;
pub mod idempotency;
mod keys;
mod limits;
mod policy;
mod tokens;
mod visibility;

pub use caller::{Caller, Right, Role};
pub use concurrency::{ConcurrencyLimit, Holder, Permit};
pub use idempotency::IdempotencyKey;
pub use keys::{ApiKey, Keys, sha256};
pub use limits::Limits;
pub use policy::AccessPolicy;
pub use tokens::{INVALID_CREDENTIAL, Tokens, new_token};
pub use visibility::VisibleGame;

use super::turns::{Turn, Turns};
use super::{Error, Result};
use crate::store::auth::tokens::TokenHash;
use crate::store::{Priority, Store};
use crate::telemetry::Metrics;
use limits::{RateLimit, Sender};
use std::net::IpAddr;
use std::sync::Arc;
use tokens::TOKEN_PREFIX;

/// One caller's concurrent requests are limited to a fifth of the pool's connections.
const CALLERS_TO_FILL_POOL: usize = 5;

/// Requests with the same requester share one queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Requester {
    Holder(Holder),
    Staff(TokenHash),
}

pub struct Auth {
    store: Store,
    keys: Keys,
    pub(super) rate_limit: RateLimit,
    pub(super) tokens: Arc<Tokens>,
    turns: Turns<Requester>,
}

impl Auth {
    pub(super) fn start(store: &Store, keys: Keys, limits: Limits, metrics: &Metrics) -> Self {
        Self {
            store: store.clone(),
            keys,
            rate_limit: RateLimit::new(limits.requests_a_second),
            tokens: Arc::new(Tokens::start(store, metrics)),
            turns: Turns::new((store.pool_size() as usize).div_ceil(CALLERS_TO_FILL_POOL)),
        }
    }

    /// Refuses a caller whom the route's `policy` does not let in.
    pub fn admit(&self, policy: AccessPolicy, caller: &Caller, is_read: bool) -> Result<()> {
        policy.admit(&caller.role, is_read).map_err(|refusal| match refusal {
            Error::Unauthorized(_) if self.keys.is_from_folder => Error::Unauthorized(
                "send an API key or a token as `Authorization: Bearer ...`; `dotbox key` prints the key, given the service's --data-dir if it has one",
            ),
            other => other,
        })
    }

    /// Who sent `bearer`, which may be a key or a token, from the address `from`.
    pub async fn authenticate(
        &self,
        policy: AccessPolicy,
        bearer: Option<&str>,
        from: IpAddr,
    ) -> Result<Caller> {
        let role = match bearer.map(|secret| (secret, ApiKey::new(secret))) {
            None => self.rate_limit.count(&Sender::Address(from)).map(|()| Role::Anonymous)?,
            Some((_, key)) if key.is_among(&self.keys.api) => Role::Key,
            Some((_, key)) if key.is_among(&self.keys.read) => Role::ReadKey,
            Some((token, _)) => return self.authenticate_token(policy, token, from).await,
        };
        Ok(Caller::new(role, from))
    }

    pub async fn authenticate_token(
        &self,
        policy: AccessPolicy,
        token: &str,
        from: IpAddr,
    ) -> Result<Caller> {
        let hash = sha256(token);
        let count = |is_good| {
            self.rate_limit.count(&if is_good {
                Sender::Token(hash)
            } else {
                Sender::Address(from)
            })
        };
        if !token.starts_with(TOKEN_PREFIX) {
            return count(false).and(Err(INVALID_CREDENTIAL));
        }
        // A token that has been seen is counted before its lookup, so a loop on it costs no query.
        let remembered = self.tokens.last_lookup(&hash);
        let was_good = remembered.as_ref().map(Option::is_some);
        was_good.map(count).transpose()?;
        let found = match remembered.flatten() {
            Some(good) if policy.checks_token_itself() => Some(good),
            _ => self.tokens.lookups.submit(hash, Priority::Request).await?,
        };
        if was_good != Some(found.is_some()) {
            count(found.is_some())?;
        }
        Ok(found.ok_or(INVALID_CREDENTIAL)?.caller(from))
    }

    /// Checks the token after a request has been refused. A route that takes a seat otherwise checks it only in its
    /// commit, so an earlier refusal could tell a revoked token something.
    pub async fn confirm_refusal(&self, policy: AccessPolicy, caller: &Caller) -> Result<()> {
        match policy {
            AccessPolicy::PlayersTakingSeats => {
                self.tokens.confirm(caller, None, Priority::Request).await
            }
            _ => Ok(()),
        }
    }

    /// Waits until the caller has fewer than their share of requests under way. Keys never wait.
    pub async fn turn_of(&self, caller: &Caller) -> Option<Turn> {
        let requester = match Holder::from(caller) {
            // Of those who may see everything, only staff have a token.
            Holder::Key => Requester::Staff(caller.token_hash()?),
            // Spectators and anonymous callers are queued by address, so that one of them cannot hold up the others.
            Holder::Anonymous | Holder::Spectators(_) => {
                Requester::Holder(Holder::Address(caller.address))
            }
            holder => Requester::Holder(holder),
        };
        Some(self.turns.take(&requester).await)
    }
}
