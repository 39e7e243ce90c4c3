//! API keys and tokens: issuing them, and telling who has sent one.

use super::{Caller, Error, Result, Service};
use crate::game::{GameId, Occupant, PlayerId, Time};
use crate::rules::Seat;
use crate::store::tokens::Grant;
use crate::store::{self, Transaction};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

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

pub enum TokenScope {
    Player(PlayerId),
    Game(GameId, Option<Seat>),
}

impl Service {
    pub fn is_keyless(&self) -> bool {
        self.settings.api_keys.is_empty()
    }

    /// Who sent `bearer`, which may be a key or a token.
    pub async fn authenticate(&self, bearer: Option<&str>) -> Result<Caller> {
        let Some(secret) = bearer else {
            return Ok(if self.is_keyless() { Caller::Key } else { Caller::Anonymous });
        };
        let sent = hash(secret);
        let is_key = (self.settings.api_keys.iter())
            .fold(Choice::from(0), |any, key| any | key.0.ct_eq(&sent));
        if is_key.into() { Ok(Caller::Key) } else { self.authenticate_token(secret).await }
    }

    pub async fn authenticate_token(&self, token: &str) -> Result<Caller> {
        let grant = if token.starts_with(TOKEN_PREFIX) {
            self.tokens.submit(hash(token)).await?
        } else {
            None
        };
        grant.map(Caller::Token).ok_or(Error::Unauthorized(NOT_VALID))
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
