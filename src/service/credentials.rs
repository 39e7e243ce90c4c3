//! API keys and tokens: issuing them, and telling who has sent one.

use super::{Caller, Error, Result, Service};
use crate::game::{GameId, Occupant, PlayerId, Time};
use crate::rules::Seat;
use crate::store::tokens::{Grant, TokenHash};
use crate::store::{self, Transaction};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};
use tokio::time::Instant;

/// Lets people and secret scanners recognise a token, and spares a look-up for what is not one.
const TOKEN_PREFIX: &str = "dbt_";
const NOT_VALID: &str = "the credential is unknown, expired or signed out";

/// Only the hash is kept, so keys of any length compare in the same time and cannot be logged.
#[derive(Clone)]
pub struct ApiKey([u8; 32]);

impl ApiKey {
    pub fn new(key: &str) -> Self {
        Self(hash(key))
    }
}

/// A caller, with what it takes to check their token again during a long request.
#[derive(Clone)]
pub struct Credential {
    pub caller: Caller,
    token: Option<(TokenHash, Instant)>,
}

impl Credential {
    /// Returns when the token expires, which is never if there is none.
    pub(super) async fn expiry(&self) {
        match self.token {
            Some((_, expires)) => tokio::time::sleep_until(expires).await,
            None => std::future::pending().await,
        }
    }
}

impl From<Caller> for Credential {
    fn from(caller: Caller) -> Self {
        Self { caller, token: None }
    }
}

pub enum TokenScope {
    Player(PlayerId),
    Game(GameId, Option<Seat>),
}

impl Service {
    pub fn is_keyless(&self) -> bool {
        self.settings.api_keys.is_empty()
    }

    /// Who sent `bearer`, which may be a key or a token.
    pub async fn authenticate(&self, bearer: Option<&str>) -> Result<Credential> {
        let Some(secret) = bearer else {
            return Ok(if self.is_keyless() { Caller::Key } else { Caller::Anonymous }.into());
        };
        let sent = hash(secret);
        let is_key = (self.settings.api_keys.iter())
            .fold(Choice::from(0), |any, key| any | key.0.ct_eq(&sent));
        if is_key.into() { Ok(Caller::Key.into()) } else { self.authenticate_token(secret).await }
    }

    pub async fn authenticate_token(&self, token: &str) -> Result<Credential> {
        let hash = hash(token);
        let found =
            if token.starts_with(TOKEN_PREFIX) { self.tokens.submit(hash).await? } else { None };
        let (grant, life) = found.ok_or(Error::Unauthorized(NOT_VALID))?;
        Ok(Credential { caller: Caller::Token(grant), token: Some((hash, Instant::now() + life)) })
    }

    /// Fails if the token has since been signed out.
    pub(super) async fn check_again(&self, credential: &Credential) -> Result<()> {
        let Some((hash, _)) = credential.token else { return Ok(()) };
        let _turn = self.rechecks.acquire().await;
        self.tokens.submit(hash).await?.map(drop).ok_or(Error::Unauthorized(NOT_VALID))
    }

    /// A new token, and when it expires.
    pub async fn issue_token(&self, scope: TokenScope, ttl_seconds: i32) -> Result<(String, Time)> {
        let (grant, mut transaction) = match scope {
            TokenScope::Game(id, seat) => {
                let game = self.load(id).await?.game;
                if seat.is_some_and(|seat| game.place(seat).occupant == Occupant::Erased) {
                    return Err(Error::invalid("seat: its player has been erased"));
                }
                (Grant::Game { id, series: game.series, seat }, self.store.begin().await?)
            }
            TokenScope::Player(id) => {
                let mut transaction = self.store.begin().await?;
                let key = store::players::register(&mut transaction, &id, None).await?.key;
                (Grant::Player { key, id }, transaction)
            }
        };
        let token =
            format!("{TOKEN_PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
        let expires_at =
            store::tokens::insert(&mut transaction, &hash(&token), &grant, ttl_seconds).await?;
        transaction.commit().await?;
        Ok((token, expires_at))
    }
}

/// Commits a transaction that may have registered the caller's player, unless that player has been
/// erased since their token was checked: it would bring their id back.
pub(super) async fn commit_as(caller: &Caller, mut transaction: Transaction<'_>) -> Result<()> {
    if let Caller::Token(Grant::Player { key, .. }) = caller
        && !store::players::hold(&mut transaction, *key).await?
    {
        return Err(Error::Unauthorized(NOT_VALID));
    }
    Ok(transaction.commit().await?)
}

pub(super) fn hash(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}
