//! The `backfills` table: work on old games that a migration has left for the background.

use super::{Connection, Result, Transaction};
use std::ops::RangeInclusive;

/// The backfills, in the order in which they run.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Task {
    /// By `end_seq`.
    BotTotals,
    GameTotals,
    AbortTotals,
    Seats,
    /// By the player's key.
    ActiveTotals,
    Metadata,
    Packing,
}

/// Takes the next `count` numbers of a task, unless it is done or another instance is at it. They are
/// done once the transaction commits.
pub async fn take(
    transaction: &mut Transaction<'_>,
    task: Task,
    count: i64,
) -> Result<Option<RangeInclusive<i64>>> {
    let taken = sqlx::query!(
        r#"with taken as materialized (
               select next, least(next + $2::bigint - 1, last) as until, last from backfills where task = $1 for update skip locked
           ),
           advanced as (update backfills set next = until + 1 from taken where task = $1 and until < taken.last),
           done as (delete from backfills using taken where task = $1 and until = taken.last)
           select next as "first!", until as "last!" from taken"#,
        <&str>::from(task),
        count,
    );
    Ok(taken.fetch_optional(&mut **transaction).await?.map(|it| it.first..=it.last))
}

pub async fn first_pending(connection: &mut Connection) -> Result<Option<Task>> {
    for task in <Task as strum::VariantArray>::VARIANTS {
        if is_pending(connection, *task).await? {
            return Ok(Some(*task));
        }
    }
    Ok(None)
}

pub async fn is_pending(connection: &mut Connection, task: Task) -> Result<bool> {
    let pending = sqlx::query_scalar!(
        r#"select exists (select from backfills where task = $1) as "pending!""#,
        <&str>::from(task)
    );
    Ok(pending.fetch_one(connection).await?)
}
