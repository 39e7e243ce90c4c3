//! How every connection is set up and kept.

use crate::store::{Connection, OpenError, migration};
use sqlx::{AssertSqlSafe, Executor, Row};
use std::time::Duration;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// Our statements are index lookups by design, and are planned once for each connection. The
/// planner is held to that shape, or a plan made while a table was small would scan it for ever.
const SETTINGS: [(&str, &str); 10] = [
    ("statement_timeout", "10s"),
    ("lock_timeout", "3s"),
    ("idle_in_transaction_session_timeout", "10s"),
    ("default_transaction_isolation", "read committed"),
    ("plan_cache_mode", "force_generic_plan"),
    ("enable_seqscan", "off"),
    ("enable_bitmapscan", "off"),
    ("enable_hashjoin", "off"),
    ("enable_mergejoin", "off"),
    ("jit", "off"),
];
/// Any other value than `off` is durable, and is left as the operator set it.
const MAKE_DURABLE: &str = "select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off';";

/// Gives the planner its freedom back, until the end of the transaction.
pub const PLAN_FREELY: &str = "
    set local plan_cache_mode = force_custom_plan;
    set local enable_seqscan = on;
    set local enable_bitmapscan = on;
    set local enable_hashjoin = on;
    set local enable_mergejoin = on";

pub enum Session {
    /// The connection is one session of Postgres, which these statements set up.
    Own(String),
    /// A pooler shares its sessions with other clients, so nothing may be set on them.
    Shared,
}

impl Session {
    /// Tells whether a pooler is between, from two connections that have not been set up.
    pub async fn detect(pair: [&mut Connection; 2], schema: Option<&Schema>) -> sqlx::Result<Self> {
        let mut backends = [None; 2];
        for which in [0, 0, 1, 1, 0, 1, 0, 0] {
            let backend: i32 =
                pair[which].fetch_one("select pg_backend_pid()").await?.try_get(0)?;
            if *backends[which].get_or_insert(backend) != backend || backends[0] == backends[1] {
                return Ok(Self::Shared);
            }
        }
        Ok(Self::own(schema))
    }

    pub fn own(schema: Option<&Schema>) -> Self {
        let settings = SETTINGS.map(|(name, value)| format!("set {name} = '{value}';")).concat();
        let path = schema.map(|schema| format!("set search_path = {};", schema.quoted()));
        let build = format!("set dotbox.migration = {};", *migration::LATEST);
        Self::Own(settings + &build + &path.unwrap_or_default() + MAKE_DURABLE)
    }

    /// Sets a new connection up, and says whether it takes writes.
    pub async fn start(session: Option<&Self>, connection: &mut Connection) -> sqlx::Result<bool> {
        let set_up = if let Some(Self::Own(statements)) = session { statements } else { "" };
        let sql = format!("{set_up} select current_setting('transaction_read_only') = 'off'");
        let rows = connection.fetch_all(AssertSqlSafe(sql)).await?;
        rows.last().ok_or(sqlx::Error::RowNotFound)?.try_get(0)
    }
}

/// Fails if a pooler mixes up its clients' prepared statements, to which sqlx gives the same names on each connection.
pub async fn check_prepared_statements(pair: [&mut Connection; 2]) -> Result<(), OpenError> {
    for which in [0, 1, 0, 0, 1] {
        if let Err(error) = sqlx::query("select 1").execute(&mut *pair[which]).await {
            // duplicate_prepared_statement, invalid_sql_statement_name
            let code = error.as_database_error().and_then(|it| it.code());
            return Err(if matches!(code.as_deref(), Some("42P05" | "26000")) {
                OpenError::NoPreparedStatements
            } else {
                error.into()
            });
        }
    }
    Ok(())
}

/// Behind a pooler, the role must have the settings. Without some of them dotbox would be wrong,
/// which is an error, and without the others it may be slow, which is a warning.
pub async fn check_role(
    connection: &mut Connection,
    application_name: &str,
    schema: Option<&Schema>,
) -> Result<(), OpenError> {
    let mut current = async |expression: &str| -> Result<String, OpenError> {
        let row = connection.fetch_one(AssertSqlSafe(format!("select {expression}::text"))).await?;
        Ok(row.try_get::<Option<String>, _>(0)?.unwrap_or_default())
    };
    let role = current("quote_ident(current_user)").await?;
    let alter = |name: &str, value: &str| format!("alter role {role} set {name} = {value};");
    let (mut needed, mut advised) = (Vec::new(), Vec::new());
    for (name, value) in SETTINGS {
        if current(&format!("current_setting('{name}')")).await? != value {
            let list =
                if name == "default_transaction_isolation" { &mut needed } else { &mut advised };
            list.push(alter(name, &format!("'{value}'")));
        }
    }
    if current("current_setting('synchronous_commit')").await? == "off" {
        needed.push(alter("synchronous_commit", "on"));
    }
    if let Some(schema) = schema {
        let path = current("current_setting('search_path')").await?;
        if path != schema.quoted() && path != schema.0 {
            needed.push(alter("search_path", &schema.quoted()));
        }
    }
    if !current("current_setting('application_name')").await?.starts_with(application_name) {
        tracing::warn!(
            "the pooler does not pass application_name on, so stop this instance before you start a later build"
        );
    }
    if !needed.is_empty() {
        return Err(OpenError::RoleSettings([needed, advised].concat().join(" ")));
    }
    if !advised.is_empty() {
        tracing::warn!("{}", OpenError::RoleSettings(advised.join(" ")));
    }
    Ok(())
}

/// The name of a Postgres schema.
#[derive(Clone, Debug)]
pub struct Schema(String);

impl Schema {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// As an identifier in SQL.
    pub fn quoted(&self) -> String {
        format!("\"{}\"", self.0.replace('"', "\"\""))
    }
}

impl std::str::FromStr for Schema {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        // Postgres would cut a longer name short, and reads `$user` as the role's name.
        if (1..=63).contains(&name.len()) && !name.starts_with("pg_") && name != "$user" {
            Ok(Self(name.to_owned()))
        } else {
            Err("a schema's name has 1 to 63 bytes, and does not begin with pg_")
        }
    }
}
