use super::{Connection, OpenError};
use sqlx::migrate::MigrateError;
use sqlx::{Connection as _, Executor};

/// Applies the migrations that are missing, all or none. Instances that start together take turns.
pub async fn run(connection: &mut Connection) -> Result<(), OpenError> {
    let failed = |error: sqlx::Error| OpenError::Migration(error.to_string());
    // The migrator's own lock belongs to a session, which a pooler would not keep for us.
    let mut transaction =
        connection.begin_with("begin isolation level read committed").await.map_err(failed)?;
    transaction
        .execute("set local statement_timeout = 0; set local lock_timeout = 0")
        .await
        .map_err(failed)?;
    let encoding = sqlx::query_scalar!(
        r#"select current_setting('server_encoding') as "name!"
           from pg_advisory_xact_lock(hashtextextended('dotbox migrations', 0))"#
    );
    let encoding = encoding.fetch_one(&mut *transaction).await.map_err(failed)?;
    if encoding != "UTF8" {
        return Err(OpenError::Encoding(encoding));
    }
    sqlx::migrate!().set_locking(false).run(&mut *transaction).await.map_err(
        |error| match error {
            MigrateError::VersionMissing(version) => OpenError::Newer(version),
            other => OpenError::Migration(other.to_string()),
        },
    )?;
    transaction.commit().await.map_err(failed)
}
