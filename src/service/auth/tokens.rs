//! Whether a token is still good. The rule has two halves:
//!
//! 1. Every write checks its caller's token in its own commit: by [`Tokens::commit`], or in a batch by
//!    `update.sql` or the writer's `SeatCheck`.
//! 2. Every game is read together with the number of revocations so far. If that has changed since the
//!    caller's token was looked up, it is looked up again before they see the game: [`Tokens::confirm`].
//!
//! So a revoked token changes nothing more and is sent no later change, whatever an instance remembers of it.

use super::caller::Token;
use super::{Caller, Role, sha256};
use crate::service::{Error, Result};
use crate::store::auth::tokens::{self, Grant, Revocations, TokenHash, ValidToken};
use crate::store::live::Notice;
use crate::store::{self, BatchJob, Batcher, Connection, Priority, Store, Transaction};
use crate::telemetry::Metrics;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use quick_cache::sync::Cache;
use std::net::IpAddr;
use std::sync::Arc;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

/// Lets people and secret scanners recognise a token, and spares a lookup for what is not one.
pub(super) const TOKEN_PREFIX: &str = "dbt_";
const MAX_REMEMBERED: usize = 20_000;
pub const INVALID_CREDENTIAL: Error =
    Error::Unauthorized("the credential is unknown, expired or signed out");

/// What a lookup found. `None` if the token was not good.
type Lookup = Option<Arc<GoodToken>>;

pub(in crate::service) struct GoodToken {
    grant: Grant,
    token: Token,
    /// The number of revocations when it was looked up.
    as_of: Revocations,
}

pub struct Tokens {
    pub(in crate::service) lookups: Batcher<LookUpTokens>,
    remembered: Arc<Cache<TokenHash, Lookup>>,
}

/// A new random token, and the hash under which to store it.
pub fn new_token() -> (String, TokenHash) {
    let secret = BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>());
    let token = format!("{TOKEN_PREFIX}{secret}");
    let hash = sha256(&token);
    (token, hash)
}

impl GoodToken {
    fn new(hash: TokenHash, found: &ValidToken, revoked: CancellationToken) -> Arc<Self> {
        let token = Token { hash, expires: Instant::now() + found.life, revoked };
        Arc::new(Self { grant: found.grant.clone(), token, as_of: found.as_of })
    }

    pub fn caller(&self, address: IpAddr) -> Caller {
        Caller { role: Role::Token(self.grant.clone()), address, token: Some(self.token.clone()) }
    }
}

impl Tokens {
    pub(super) fn start(store: &Store, metrics: &Metrics) -> Self {
        let remembered = Arc::new(Cache::new(MAX_REMEMBERED));
        let job = LookUpTokens(Arc::clone(&remembered));
        Self { lookups: Batcher::start("tokens", job, store, metrics), remembered }
    }

    /// Notes a token that has just been made, so that its first request may need no lookup.
    pub fn note_issued(&self, hash: TokenHash, issued: &ValidToken) {
        self.remembered.insert(hash, Some(GoodToken::new(hash, issued, CancellationToken::new())));
    }

    /// What the token's last lookup found, if this instance remembers one.
    pub(super) fn last_lookup(&self, hash: &TokenHash) -> Option<Lookup> {
        let lookup = self.remembered.get(hash)?;
        Some(lookup.filter(|it| Instant::now() < it.token.expires))
    }

    /// Fails if the caller's token has expired or been revoked. The lookup is skipped if the last one saw the same
    /// number of `revocations`; `None` always looks it up. Watchers pass a background `priority`, so that a crowd of
    /// them cannot fill the queue of requests.
    pub async fn confirm(
        &self,
        caller: &Caller,
        revocations: Option<Revocations>,
        priority: Priority,
    ) -> Result<()> {
        let Some(hash) = caller.token_hash() else { return Ok(()) };
        if self.last_lookup(&hash).flatten().is_some_and(|it| Some(it.as_of) == revocations) {
            return Ok(());
        }
        self.lookups.submit(hash, priority).await?.map(drop).ok_or(INVALID_CREDENTIAL)
    }

    /// Commits, if the caller's token is still good. `revoked` are the tokens that the transaction has deleted.
    pub async fn commit(
        &self,
        mut transaction: Transaction<'_>,
        caller: &Caller,
        revoked: &[TokenHash],
    ) -> Result<()> {
        Self::hold(&mut transaction, caller).await?;
        self.commit_held(transaction, revoked).await
    }

    /// Fails unless the caller's token is good, and keeps it so until the transaction ends.
    pub async fn hold(transaction: &mut Transaction<'_>, caller: &Caller) -> Result<()> {
        match caller.token_hash() {
            Some(hash) if tokens::hold(transaction, &[hash]).await?.is_empty() => {
                Err(INVALID_CREDENTIAL)
            }
            _ => Ok(()),
        }
    }

    /// As [`Self::commit`], for a transaction that holds its caller's token already.
    pub async fn commit_held(
        &self,
        mut transaction: Transaction<'_>,
        revoked: &[TokenHash],
    ) -> Result<()> {
        if !revoked.is_empty() {
            let notices: Vec<_> = revoked.iter().copied().map(Notice::Revoked).collect();
            store::live::notify(&mut transaction, uuid::Uuid::nil(), &notices).await?;
            tokens::count_revocation(&mut transaction).await?;
        }
        transaction.commit().await?;
        revoked.iter().for_each(|hash| self.note_revoked(hash));
        Ok(())
    }

    /// Ends the token's streams and long polls now, and not at their next change or heartbeat.
    pub fn note_revoked(&self, hash: &TokenHash) {
        if let Some((_, Some(good))) = self.remembered.remove(hash) {
            good.token.revoked.cancel();
        }
    }
}

/// Finds what each token grants, and remembers that.
pub(in crate::service) struct LookUpTokens(Arc<Cache<TokenHash, Lookup>>);

impl BatchJob for LookUpTokens {
    type Input = TokenHash;
    type Output = Lookup;

    async fn run(
        &self,
        connection: &mut Connection,
        hashes: &[TokenHash],
    ) -> store::Result<Vec<Lookup>> {
        let found = tokens::look_up(connection, hashes).await?;
        let remember = |&hash: &TokenHash| {
            // All the requests of one token share the signal of its revocation.
            let earlier = self.0.peek(&hash).flatten();
            let revoked = earlier.map(|it| it.token.revoked.clone()).unwrap_or_default();
            let lookup = found.get(&hash).map(|it| GoodToken::new(hash, it, revoked.clone()));
            if lookup.is_none() {
                revoked.cancel();
            }
            self.0.insert(hash, lookup.clone());
            lookup
        };
        Ok(hashes.iter().map(remember).collect())
    }
}
