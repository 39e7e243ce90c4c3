//! Who is calling, what they may do, and how much they may ask for.

mod caller;
mod concurrency;
mod credential;
pub mod idempotency;
mod limits;
mod policy;

pub use caller::{Caller, VisibleGame};
pub use concurrency::{ConcurrencyLimit, Holder, Permit};
pub use credential::{ApiKey, Credential, new_token, sha256};
pub use idempotency::IdempotencyKey;
pub use limits::Limits;
pub use policy::AccessPolicy;

use super::batching::start_batcher;
use super::supervisor::clean_up;
use super::{Error, Result};
use crate::store::auth::tokens::{self, Grant, TokenHash};
use crate::store::{self, BatchJob, Batcher, Connection, Priority, Store};
use crate::telemetry::Metrics;
use credential::{TOKEN_PREFIX, Token};
use limits::{RateLimit, Sender};
use quick_cache::sync::Cache;
use std::net::IpAddr;
use std::time::Duration;
use tokio::time::Instant;

const MAX_CACHED_TOKENS: usize = 20_000;
pub const INVALID_CREDENTIAL: Error =
    Error::Unauthorized("the credential is unknown, expired or signed out");

pub struct Auth {
    store: Store,
    api_keys: Vec<ApiKey>,
    rate_limit: RateLimit,
    lookups: Batcher<LookUpTokens>,
    /// Tokens that have moved lately, so that a move needs no lookup before its commit.
    mover_tokens: Cache<TokenHash, Grant>,
}

impl Auth {
    pub(super) fn start(
        store: &Store,
        api_keys: Vec<ApiKey>,
        limits: Limits,
        metrics: &Metrics,
    ) -> Self {
        Self {
            store: store.clone(),
            api_keys,
            rate_limit: RateLimit::new(limits.requests_a_second),
            lookups: start_batcher("tokens", LookUpTokens, store, metrics),
            mover_tokens: Cache::new(MAX_CACHED_TOKENS),
        }
    }

    /// Deletes what has expired.
    pub(super) async fn run(&self) {
        let tokens = clean_up("deleting expired tokens", async |limit| {
            self.rate_limit.forget_idle_senders();
            Ok(tokens::delete_expired(&mut *self.store.acquire().await?, limit).await?)
        });
        let keys = clean_up("deleting expired idempotency keys", async |limit| {
            let mut connection = self.store.acquire().await?;
            Ok(store::auth::idempotency::delete_expired(&mut connection, limit).await?)
        });
        tokio::join!(tokens, keys);
    }

    pub fn is_keyless(&self) -> bool {
        self.api_keys.is_empty()
    }

    /// Who sent `bearer`, which may be a key or a token, from the address `from`.
    pub async fn authenticate(&self, bearer: Option<&str>, from: IpAddr) -> Result<Credential> {
        match bearer {
            None if self.is_keyless() => Ok(Caller::Key.into()),
            None => {
                self.rate_limit.count(&Sender::Address(from)).map(|()| Caller::Anonymous.into())
            }
            Some(secret) if ApiKey::new(secret).is_among(&self.api_keys) => Ok(Caller::Key.into()),
            Some(secret) => self.authenticate_token(secret, from).await,
        }
    }

    pub async fn authenticate_token(&self, token: &str, from: IpAddr) -> Result<Credential> {
        let hash = sha256(token);
        let found = match token.starts_with(TOKEN_PREFIX) {
            true => self.look_up(hash, Priority::Request).await?,
            false => None,
        };
        let sender = if found.is_some() { Sender::Token(hash) } else { Sender::Address(from) };
        self.rate_limit.count(&sender)?;
        let (grant, life) = found.ok_or(INVALID_CREDENTIAL)?;
        let token = Token::Checked { hash, expires: Instant::now() + life };
        Ok(Credential { caller: Caller::Token(grant), token: Some(token) })
    }

    /// As [`Self::authenticate`], but a token that has moved before comes from the cache. The
    /// caller must have it checked before it reads or changes anything.
    pub async fn authenticate_mover(&self, bearer: &str, from: IpAddr) -> Result<Credential> {
        if bearer.starts_with(TOKEN_PREFIX)
            && let hash = sha256(bearer)
            && let Some(grant) = self.mover_tokens.get(&hash)
        {
            self.rate_limit.count(&Sender::Token(hash))?;
            return Ok(Credential {
                caller: Caller::Token(grant),
                token: Some(Token::Cached(hash)),
            });
        }
        let credential = self.authenticate(Some(bearer), from).await?;
        if let (Caller::Token(grant), Some(Token::Checked { hash, .. })) =
            (&credential.caller, credential.token)
            && AccessPolicy::Movers.admit(&credential.caller).is_ok()
        {
            self.mover_tokens.insert(hash, grant.clone());
        }
        Ok(credential)
    }

    /// Fails if the credential's token has since expired or been revoked.
    pub(super) async fn check_again(
        &self,
        credential: &Credential,
        priority: Priority,
    ) -> Result<()> {
        let Some(Token::Checked { hash, .. } | Token::Cached(hash)) = credential.token else {
            return Ok(());
        };
        self.look_up(hash, priority).await?.map(drop).ok_or(INVALID_CREDENTIAL)
    }

    async fn look_up(
        &self,
        hash: TokenHash,
        priority: Priority,
    ) -> Result<Option<(Grant, Duration)>> {
        let found = self.lookups.submit(hash, priority).await?;
        if found.is_none() {
            self.mover_tokens.remove(&hash);
        }
        Ok(found)
    }
}

/// Finds what each token grants, and for how much longer.
struct LookUpTokens;

impl BatchJob for LookUpTokens {
    type Input = TokenHash;
    type Output = Option<(Grant, Duration)>;

    async fn run(
        &self,
        connection: &mut Connection,
        hashes: &[TokenHash],
    ) -> store::Result<Vec<Self::Output>> {
        let grants = tokens::look_up(connection, hashes).await?;
        Ok(hashes.iter().map(|hash| grants.get(hash).cloned()).collect())
    }
}
