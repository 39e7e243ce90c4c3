//! Carrying views through the migrations with their options, which `create or replace view` would drop.

use super::attempt;
use crate::store::{Connection, OpenError};
use sqlx::{AssertSqlSafe, Connection as _, Executor};

/// The released migration that puts a view in the place of the table `moves`.
pub const PACKING: i64 = 11;

#[derive(sqlx::FromRow)]
struct View {
    name: String,
    may_change: bool,
    is_on_table: bool,
    groups_by_key: bool,
    options: Option<String>,
    definition: String,
    /// A query with the same columns, which reads nothing.
    stand_in: String,
}

/// The statements that put each view back. The first of them that works is the one.
pub struct SetAside(Vec<Vec<String>>);

/// Replaces the operator's views on the table `moves` with stand-ins until the migrations have run. Migration 0011
/// would drop their options, and fail on one that needs the table's key.
pub async fn set_aside(connection: &mut Connection) -> Result<SetAside, OpenError> {
    let views: Vec<View> =
        sqlx::query_as(include_str!("views.sql")).fetch_all(&mut *connection).await?;
    let mut restorations = Vec::new();
    for View { name, may_change, is_on_table, groups_by_key, options, definition, stand_in } in
        views
    {
        let with = options.as_ref().map(|options| format!("with ({options})")).unwrap_or_default();
        let create = |query: &str| format!("create or replace view {name} {with} as {query}");
        match (may_change, is_on_table) {
            (false, _) if groups_by_key => return Err(OpenError::ViewInTheWay(name)),
            (false, _) => {}
            (true, false) => {
                restorations.extend(options.map(|it| vec![format!("alter view {name} set ({it})")]))
            }
            (true, true) => {
                let on_table = definition_after_renaming(connection, &name).await?;
                connection.execute(AssertSqlSafe(create(&stand_in))).await?;
                restorations.push(vec![create(&definition), create(&on_table)]);
            }
        }
    }
    Ok(SetAside(restorations))
}

async fn definition_after_renaming(
    connection: &mut Connection,
    view: &str,
) -> sqlx::Result<String> {
    let mut trial = connection.begin().await?;
    trial.execute("alter table moves rename to live_moves").await?;
    let definition = sqlx::query_scalar("select pg_get_viewdef($1::text::regclass)").bind(view);
    let definition = definition.fetch_one(&mut *trial).await?;
    trial.rollback().await.and(Ok(definition))
}

impl SetAside {
    pub async fn put_back(self, connection: &mut Connection) -> Result<(), OpenError> {
        'views: for statements in self.0 {
            let mut failure = String::new();
            for statement in statements {
                match attempt(connection, &statement).await? {
                    Ok(()) => continue 'views,
                    Err(cause) => {
                        failure = format!(
                            "{cause}, in: {statement}; drop that view, and create it again afterwards"
                        )
                    }
                }
            }
            return Err(OpenError::Migration(failure));
        }
        Ok(())
    }
}
