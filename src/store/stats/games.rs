//! Figures about all games.

use super::Filter;
use crate::store::{Connection, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub aborted: i64,
    pub first_mover_wins: i64,
    pub second_mover_wins: i64,
    pub draws: i64,
    pub completed: i64,
    pub resignation: i64,
    pub timeout: i64,
    pub agreement: i64,
    pub margin: i64,
    pub duration_ms: i64,
    /// The finished games that were played here, and so have a duration.
    pub timed: i64,
}

pub async fn overall(connection: &mut Connection, filter: &Filter) -> Result<Totals> {
    let [first_day, last_day] = filter.days();
    let totals = sqlx::query_as!(
        Totals,
        r#"select sum(aborted)::bigint as "aborted!",
                  sum(first_mover_wins)::bigint as "first_mover_wins!",
                  sum(second_mover_wins)::bigint as "second_mover_wins!",
                  sum(draws)::bigint as "draws!",
                  sum(completed)::bigint as "completed!",
                  sum(resignation)::bigint as "resignation!",
                  sum(timeout)::bigint as "timeout!",
                  sum(agreement)::bigint as "agreement!",
                  sum(margin)::bigint as "margin!",
                  sum(duration_ms * (kind <> 'imported')::int)::bigint as "duration_ms!",
                  sum((first_mover_wins + second_mover_wins + draws) * (kind <> 'imported')::int)::bigint as "timed!"
           from game_totals
           where day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
           having count(*) > 0"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
    )
    .fetch_optional(connection)
    .await?;
    Ok(totals.unwrap_or_default())
}
