//! Revoking public rights on our tables, and extending the operator's row security to new ones.
//!
//! Each step is a query on the catalog, which gives the statements that are needed. With none, nothing is written.

use super::attempt;
use crate::store::Connection;
use sqlx::AssertSqlSafe;
use sqlx::migrate::Migrator;
use std::collections::HashMap;

const CLOSE: &str = include_str!("close.sql");

/// `before` is the version that the database had.
pub async fn secure(
    connection: &mut Connection,
    migrator: &Migrator,
    before: i64,
) -> sqlx::Result<()> {
    let has_migrated = migrator.iter().any(|it| it.version > before);
    let (names, versions): (Vec<_>, Vec<_>) = made_by(migrator).into_iter().unzip();
    let plan = async |connection: &mut Connection,
                      step: &str|
           -> sqlx::Result<Vec<(Option<String>, Option<String>)>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{}{step}", include_str!("ours.sql"))));
        query.bind(&names).bind(&versions).bind(before).fetch_all(connection).await
    };
    let steps = [CLOSE, include_str!("protect_tables.sql"), include_str!("protect_views.sql")];
    for step in steps.into_iter().chain(has_migrated.then_some(include_str!("after_upgrade.sql"))) {
        let mut lines = Vec::new();
        for (statement, line) in plan(connection, step).await? {
            match attempt(connection, statement.as_deref().unwrap_or("select")).await? {
                Ok(()) => lines.extend(line),
                Err(cause) => {
                    tracing::warn!(%cause, statement, "the tables' owner must run this on the primary")
                }
            }
        }
        // Postgres passes over a right that another role has granted, with no error.
        let left = if step == CLOSE && !lines.is_empty() {
            plan(connection, step).await?
        } else {
            Vec::new()
        };
        lines.retain(|line| left.iter().all(|(_, still)| still.as_ref() != Some(line)));
        lines.iter().for_each(|line| tracing::warn!("{line}"));
        for (statement, _) in left {
            tracing::warn!(
                statement,
                "dotbox's tables are open, and the role that granted these rights must run this"
            );
        }
    }
    Ok(())
}

/// Our tables, views, types and functions, each with the version that made it. Others may share their schema.
pub fn made_by(migrator: &Migrator) -> HashMap<&str, i64> {
    let mut made = HashMap::from([("_sqlx_migrations", 0)]);
    for migration in migrator.iter() {
        for line in migration.sql.as_str().lines() {
            let words: Vec<_> =
                line.split([' ', '(', ',', ';']).filter(|it| !it.is_empty()).collect();
            match words[..] {
                ["create", "table" | "view" | "type" | "function", name, ..] => {
                    made.extend([(name, migration.version)])
                }
                ["alter", "table", old, "rename", "to", new] => {
                    let since = made.remove(old);
                    made.extend(since.map(|since| (new, since)));
                }
                ["drop", "table" | "view" | "type" | "function", ref names @ ..] => {
                    made.retain(|name, _| !names.contains(name))
                }
                _ => {}
            }
        }
    }
    made
}
