//! The `idempotency_keys` table.

use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction};
use uuid::Uuid;

/// An `Idempotency-Key` and the request that it came with.
#[derive(Clone, Debug)]
pub struct Claim {
    pub key_hash: [u8; 32],
    pub request_hash: [u8; 32],
}

/// What an earlier request with the same key did.
pub enum Earlier {
    SameRequest(Uuid),
    OtherRequest,
}

/// Takes each key for 24 hours, for the resource beside it. Returns false if another request has any of
/// them, and waits for one that is still running.
pub async fn claim_all(
    transaction: &mut Transaction<'_>,
    claims: &[(&Claim, Uuid)],
) -> Result<bool> {
    let taken = sqlx::query!(
        "insert into idempotency_keys as k (key_hash, request_hash, resource_id, expires_at)
         select *, now() + interval '24 hours' from unnest($1::bytea[], $2::bytea[], $3::uuid[])
         on conflict (key_hash) do update
         set request_hash = excluded.request_hash, resource_id = excluded.resource_id,
             expires_at = excluded.expires_at
         where k.expires_at <= now()",
        column(claims, |(claim, _)| claim.key_hash) as _,
        column(claims, |(claim, _)| claim.request_hash) as _,
        &column(claims, |(_, resource)| *resource),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(taken.rows_affected() == claims.len() as u64)
}

pub async fn recall(connection: &mut Connection, claim: &Claim) -> Result<Option<Earlier>> {
    let row = sqlx::query!(
        r#"select request_hash, resource_id, expires_at > now() as "current!"
           from idempotency_keys where key_hash = $1"#,
        &claim.key_hash,
    )
    .fetch_optional(connection)
    .await?;
    Ok(row.filter(|row| row.current).map(|row| {
        if row.request_hash == claim.request_hash {
            Earlier::SameRequest(row.resource_id)
        } else {
            Earlier::OtherRequest
        }
    }))
}

/// Deletes up to `limit` expired keys, and returns how many.
pub async fn delete_expired(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query!(
        "delete from idempotency_keys where key_hash = any (array(
             select key_hash from idempotency_keys where expires_at <= now()
             limit $1 for update skip locked
         ))",
        limit,
    )
    .execute(connection)
    .await?;
    Ok(deleted.rows_affected())
}
