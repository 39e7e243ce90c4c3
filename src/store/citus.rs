//! Spreading the packed history over the workers of Citus. Citus itself moves the rows.

use super::{Result, Store};
use sqlx::Executor;

#[derive(Debug, thiserror::Error)]
pub enum Missing {
    #[error(
        "--distribute needs Citus, which this Postgres does not have; install it on a coordinator and its workers, and give the coordinator's DATABASE_URL"
    )]
    Package,
    #[error(
        "--distribute needs the extension in this database; put citus first in shared_preload_libraries, and run `create extension citus` here and on each worker"
    )]
    Extension,
    #[error(
        "--distribute needs workers, and this coordinator has none; run `select citus_add_node('HOST', PORT)` for each"
    )]
    Workers,
}

/// Distributes `packed_moves`, unless that has been done, and returns how many nodes hold parts of it.
///
/// These statements are not checked at compile time, as that would need Citus.
pub async fn distribute(store: &Store) -> Result<std::result::Result<i64, Missing>> {
    let mut transaction = store.begin_planned().await?;
    transaction.execute("set local statement_timeout = 0; set local lock_timeout = 0; select pg_advisory_xact_lock(hashtextextended('dotbox migrations ' || current_schema(), 0))").await?;
    let installed = sqlx::query_scalar!(
        "select installed_version from pg_available_extensions where name = 'citus'"
    );
    match installed.fetch_optional(&mut *transaction).await? {
        None => return Ok(Err(Missing::Package)),
        Some(None) => return Ok(Err(Missing::Extension)),
        Some(Some(_)) => {}
    }
    let (workers, is_done): (i64, bool) = sqlx::query_as(
        "select (select count(*) from citus_get_active_worker_nodes()),
                exists (select from pg_dist_partition where logicalrelid = 'packed_moves'::regclass and partmethod = 'h')",
    )
    .fetch_one(&mut *transaction)
    .await?;
    if workers == 0 {
        return Ok(Err(Missing::Workers));
    }
    if !is_done {
        transaction.execute(include_str!("distribute.sql")).await?;
    }
    let nodes = "select count(distinct groupid) from pg_dist_shard join pg_dist_placement using (shardid) where logicalrelid = 'packed_moves'::regclass";
    let nodes = sqlx::query_scalar(nodes).fetch_one(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(Ok(nodes))
}
