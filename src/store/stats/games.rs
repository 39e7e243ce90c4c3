//! Figures about all games.

use super::Filter;
use crate::rules::{Edge, Size};
use crate::store::{Connection, Result, columns};
use chrono::NaiveDate;

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The group's day, if games are grouped by day.
    pub day: Option<NaiveDate>,
    /// The group's board, if games are grouped by board.
    pub box_rows: Option<i16>,
    pub box_cols: Option<i16>,
    pub aborted: i64,
    pub voided: i64,
    pub first_mover_wins: i64,
    pub second_mover_wins: i64,
    pub draws: i64,
    pub result_only_wins: i64,
    pub result_only_draws: i64,
    pub completed: i64,
    pub resignation: i64,
    pub timeout: i64,
    pub agreement: i64,
    pub margin: i64,
    pub duration_ms: i64,
    /// The finished games that were played here, and so have a duration.
    pub timed: i64,
}

/// What to sum the games by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    All,
    Day,
    Board,
}

/// The totals of each group that has a game, in order.
pub async fn totals(
    connection: &mut Connection,
    filter: &Filter,
    grouping: Grouping,
) -> Result<Vec<Totals>> {
    let [first_day, last_day] =
        if grouping == Grouping::Day { filter.dated_days() } else { filter.days() };
    let totals = sqlx::query_as!(
        Totals,
        r#"select case when $7 then day end as day,
                  case when $8 then box_rows end as box_rows,
                  case when $8 then box_cols end as box_cols,
                  sum(aborted)::bigint as "aborted!", sum(voided)::bigint as "voided!",
                  sum(first_mover_wins)::bigint as "first_mover_wins!",
                  sum(second_mover_wins)::bigint as "second_mover_wins!",
                  sum(draws)::bigint as "draws!",
                  sum(result_only_wins)::bigint as "result_only_wins!", sum(result_only_draws)::bigint as "result_only_draws!",
                  sum(completed)::bigint as "completed!",
                  sum(resignation)::bigint as "resignation!",
                  sum(timeout)::bigint as "timeout!",
                  sum(agreement)::bigint as "agreement!",
                  sum(margin)::bigint as "margin!",
                  sum(duration_ms * (kind <> 'imported')::int)::bigint as "duration_ms!",
                  sum((first_mover_wins + second_mover_wins + draws)
                      * (kind <> 'imported')::int)::bigint as "timed!"
           from game_totals
           where day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
           group by 1, 2, 3 having sum(aborted + voided + completed + resignation + timeout + agreement) > 0
           order by 1, 2, 3"#, first_day, last_day, filter.kind_name(), filter.rated, filter.box_rows,
        filter.box_cols,
        grouping == Grouping::Day,
        grouping == Grouping::Board,
    )
    .fetch_all(connection)
    .await?;
    Ok(totals)
}

/// How the games with each first edge ended for the seat that drew it, on one size of board.
pub async fn openings(
    connection: &mut Connection,
    filter: &Filter,
    size: Size,
) -> Result<Vec<(Edge, [i64; 3])>> {
    let [first_day, last_day] = filter.days();
    let rows = sqlx::query!(
        r#"select orientation, "row", col,
                  sum(first_mover_wins)::bigint as "wins!",
                  sum(second_mover_wins)::bigint as "losses!",
                  sum(draws)::bigint as "draws!"
           from opening_totals
           where day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and box_rows = $5 and box_cols = $6
           group by 1, 2, 3 having sum(first_mover_wins + second_mover_wins + draws) > 0 order by 1, 2, 3"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        i16::from(size.box_rows()),
        i16::from(size.box_cols()),
    )
    .fetch_all(connection)
    .await?;
    rows.into_iter()
        .map(|it| {
            Ok((columns::edge(&it.orientation, it.row, it.col)?, [it.wins, it.losses, it.draws]))
        })
        .collect()
}
