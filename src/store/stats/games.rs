//! Figures about all games.

use super::Filter;
use crate::bot::Level;
use crate::rules::{Edge, Size};
use crate::store::{Connection, Result, columns};
use chrono::NaiveDate;
use std::collections::HashMap;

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

/// A day, or the two sides of a board, or neither.
pub type Group = (Option<NaiveDate>, Option<i16>, Option<i16>);

impl Grouping {
    pub(super) fn days(self, filter: &Filter) -> [String; 2] {
        if self == Self::Day { filter.dated_days() } else { filter.days() }
    }
}

/// The totals of each group that has a game, in order.
pub async fn totals(
    connection: &mut Connection,
    filter: &Filter,
    grouping: Grouping,
) -> Result<Vec<Totals>> {
    let [first_day, last_day] = grouping.days(filter);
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
           from (
               table game_totals
               union all
               -- The games with only a result that the backfill has yet to take out of their reasons.
               select d.day, box_rows, box_cols, rated, kind, 0, 0, 0, 0, -completed, -resignation, -timeout, -agreement, 0, 0, 0, 0, 0
               from backfills cross join lateral (select * from guessed_reasons where end_seq between next and last offset 0) as r
               cross join lateral (values ((ended_at at time zone (select time_zone from ledger))::date), ('infinity')) as d (day)
               where task = 'game_totals'
           ) as parts
           where day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
           group by 1, 2, 3 having sum(aborted + voided + first_mover_wins + second_mover_wins + result_only_wins + draws) > 0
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

/// How many players finished a game on each day.
pub async fn active_players(
    connection: &mut Connection,
    filter: &Filter,
) -> Result<HashMap<NaiveDate, i64>> {
    let [first_day, last_day] = filter.dated_days();
    let rows = sqlx::query!(
        r#"select day as "day!", sum(players)::bigint as "players!" from (
               select day, players from active_totals
               where (box_rows, box_cols, kind, rated) = (coalesce($5::smallint, 0::smallint), coalesce($6::smallint, 0::smallint),
                                                          coalesce($3::text, ''), coalesce($4::bool::text, ''))
                 and day between $1::text::date and $2::text::date
               union all
               -- The players whom the backfill has yet to count.
               select day, count(distinct player) from backfills cross join lateral (
                   select * from player_totals where player between next and last offset 0
               ) as t
               where task = 'active_totals' and day between $1::date and $2::date and wins + losses + draws > 0
                 and ($3 is null or kind = $3) and ($4 is null or rated = $4)
                 and ($5 is null or box_rows = $5) and ($6 is null or box_cols = $6)
               group by day
           ) as parts group by day"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
    );
    Ok(rows.fetch_all(connection).await?.into_iter().map(|row| (row.day, row.players)).collect())
}

/// The wins, losses and draws against people of each level that has played.
pub async fn bots(connection: &mut Connection, filter: &Filter) -> Result<Vec<(Level, [i64; 3])>> {
    let [first_day, last_day] = filter.days();
    let rows = sqlx::query!(
        r#"select bot as "bot!", sum(wins)::bigint as "wins!", sum(losses)::bigint as "losses!", sum(draws)::bigint as "draws!"
           from (
               table bot_totals
               union all
               -- The games that the backfill has yet to count.
               select d.day, box_rows, box_cols, rated, kind, bot, won::int, lost::int, drawn::int
               from backfills cross join lateral (select * from bot_results where end_seq between next and last offset 0) as r
               cross join lateral (values ((ended_at at time zone (select time_zone from ledger))::date), ('infinity')) as d (day)
               where task = 'bot_totals'
           ) as parts
           where day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
           group by bot"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
    );
    rows.fetch_all(connection)
        .await?
        .into_iter()
        .map(|it| Ok((columns::keyword(&it.bot)?, [it.wins, it.losses, it.draws])))
        .collect()
}
