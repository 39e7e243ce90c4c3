//! Who is calling, what they may do, and how much they may ask for.

mod caller;
mod concurrency;
mod credential;
pub mod idempotency;
mod limits;
mod policy;

pub use caller::{Caller, VisibleGame};
use concurrency::Queues;
pub use concurrency::{ConcurrencyLimit, Holder, Permit, PoolPermit};
pub use credential::{ApiKey, Credential, Keys, new_token, sha256};
pub use idempotency::IdempotencyKey;
pub use limits::Limits;
pub use policy::AccessPolicy;

use super::batching::start_batcher;
use super::supervisor::clean_up;
use super::{Error, Result};
use crate::game::{Game, TournamentId};
use crate::store::auth::tokens::{self, Grant, SignOuts, TokenHash, ValidToken};
use crate::store::live::PlayerTag;
use crate::store::{self, BatchJob, Batcher, Connection, Priority, Store};
use crate::telemetry::Metrics;
use credential::{TOKEN_PREFIX, Token};
use limits::{RateLimit, Sender};
use quick_cache::sync::Cache;
use std::net::IpAddr;
use tokio::time::Instant;

const MAX_CACHED_TOKENS: usize = 20_000;
/// One caller gets a fifth of the pool.
const CALLERS_TO_FILL_POOL: usize = 5;
pub const INVALID_CREDENTIAL: Error =
    Error::Unauthorized("the credential is unknown, expired or signed out");

pub struct Auth {
    store: Store,
    keys: Keys,
    rate_limit: RateLimit,
    lookups: Batcher<LookUpTokens>,
    /// Tokens that were found good lately, so that a move or a long poll can begin with no lookup.
    recent_tokens: Cache<TokenHash, (Grant, Token)>,
    /// Whether each token that was seen lately was valid then. It only decides whose rate it counts against.
    validity: Cache<TokenHash, bool>,
    pool_queues: Queues,
}

