//! `Idempotency-Key`: the same caller, key and request gets the same resource.

use super::{Caller, sha256};
use crate::service::{Error, Result};
use crate::store::auth::idempotency::{Claim, Earlier};
use crate::store::auth::tokens::Grant;
use crate::store::{self, Store, Transaction};
use uuid::Uuid;

/// The `Idempotency-Key` of a request, with the request itself.
pub struct IdempotencyKey {
    pub key: String,
    /// Its route and its content, in a form that spacing and the order of fields do not change.
    pub request: String,
}

/// What became of a request that may have been sent before.
pub enum Once<T> {
    /// This request did the work.
    Now(T),
    /// An earlier one did, and made this resource.
    Before(Uuid),
}

impl IdempotencyKey {
    pub fn claim(&self, caller: &Caller) -> Claim {
        // All API keys are one caller, and so are all of a player's tokens: a retry may well be
        // sent with a newer one.
        let sender = match caller.grant() {
            None => "key".to_owned(),
            Some(Grant::Player { key, .. }) => format!("player:{}", key.0),
            Some(Grant::Staff { name, .. }) => format!("staff:{:?}", name.as_str()),
            Some(Grant::Game { id, seat, .. }) => {
                format!("seat:{id}:{}", seat.map_or(0, u8::from))
            }
        };
        Claim {
            key_hash: sha256(&format!("{sender} {}", self.key)),
            request_hash: sha256(&self.request),
        }
    }
}

/// Runs an attempt that [claims](claim) its key when it commits. The key is read only if the
/// attempt fails, which a repeat always does.
pub async fn once<T>(
    store: &Store,
    claim: Option<&Claim>,
    attempt: impl Future<Output = Result<T>>,
) -> Result<Once<T>> {
    match (attempt.await, claim) {
        (Err(failure @ (Error::KeyTaken | Error::Refused { .. })), Some(claim)) => {
            match store::auth::idempotency::recall(&mut *store.acquire().await?, claim).await? {
                Some(Earlier::SameRequest(id)) => Ok(Once::Before(id)),
                Some(Earlier::OtherRequest) => Err(Error::KeyReused),
                None => Err(failure),
            }
        }
        (outcome, _) => outcome.map(Once::Now),
    }
}

/// Binds the key, if there is one, to what this transaction makes.
pub async fn claim(
    transaction: &mut Transaction<'_>,
    claim: Option<&Claim>,
    resource_id: Uuid,
) -> Result<()> {
    let Some(claim) = claim else { return Ok(()) };
    let is_ours = store::auth::idempotency::claim_all(transaction, &[(claim, resource_id)]).await?;
    if is_ours { Ok(()) } else { Err(Error::KeyTaken) }
}
