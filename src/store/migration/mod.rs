//! Bringing the tables up to date, and telling ours from another application's.

mod access;
mod lock;
mod views;

use crate::store::{Connection, OpenError, Schema};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AssertSqlSafe, Connection as _, Executor};
use std::sync::LazyLock;

/// Other applications number their migrations by date. Ours never come near this.
const MAX_OWN_VERSION: i64 = 99_999;

/// The last migration that this build knows. A database that has a later one refuses this build's writes.
pub static LATEST: LazyLock<i64> =
    LazyLock::new(|| migrator().iter().map(|it| it.version).max().unwrap_or(0));

fn migrator() -> Migrator {
    sqlx::migrate!()
}

/// Applies the migrations that are missing, all or none. Instances that start together take turns. It then revokes
/// public rights on our tables. With nothing to do it only reads, so it works on a standby, and for a role that may
/// only read.
pub async fn run(connection: &mut Connection, schema: Option<&Schema>) -> Result<(), OpenError> {
    // The migrator's own lock belongs to a session, which a pooler would not keep for us.
    let mut transaction = connection.begin_with("begin isolation level read committed").await?;
    let set_up = format!(
        "set local statement_timeout = 0; set local lock_timeout = 0; set local dotbox.migration = {}",
        *LATEST
    );
    transaction.execute(AssertSqlSafe(set_up)).await?;
    if let Some(schema) = schema {
        transaction
            .execute(AssertSqlSafe(format!("set local search_path = {}", schema.quoted())))
            .await?;
    }
    let database = sqlx::query!(
        r#"select current_setting('server_encoding') as "encoding!",
                  exists (select from pg_namespace where nspname = $1) as "has_schema!",
                  case when not has_database_privilege(current_database(), 'temporary')
                       then format('grant temporary on database %I to %I;', current_database(), current_user) end as lacking_grant
           from pg_advisory_xact_lock(hashtextextended('dotbox migrations ' || coalesce($1, current_schema(), ''), 0))"#,
        schema.map(Schema::as_str),
    );
    let database = database.fetch_one(&mut *transaction).await?;
    if database.encoding != "UTF8" {
        return Err(OpenError::Encoding(database.encoding));
    }
    let mut migrator = migrator();
    let (version, is_up_to_date) = applied_version(&mut transaction, &migrator).await?;
    if !is_up_to_date {
        // The schema may have been made while we waited for the lock.
        if let Some(schema) = schema.filter(|_| !database.has_schema) {
            let create = format!("create schema if not exists {}", schema.quoted());
            transaction.execute(AssertSqlSafe(create)).await.map_err(refused)?;
        }
        let ours: Vec<_> = access::made_by(&migrator).into_keys().collect();
        lock::lock_all(&mut transaction, &ours).await.map_err(refused)?;
        let views =
            if version > 0 { Some(views::set_aside(&mut transaction).await?) } else { None };
        migrator.set_locking(false).run(&mut *transaction).await.map_err(|error| match error {
            MigrateError::ExecuteMigration(_, views::PACKING)
                if database.lacking_grant.is_some() =>
            {
                OpenError::NoTemporaryTables(database.lacking_grant.unwrap_or_default())
            }
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
                refused(error)
            }
            other => OpenError::Migration(other.to_string()),
        })?;
        if let Some(views) = views {
            views.put_back(&mut transaction).await?;
        }
    }
    access::secure(&mut transaction, &migrator, version).await?;
    Ok(transaction.commit().await?)
}

/// Runs a statement that may be refused with no harm to the transaction, and gives Postgres's reason if it is.
async fn attempt(connection: &mut Connection, statement: &str) -> sqlx::Result<Result<(), String>> {
    let mut savepoint = connection.begin().await?;
    match savepoint.execute(AssertSqlSafe(statement)).await {
        Ok(_) => savepoint.commit().await.map(Ok),
        Err(sqlx::Error::Database(refusal)) => {
            savepoint.rollback().await.and(Ok(Err(refusal.message().to_owned())))
        }
        Err(error) => Err(error),
    }
}

/// The database's last migration, or 0, and whether it has them all.
async fn applied_version(
    connection: &mut Connection,
    migrator: &Migrator,
) -> Result<(i64, bool), OpenError> {
    let exists = sqlx::query_scalar!(
        r#"select exists (
               select from pg_tables where tablename = '_sqlx_migrations' and schemaname = any (current_schemas(false))
           ) as "exists!""#
    );
    if !exists.fetch_one(&mut *connection).await? {
        return Ok((0, false));
    }
    let applied: Vec<(i64, Vec<u8>)> =
        sqlx::query_as("select version, checksum from _sqlx_migrations order by version")
            .fetch_all(connection)
            .await?;
    let is_ours = |(version, checksum): &(i64, Vec<u8>)| {
        migrator.iter().any(|ours| ours.version == *version && *ours.checksum == **checksum)
    };
    match (applied.first().is_some_and(is_ours), applied.iter().rfind(|it| !is_ours(it))) {
        (false, _) | (_, Some((MAX_OWN_VERSION.., _))) => Err(OpenError::Occupied(
            "the table _sqlx_migrations has another application's migrations".to_owned(),
        )),
        (true, Some((version, _))) if !migrator.version_exists(*version) => {
            Err(OpenError::Newer(*version))
        }
        // The migrator names a migration that differs.
        (true, differing) => Ok((
            applied.last().map_or(0, |it| it.0),
            differing.is_none() && applied.len() == migrator.iter().len(),
        )),
    }
}

fn refused(error: sqlx::Error) -> OpenError {
    let Some(refusal) = error.as_database_error() else { return error.into() };
    let cause = refusal.message().to_owned();
    match refusal.code().as_deref() {
        // duplicate_table, duplicate_object
        Some("42P07" | "42710") => OpenError::Occupied(cause),
        // insufficient_privilege, invalid_schema_name, read_only_sql_transaction
        Some("42501" | "3F000" | "25006") => OpenError::MayNotMigrate(cause),
        _ => OpenError::Migration(cause),
    }
}
