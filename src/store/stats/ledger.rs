//! The one row that numbers all endings. Whoever changes a figure locks it first.

use crate::store::{Connection, Result, Transaction};
use std::ops::RangeInclusive;

/// Numbers that have been taken for endings.
pub struct Reserved {
    pub end_seqs: RangeInclusive<i64>,
    /// The time zone in which statistics count days.
    pub time_zone: String,
}

/// Takes the next `count` numbers. The row stays locked until the commit, so numbers become visible
/// in their order.
pub async fn reserve(transaction: &mut Transaction<'_>, count: usize) -> Result<Reserved> {
    let numbers = sqlx::query!(
        r#"update ledger set last_end_seq = last_end_seq + $1::bigint
           returning last_end_seq - $1 as "after!", last_end_seq as last, time_zone"#,
        i64::try_from(count).unwrap_or(i64::MAX),
    )
    .fetch_one(&mut **transaction)
    .await?;
    Ok(Reserved { end_seqs: numbers.after + 1..=numbers.last, time_zone: numbers.time_zone })
}

/// Waits until no game is being ended, and keeps it so. Returns the last `end_seq`.
pub async fn lock(transaction: &mut Transaction<'_>) -> Result<i64> {
    Ok(sqlx::query_scalar!("select last_end_seq from ledger for update")
        .fetch_one(&mut **transaction)
        .await?)
}

/// Every game that is numbered up to this has been committed.
pub async fn last_end_seq(connection: &mut Connection) -> Result<i64> {
    Ok(sqlx::query_scalar!("select last_end_seq from ledger").fetch_one(connection).await?)
}

/// The time zone in which statistics count days.
pub async fn time_zone(connection: &mut Connection) -> Result<String> {
    Ok(sqlx::query_scalar!("select time_zone from ledger").fetch_one(connection).await?)
}

/// A value that changes whenever the leaderboards do for a reason other than a game's end: a voiding, an erasure or a
/// suspension.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corrections {
    last_voiding: Option<i64>,
    hidings: i64,
    pub has_ended_suspensions: bool,
}

pub async fn corrections(connection: &mut Connection) -> Result<Corrections> {
    let found = sqlx::query_as!(
        Corrections,
        r#"select (select max(end_seq) from voidings) as last_voiding, hidings,
                  (select min(suspended_until) <= now() from players) is true as "has_ended_suspensions!"
           from ledger"#
    );
    Ok(found.fetch_one(connection).await?)
}
