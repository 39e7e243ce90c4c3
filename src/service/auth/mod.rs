//! Who is calling, what they may do, and how much they may ask for.

mod caller;
mod concurrency;
mod credential;
pub mod idempotency;
mod limits;
mod policy;

pub use caller::{Caller, VisibleGame};
use concurrency::Queues;
pub use concurrency::{ConcurrencyLimit, Holder, Permit, Turn};
pub use credential::{ApiKey, Credential, Keys, new_token, sha256};
pub use idempotency::IdempotencyKey;
pub use limits::Limits;
pub use policy::AccessPolicy;

use super::batching::start_batcher;
use super::supervisor::clean_up;
use super::{Error, Result};
use crate::game::{Game, TournamentId};
use crate::store::auth::tokens::{self, Grant, SignOuts, TokenHash, ValidToken};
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
    /// Tokens that have moved lately, so that a move needs no lookup before its commit.
    mover_tokens: Cache<TokenHash, Grant>,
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
            mover_tokens: Cache::new(MAX_CACHED_TOKENS),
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

    pub fn is_keyless(&self) -> bool {
        self.keys.api.is_empty()
    }

    /// Who sent `bearer`, which may be a key or a token, from the address `from`.
    pub async fn authenticate(&self, bearer: Option<&str>, from: IpAddr) -> Result<Credential> {
        let caller = match bearer.map(|secret| (secret, ApiKey::new(secret))) {
            None if self.is_keyless() => Caller::Key,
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
        let ValidToken { grant, life, as_of } = found.ok_or(INVALID_CREDENTIAL)?;
        Ok(Credential::of_token(
            grant,
            Token::Checked { hash, expires: Instant::now() + life, as_of },
            from,
        ))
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
    pub async fn pool_turn(&self, caller: &Caller) -> Turn {
        self.pool_queues.wait_for_turn(Holder::from(caller)).await
    }

    /// As [`Self::authenticate`], but a token that has moved before comes from the cache. The
    /// caller must have it checked before it reads or changes anything.
    pub async fn authenticate_mover(&self, bearer: &str, from: IpAddr) -> Result<Credential> {
        if bearer.starts_with(TOKEN_PREFIX)
            && let hash = sha256(bearer)
            && let Some(grant) = self.mover_tokens.get(&hash)
        {
            self.rate_limit.count(&Sender::Token(hash))?;
            return Ok(Credential::of_token(grant, Token::Cached(hash), from));
        }
        let credential = self.authenticate(Some(bearer), from).await?;
        if let (Caller::Token(grant), Some(Token::Checked { hash, .. })) =
            (&credential.caller, credential.token)
            && AccessPolicy::Movers.admit(&credential.caller, false).is_ok()
        {
            self.mover_tokens.insert(hash, grant.clone());
        }
        Ok(credential)
    }

    /// Fails if the credential's token has since expired or been revoked. Returns as of when it is good.
    pub(super) async fn check_again(
        &self,
        credential: &Credential,
        priority: Priority,
    ) -> Result<Option<SignOuts>> {
        let Some(Token::Checked { hash, .. } | Token::Cached(hash)) = credential.token else {
            return Ok(None);
        };
        self.look_up(hash, priority).await?.map(|it| Some(it.as_of)).ok_or(INVALID_CREDENTIAL)
    }

    async fn look_up(&self, hash: TokenHash, priority: Priority) -> Result<Option<ValidToken>> {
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
