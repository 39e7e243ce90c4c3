//! API keys and tokens: issuing them, and telling who has sent one.

use super::limits::Sender;
use super::{AccessPolicy, Caller, Error, Result, Service};
use crate::game::{GameId, Occupant, PlayerId, Time};
use crate::rules::Seat;
use crate::store;
use crate::store::auth::tokens::{Grant, TokenHash};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use std::net::IpAddr;
use std::time::Duration;
use subtle::{Choice, ConstantTimeEq};
use tokio::time::Instant;

/// Lets people and secret scanners recognise a token, and spares a look-up for what is not one.
const TOKEN_PREFIX: &str = "dbt_";
pub(super) const NOT_VALID: &str = "the credential is unknown, expired or signed out";

/// Only the hash is kept, so keys of any length compare in the same time and cannot be logged.
#[derive(Clone)]
pub struct ApiKey([u8; 32]);

impl ApiKey {
    pub fn new(key: &str) -> Self {
        Self(hash(key))
    }
}

/// A caller, with what it takes to check their token again.
#[derive(Clone)]
pub struct Credential {
    pub caller: Caller,
    token: Option<Token>,
}

#[derive(Clone, Copy)]
enum Token {
    Checked {
        hash: TokenHash,
        expires: Instant,
    },
    /// It was good once. Nothing may be read or changed on the strength of that alone.
    Remembered(TokenHash),
}

impl Credential {
    /// Returns when the token expires, which is never if there is none.
    pub(super) async fn expiry(&self) {
        match self.token {
            Some(Token::Checked { expires, .. }) => tokio::time::sleep_until(expires).await,
            Some(Token::Remembered(_)) => {}
            None => std::future::pending().await,
        }
    }

    /// The token, if it has yet to be checked.
    pub(super) const fn unchecked(&self) -> Option<TokenHash> {
        if let Some(Token::Remembered(hash)) = self.token { Some(hash) } else { None }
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

    /// Who sent `bearer`, which may be a key or a token, from the address `from`.
    pub async fn authenticate(&self, bearer: Option<&str>, from: IpAddr) -> Result<Credential> {
        let Some(secret) = bearer else {
            if self.is_keyless() {
                return Ok(Caller::Key.into());
            }
            self.throttle.count(&Sender::Address(from))?;
            return Ok(Caller::Anonymous.into());
        };
        let sent = hash(secret);
        let is_key = (self.settings.api_keys.iter())
            .fold(Choice::from(0), |any, key| any | key.0.ct_eq(&sent));
        if is_key.into() {
            Ok(Caller::Key.into())
        } else {
            self.authenticate_token(secret, from).await
        }
    }

    pub async fn authenticate_token(&self, token: &str, from: IpAddr) -> Result<Credential> {
        let hash = hash(token);
        let found = if token.starts_with(TOKEN_PREFIX) { self.look_up(hash).await? } else { None };
        self.throttle.count(&if found.is_some() {
            Sender::Token(hash)
        } else {
            Sender::Address(from)
        })?;
        let (grant, life) = found.ok_or(Error::Unauthorized(NOT_VALID))?;
        let token = Token::Checked { hash, expires: Instant::now() + life };
        Ok(Credential { caller: Caller::Token(grant), token: Some(token) })
    }

    /// As [`Self::authenticate`], but a token that has moved before is left for [`Self::play`] to check.
    pub async fn authenticate_mover(&self, bearer: &str, from: IpAddr) -> Result<Credential> {
        if bearer.starts_with(TOKEN_PREFIX)
            && let hash = hash(bearer)
            && let Some(grant) = self.recent.tokens.get(&hash)
        {
            self.throttle.count(&Sender::Token(hash))?;
            return Ok(Credential {
                caller: Caller::Token(grant),
                token: Some(Token::Remembered(hash)),
            });
        }
        let credential = self.authenticate(Some(bearer), from).await?;
        if let (Caller::Token(grant), Some(Token::Checked { hash, .. })) =
            (&credential.caller, credential.token)
            && AccessPolicy::Movers.admit(&credential.caller).is_ok()
        {
            self.recent.tokens.insert(hash, grant.clone());
        }
        Ok(credential)
    }

    /// Fails if a watcher's token has since been signed out.
    pub(super) async fn check_again(&self, credential: &Credential) -> Result<()> {
        let Some(Token::Checked { hash, .. } | Token::Remembered(hash)) = credential.token else {
            return Ok(());
        };
        let _turn = self.rechecks.acquire().await;
        self.check(hash).await
    }

    pub(super) async fn check(&self, hash: TokenHash) -> Result<()> {
        self.look_up(hash).await?.map(drop).ok_or(Error::Unauthorized(NOT_VALID))
    }

    async fn look_up(&self, hash: TokenHash) -> Result<Option<(Grant, Duration)>> {
        let found = self.tokens.submit(hash).await?;
        if found.is_none() {
            self.recent.tokens.remove(&hash);
        }
        Ok(found)
    }

    /// A new token, and when it expires.
    pub async fn issue_token(&self, scope: TokenScope, ttl_seconds: i32) -> Result<(String, Time)> {
        let (grant, mut transaction) = match scope {
            TokenScope::Game(id, seat) => {
                let game = self.load(id).await?.game;
                match seat.map(|seat| &game.place(seat).occupant) {
                    Some(Occupant::Erased) => {
                        return Err(Error::invalid("seat: its player has been erased"));
                    }
                    Some(Occupant::Bot(_)) => return Err(Error::invalid("seat: a bot plays it")),
                    _ => {}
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
            store::auth::tokens::insert(&mut transaction, &hash(&token), &grant, ttl_seconds)
                .await?;
        transaction.commit().await?;
        Ok((token, expires_at))
    }
}

pub(super) fn hash(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}