impl Auth {
    pub(super) fn start(store: &Store, keys: Keys, limits: Limits, metrics: &Metrics) -> Self {
        Self {
            store: store.clone(),
            keys,
            rate_limit: RateLimit::new(limits.requests_a_second),
            lookups: start_batcher("tokens", LookUpTokens, store, metrics),
            recent_tokens: Cache::new(MAX_CACHED_TOKENS),
            validity: Cache::new(MAX_CACHED_TOKENS),
            pool_queues: Queues::new((store.pool_size() as usize).div_ceil(CALLERS_TO_FILL_POOL)),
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

    /// Fails if tokens cannot be looked up now.
    pub(super) async fn probe(&self) -> std::result::Result<(), store::BatchError> {
        self.lookups.probe().await
    }

    /// Refuses a caller whom the route's `policy` does not let in.
    pub fn admit(&self, policy: AccessPolicy, caller: &Caller, is_read: bool) -> Result<()> {
        policy.admit(caller, is_read).map_err(|refusal| match refusal {
            Error::Unauthorized(_) if self.keys.is_from_folder => Error::Unauthorized(
                "send an API key or a token as `Authorization: Bearer ...`; `dotbox key` prints the key, given the service's --data-dir if it has one",
            ),
            other => other,
        })
    }

    /// Who sent `bearer`, which may be a key or a token, from the address `from`.
    pub async fn authenticate(&self, bearer: Option<&str>, from: IpAddr) -> Result<Credential> {
        let caller = match bearer.map(|secret| (secret, ApiKey::new(secret))) {
            None => self.rate_limit.count(&Sender::Address(from)).map(|()| Caller::Anonymous)?,
            Some((_, key)) if key.is_among(&self.keys.api) => Caller::Key,
            Some((_, key)) if key.is_among(&self.keys.read) => Caller::ReadKey,
            Some((token, _)) => return self.authenticate_token(token, from).await,
        };
        Ok(Credential::new(caller, from))
    }

    pub async fn authenticate_token(&self, token: &str, from: IpAddr) -> Result<Credential> {
        let hash = sha256(token);
        let sender = |is_valid| if is_valid { Sender::Token(hash) } else { Sender::Address(from) };
        if !token.starts_with(TOKEN_PREFIX) {
            return self.rate_limit.count(&sender(false)).and(Err(INVALID_CREDENTIAL));
        }
        // A token that has been seen is counted before its lookup, so a loop on it costs no query.
        let was_valid = self.validity.get(&hash);
        was_valid.map(|was_valid| self.rate_limit.count(&sender(was_valid))).transpose()?;
        let found = self.look_up(hash, Priority::Request).await?;
        if was_valid != Some(found.is_some()) {
            self.validity.insert(hash, found.is_some());
            self.rate_limit.count(&sender(found.is_some()))?;
        }
        let (grant, token) = found.ok_or(INVALID_CREDENTIAL)?;
        Ok(Credential::of_token(grant, token, from))
    }

    /// Whether the caller is a player who has entered the tournament, and so may watch its games.
    pub async fn is_entrant(
        &self,
        caller: &Caller,
        tournament: Option<TournamentId>,
    ) -> Result<bool> {
        let Some((id, player)) = tournament.zip(caller.player_key()) else { return Ok(false) };
        let mut connection = self.store.acquire().await?;
        Ok(store::tournaments::entrants::has_withdrawn(&mut connection, id, player)
            .await?
            .is_some())
    }

    /// Whether the caller has no seat in the game, but may watch it as an entrant of its tournament.
    pub async fn watches_as_entrant(&self, caller: &Caller, game: &Game) -> Result<bool> {
        self.is_entrant(caller, game.tournament_id().filter(|_| caller.own_seat(game).is_none()))
            .await
    }

    /// The game as the caller may see it, and whether they [watch it as an entrant](Self::watches_as_entrant).
    pub async fn show(&self, caller: &Caller, game: Game) -> Result<(VisibleGame, bool)> {
        let is_entrant = self.watches_as_entrant(caller, &game).await?;
        Ok((caller.see_as(game, is_entrant)?, is_entrant))
    }

    /// Waits until the caller has fewer than their share of the pool's connections in use.
    pub async fn pool_permit(&self, caller: &Caller) -> PoolPermit {
        self.pool_queues.acquire(Holder::from(caller)).await
    }

    /// As [`Self::authenticate`], but from the cache where the route checks the token itself.
    pub async fn authenticate_for(
        &self,
        policy: AccessPolicy,
        bearer: &str,
        from: IpAddr,
    ) -> Result<Credential> {
        if bearer.starts_with(TOKEN_PREFIX)
            && let Some((grant, token)) = self.recent_tokens.get(&sha256(bearer))
            && policy.checks_later(&grant)
            && Instant::now() < token.expires
        {
            self.rate_limit.count(&Sender::Token(token.hash))?;
            return Ok(Credential::of_token(grant, Token { is_cached: true, ..token }, from));
        }
        self.authenticate(Some(bearer), from).await
    }

    /// Drops the cached tokens of a player who may have been signed out, so that their next long
    /// poll is refused at once and not when it ends.
    pub(super) fn forget_tokens_of(&self, player: PlayerTag) {
        self.recent_tokens.retain(|_, (grant, _)| !matches!(grant, Grant::Player { id, .. } if PlayerTag::of(id) == player));
    }

    /// Fails if the credential's token has since expired or been revoked. Returns as of when it is good.
    pub(super) async fn check_again(
        &self,
        credential: &Credential,
        priority: Priority,
    ) -> Result<Option<SignOuts>> {
        let Some(token) = credential.token else { return Ok(None) };
        let (_, token) = self.look_up(token.hash, priority).await?.ok_or(INVALID_CREDENTIAL)?;
        Ok(Some(token.as_of))
    }

    /// Fails if the credential's token came from the cache, and is no longer good.
    pub(super) async fn check_if_cached(&self, credential: &Credential) -> Result<()> {
        match credential.unchecked_token() {
            Some(_) => self.check_again(credential, Priority::Request).await.map(drop),
            None => Ok(()),
        }
    }

    async fn look_up(&self, hash: TokenHash, priority: Priority) -> Result<Option<(Grant, Token)>> {
        let Some(ValidToken { grant, life, as_of }) = self.lookups.submit(hash, priority).await?
        else {
            self.recent_tokens.remove(&hash);
            return Ok(None);
        };
        let token = Token { hash, expires: Instant::now() + life, as_of, is_cached: false };
        self.recent_tokens.insert(hash, (grant.clone(), token));
        Ok(Some((grant, token)))
    }
}

/// Finds what each token grants, and for how much longer.
struct LookUpTokens;

impl BatchJob for LookUpTokens {
    type Input = TokenHash;
    type Output = Option<ValidToken>;

    async fn run(
        &self,
        connection: &mut Connection,
        hashes: &[TokenHash],
    ) -> store::Result<Vec<Self::Output>> {
        let grants = tokens::look_up(connection, hashes).await?;
        Ok(hashes.iter().map(|hash| grants.get(hash).cloned()).collect())
    }
}
