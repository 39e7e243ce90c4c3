//! Figures about one player.

use super::{Filter, standings};
use crate::game::{GameId, Kind, Standing, Tally, Time};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub tally: Tally,
    pub boxes_for: i64,
    pub boxes_against: i64,
    /// Imported games with only a result, which are not in `tally`, since nobody knows who started them.
    pub result_only: Tally,
}

/// A rating as one game, or its voiding, left it.
pub struct RatingStep {
    pub end_seq: i64,
    pub game_id: GameId,
    pub ended_at: Time,
    pub value: f64,
    pub deviation: f64,
    pub change: f64,
    pub voided: bool,
}

/// The player's games as the first mover, and as the second.
pub async fn records(
    connection: &mut Connection,
    player: PlayerKey,
    filter: &Filter,
) -> Result<[Record; 2]> {
    let [first_day, last_day] = filter.days();
    let rows = sqlx::query!(
        r#"select as_first, sum(wins - result_only_wins)::int as "wins!", sum(losses - result_only_losses)::int as "losses!",
                  sum(draws - result_only_draws)::int as "draws!", sum(result_only_wins)::int as "result_only_wins!",
                  sum(result_only_losses)::int as "result_only_losses!", sum(result_only_draws)::int as "result_only_draws!",
                  sum(boxes_for)::bigint as "boxes_for!",
                  sum(boxes_against)::bigint as "boxes_against!"
           from player_totals
           where player = $7 and day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
           group by as_first"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        player.0,
    )
    .fetch_all(connection)
    .await?;
    let mut records = [Record::default(); 2];
    for row in rows {
        let tally = Tally { wins: row.wins, losses: row.losses, draws: row.draws };
        let result_only = Tally {
            wins: row.result_only_wins,
            losses: row.result_only_losses,
            draws: row.result_only_draws,
        };
        records[usize::from(!row.as_first)] = Record {
            tally,
            boxes_for: row.boxes_for,
            boxes_against: row.boxes_against,
            result_only,
        };
    }
    Ok(records)
}

pub async fn standing(connection: &mut Connection, player: PlayerKey) -> Result<Standing> {
    Ok(standings::load(connection, &[player]).await?.remove(&player).unwrap_or_default())
}

/// The games of `player` against `opponent`, from the side of `player`.
pub async fn head_to_head(
    connection: &mut Connection,
    player: PlayerKey,
    opponent: PlayerKey,
    filter: &Filter,
) -> Result<Tally> {
    let [first_day, last_day] = filter.days();
    let lower = sqlx::query_as!(
        Tally,
        r#"select coalesce(sum(wins), 0)::int as "wins!", coalesce(sum(losses), 0)::int as "losses!",
                  coalesce(sum(draws), 0)::int as "draws!"
           from pair_totals
           where player = $7 and opponent = $8 and day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        player.min(opponent).0,
        player.max(opponent).0,
    )
    .fetch_one(connection)
    .await?;
    Ok(if player < opponent {
        lower
    } else {
        Tally { wins: lower.losses, losses: lower.wins, ..lower }
    })
}

/// The player's ratings from games that ended before `before_end_seq`, newest first: in the order
/// that they were rated, or between dates in that of `ended_at`. The two differ only for games that
/// ended almost together, or by a timeout that was noticed late.
pub async fn ratings(
    connection: &mut Connection,
    player: PlayerKey,
    filter: &Filter,
    before_end_seq: Option<i64>,
    limit: i64,
) -> Result<Vec<RatingStep>> {
    if filter.rated == Some(false) || filter.kind == Some(Kind::Bot) {
        return Ok(Vec::new());
    }
    let rows = sqlx::query!(
        r#"with own as not materialized (
               select * from ratings
               where player = $1
                 and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
                 and ($8::text is null or (select kind from games where id = game_id) = $8)
           )
           select end_seq as "end_seq!", game_id as "game_id!", ended_at as "ended_at!",
                  rating as "rating!", deviation as "deviation!", change as "change!", voided as "voided!"
           from (
               (select * from own
                where $3::date is null and $4::date is null and end_seq < coalesce($2, 9e18::bigint)
                order by end_seq desc limit $7)
               union all
               (select * from own
                where ($3 is not null or $4 is not null)
                  and ended_at >= (select coalesce($3::timestamp at time zone time_zone, '-infinity') from ledger)
                  and (ended_at, end_seq) < (
                      (select coalesce((select ended_at from ratings where player = $1 and end_seq = $2),
                                       $4::timestamp at time zone time_zone, 'infinity') from ledger),
                      coalesce($2, 0)
                  )
                order by ended_at desc, end_seq desc limit $7)
           ) as page
           order by case when $3 is null and $4 is null then null else ended_at end desc, end_seq desc"#,
        player.0,
        before_end_seq,
        filter.since,
        filter.until,
        filter.box_rows,
        filter.box_cols, limit, filter.kind_name(), )
    .fetch_all(connection)
    .await?;
    let steps = rows.into_iter().map(|row| RatingStep {
        end_seq: row.end_seq,
        game_id: GameId(row.game_id),
        ended_at: row.ended_at,
        value: row.rating,
        deviation: row.deviation,
        change: row.change,
        voided: row.voided,
    });
    Ok(steps.collect())
}
