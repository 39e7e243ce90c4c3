//! Why games were called off, and how searches fared.

use super::Filter;
use super::games::{Group, Grouping};
use crate::store::{Connection, Result};
use std::collections::HashMap;

/// By the reason of an abort, or by `matched` and `unmatched` for searches.
#[derive(Clone, Debug, Default)]
pub struct Aborts {
    counts: HashMap<String, i64>,
    /// Summed over the matched searches.
    pub wait_ms: i64,
}

impl Aborts {
    pub fn count(&self, outcome: &str) -> i64 {
        self.counts.get(outcome).copied().unwrap_or(0)
    }
}

pub async fn totals(
    connection: &mut Connection,
    filter: &Filter,
    grouping: Grouping,
) -> Result<HashMap<Group, Aborts>> {
    let [first_day, last_day] = grouping.days(filter);
    let rows = sqlx::query_file!(
        "src/store/stats/aborts.sql",
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        grouping == Grouping::Day,
        grouping == Grouping::Board,
    );
    let mut groups: HashMap<Group, Aborts> = HashMap::new();
    for row in rows.fetch_all(connection).await? {
        let group = groups.entry((row.day, row.box_rows, row.box_cols)).or_default();
        group.counts.insert(row.outcome, row.games);
        group.wait_ms += row.wait_ms;
    }
    Ok(groups)
}
