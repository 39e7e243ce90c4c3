//! API keys and tokens.

use super::Caller;
use crate::store::auth::tokens::{Grant, SignOuts, TokenHash};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use std::net::IpAddr;
use subtle::{Choice, ConstantTimeEq};
use tokio::time::Instant;

/// Lets people and secret scanners recognise a token, and spares a lookup for what is not one.
pub(super) const TOKEN_PREFIX: &str = "dbt_";

/// Only the hash is kept, so keys of any length compare in the same time and cannot be logged.
#[derive(Clone)]
pub struct ApiKey([u8; 32]);

impl ApiKey {
    pub fn new(key: &str) -> Self {
        Self(sha256(key))
    }

    pub fn is_among(&self, keys: &[Self]) -> bool {
        keys.iter().fold(Choice::from(0), |any, key| any | key.0.ct_eq(&self.0)).into()
    }
}

#[derive(Default)]
pub struct Keys {
    pub api: Vec<ApiKey>,
    pub read: Vec<ApiKey>,
    /// Whether the API key is the one that `dotbox key` prints.
    pub is_from_folder: bool,
}

/// A caller, with what it takes to check their token again.
#[derive(Clone)]
pub struct Credential {
    pub caller: Caller,
    /// Where the request came from.
    pub address: IpAddr,
    pub(super) token: Option<Token>,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub hash: TokenHash,
    pub expires: Instant,
    /// As of when it was last found good.
    pub as_of: SignOuts,
    /// A cached token may have been revoked since, so it is checked again before it has any effect.
    pub is_cached: bool,
}

impl Credential {
    /// For a caller who has no token.
    pub const fn new(caller: Caller, address: IpAddr) -> Self {
        Self { caller, address, token: None }
    }

    pub(super) const fn of_token(grant: Grant, token: Token, address: IpAddr) -> Self {
        Self { caller: Caller::Token(grant), address, token: Some(token) }
    }

    /// Returns when the token expires, which is never if there is none.
    pub async fn expiry(&self) {
        match self.token {
            Some(token) => tokio::time::sleep_until(token.expires).await,
            None => std::future::pending().await,
        }
    }

    /// As of when the token was found good, unless it has expired.
    pub fn good_as_of(&self) -> Option<SignOuts> {
        self.token.filter(|token| Instant::now() < token.expires).map(|token| token.as_of)
    }

    /// The token, if it came from the cache and has yet to be checked.
    pub fn unchecked_token(&self) -> Option<TokenHash> {
        self.token.filter(|token| token.is_cached).map(|token| token.hash)
    }
}

/// A new random token, and the hash under which to store it.
pub fn new_token() -> (String, TokenHash) {
    let secret = BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>());
    let token = format!("{TOKEN_PREFIX}{secret}");
    let hash = sha256(&token);
    (token, hash)
}

pub fn sha256(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}
