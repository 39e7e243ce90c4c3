//! Making instances that are running wait for a migration, so that none of their commits overlaps it.

use crate::store::Connection;
use sqlx::{AssertSqlSafe, Connection as _, Executor};

const DEADLOCK_DETECTED: &str = "40P01";
/// Each takes a second by default, so this outlasts an instance's `lock_timeout`.
const MAX_DEADLOCKS: usize = 4;

/// Locks those of these tables and views that exist, until the transaction ends.
pub async fn lock_all(connection: &mut Connection, names: &[&str]) -> sqlx::Result<()> {
    // Every writer reads `_sqlx_migrations` after it has locked its own table, so that one is left free.
    let statements = sqlx::query_scalar!(
        r#"select format('lock table %s', oid::regclass) as "statement!" from pg_class
           where relname::text = any ($1) and relkind in ('r', 'v') and relname <> '_sqlx_migrations'
             and relnamespace = (select relnamespace from pg_class where oid = to_regclass('_sqlx_migrations'))
           order by relkind, oid"#,
        names as _,
    );
    let statements = statements.fetch_all(&mut *connection).await?;
    'afresh: loop {
        let mut held = connection.begin().await?;
        for statement in &statements {
            if !insist(&mut held, statement).await? {
                tracing::warn!(
                    "another session will not give way to the migration; letting it go first"
                );
                held.rollback().await?;
                continue 'afresh;
            }
        }
        return held.commit().await;
    }
}

/// A running instance locks tables in other orders, so there may be a deadlock. If Postgres ends it on our side,
/// we keep the locks that we have and ask again. The instance soon gives up, and its client repeats the request.
/// Returns false if the other side is one that waits for ever, as `pg_dump` does.
async fn insist(connection: &mut Connection, lock: &str) -> sqlx::Result<bool> {
    for _ in 0..MAX_DEADLOCKS {
        let mut savepoint = connection.begin().await?;
        match savepoint.execute(AssertSqlSafe(lock)).await {
            Ok(_) => return savepoint.commit().await.and(Ok(true)),
            Err(sqlx::Error::Database(cause))
                if cause.code().as_deref() == Some(DEADLOCK_DETECTED) =>
            {
                savepoint.rollback().await?
            }
            Err(error) => return Err(error),
        }
    }
    Ok(false)
}
