use super::{Connection, OpenError};
use sqlx::migrate::MigrateError;

/// Applies the migrations that are missing. Instances that start together take turns.
pub async fn run(connection: &mut Connection) -> Result<(), OpenError> {
    let encoding = sqlx::query_scalar!(r#"select current_setting('server_encoding') as "name!""#)
        .fetch_one(&mut *connection)
        .await
        .map_err(|error| OpenError::Migration(error.to_string()))?;
    if encoding != "UTF8" {
        return Err(OpenError::Encoding(encoding));
    }
    sqlx::migrate!().run(connection).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => OpenError::Newer(version),
        other => OpenError::Migration(other.to_string()),
    })
}
