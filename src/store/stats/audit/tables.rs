//! Comparing a recounted table with the real one, which is reached as `real_NAME`.
//!
//! These statements are put together at run time from the constants below, since the tables that
//! they name do not exist until then.

use crate::store::{Connection, Result};
use sqlx::{AssertSqlSafe, Executor};

pub struct Table {
    pub name: &'static str,
    /// The columns of its primary key.
    key: &'static str,
    /// The sum of its counters, if it has them. A row where that is 0 is as good as none.
    counters: Option<&'static str>,
}

pub const TABLES: [Table; 9] = [
    Table {
        name: "abort_totals",
        key: "day box_rows box_cols kind rated outcome",
        counters: Some("games"),
    },
    Table {
        name: "bot_totals",
        key: "day box_rows box_cols kind rated bot",
        counters: Some("wins + losses + draws"),
    },
    Table {
        name: "active_totals",
        key: "box_rows box_cols kind rated day",
        counters: Some("players"),
    },
    Table {
        name: "game_totals",
        key: "day box_rows box_cols kind rated",
        counters: Some(
            "aborted + voided + completed + resignation + timeout + agreement + result_only_wins + draws",
        ),
    },
    Table {
        name: "opening_totals",
        key: "box_rows box_cols day orientation row col kind rated",
        counters: Some("first_mover_wins + second_mover_wins + draws"),
    },
    Table {
        name: "player_totals",
        key: "player day box_rows box_cols kind rated as_first against_player",
        counters: None,
    },
    Table {
        name: "pair_totals",
        key: "player opponent day box_rows box_cols kind rated",
        counters: None,
    },
    Table { name: "standings", key: "player", counters: None },
    Table { name: "ratings", key: "player end_seq", counters: None },
];

impl Table {
    /// Hides the real table behind an empty temporary one. The view is bound to it before that.
    pub async fn shadow(&self, connection: &mut Connection) -> Result<()> {
        let (name, key) = (self.name, self.columns(|column| format!("\"{column}\""), ", "));
        let sql = format!(
            "create temporary view real_{name} as table {name};
             create temporary table {name} (like real_{name}, primary key ({key})) with (fillfactor = 90)"
        );
        run(connection, sql).await
    }

    pub async fn analyze(&self, connection: &mut Connection) -> Result<()> {
        run(connection, format!("analyze {}", self.name)).await
    }

    /// Counts the rows that are wrong, missing or surplus, and adds their players to `suspects`.
    pub async fn compare(&self, connection: &mut Connection) -> Result<i64> {
        let (name, same_key) = (self.name, self.same_key());
        let player = if self.is_by_player() {
            "coalesce(real.player, recount.player)"
        } else {
            "null::bigint"
        };
        let counts = self.counters.map_or_else(|| "true".to_owned(), |sum| format!("{sum} <> 0"));
        // Streaks that have never been counted are no fault.
        let differs = if name == "standings" {
            "to_jsonb(real) - 'streaks' is distinct from to_jsonb(recount) - 'streaks'
             or real.streaks not in ('{}', recount.streaks)"
        } else {
            "row(real.*) is distinct from row(recount.*)"
        };
        let sql = format!(
            "with differing as (
                 select {player} as player from (select * from real_{name} where {counts}) as real
                 full join (select * from {name} where {counts}) as recount on {same_key}
                 where {differs}
             ),
             noted as (
                 insert into suspects select distinct player from differing where player is not null
                 on conflict do nothing
             )
             select count(*) from differing"
        );
        Ok(sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(connection).await?)
    }

    /// Replaces the rows that differ: of a table by player, only the suspects'.
    pub async fn mend(&self, connection: &mut Connection) -> Result<()> {
        let (name, same_key) = (self.name, self.same_key());
        let in_scope = if self.is_by_player() { "player in (table suspects)" } else { "true" };
        let sql = format!(
            "delete from real_{name} as real where {in_scope} and not exists (
                 select from {name} as recount
                 where {same_key} and row(real.*) is not distinct from row(recount.*)
             );
             insert into real_{name} select * from {name} as recount
             where {in_scope} and not exists (select from real_{name} as real where {same_key})
             order by {key}",
            key = self.columns(|column| format!("\"{column}\""), ", "),
        );
        run(connection, sql).await
    }

    fn is_by_player(&self) -> bool {
        self.key.starts_with("player")
    }

    fn same_key(&self) -> String {
        self.columns(|column| format!("real.{column} = recount.{column}"), " and ")
    }

    fn columns(&self, each: impl Fn(&str) -> String, separator: &str) -> String {
        self.key.split(' ').map(each).collect::<Vec<_>>().join(separator)
    }
}

async fn run(connection: &mut Connection, sql: String) -> Result<()> {
    connection.execute(AssertSqlSafe(sql)).await?;
    Ok(())
}
