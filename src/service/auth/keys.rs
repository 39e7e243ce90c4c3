//! API keys and read keys.

use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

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

pub fn sha256(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}
