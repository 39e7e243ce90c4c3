//! Making instances that are running wait for a migration, so that none of their commits overlaps it.

use crate::store::Connection;
use sqlx::{AssertSqlSafe, Connection as _, Executor};

const DEADLOCK_DETECTED: &str = "40P01";

/// Locks those of these tables and views that exist, until the transaction ends.
///
/// A running instance locks them in other orders, so there may be a deadlock. If Postgres ends it on our side,
/// we keep the locks that we have and ask again. The other side then gives way, and its client repeats the request.
pub async fn lock_all(connection: &mut Connection, names: &[&str]) -> sqlx::Result<()> {
    let statements = sqlx::query_scalar!(
        r#"select format('lock table %s', oid::regclass) as "statement!" from pg_class
           where relname::text = any ($1) and relkind in ('r', 'v')
             and relnamespace = (select relnamespace from pg_class where oid = to_regclass('_sqlx_migrations'))
           order by relkind desc, oid"#,
        names as _,
    );
    for statement in statements.fetch_all(&mut *connection).await? {
        loop {
            let mut savepoint = connection.begin().await?;
            match savepoint.execute(AssertSqlSafe(statement.as_str())).await {
                Ok(_) => break savepoint.commit().await?,
                Err(sqlx::Error::Database(cause))
                    if cause.code().as_deref() == Some(DEADLOCK_DETECTED) =>
                {
                    savepoint.rollback().await?
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}
