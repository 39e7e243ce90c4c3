//! Counting endings and voidings. Live ones and rebuilds both count with this, in one order.

use super::standings::{self, Figures, RatingChanges, Side, StandingRecord};
use super::voiding;
use crate::game::GameId;
use crate::rules::Edge;
use crate::store::columns::column;
use crate::store::games::moves;
use crate::store::{Connection, Result};
use sqlx::types::Json;
use std::collections::HashMap;
use std::ops::RangeInclusive;

type Openings = HashMap<GameId, Edge>;

/// Adds games that this transaction has ended to the totals, standings and ratings, by their `end_seq`
/// numbers.
pub async fn count_new_endings(
    connection: &mut Connection,
    endings: RangeInclusive<i64>,
    time_zone: &str,
) -> Result<RatingChanges> {
    let sides = add_totals(connection, &endings, time_zone, 1, None).await?;
    standings::advance(connection, sides, Figures::Real).await
}

/// Counts whatever endings and voidings have these numbers, in their order.
pub async fn count_all(
    connection: &mut Connection,
    numbers: RangeInclusive<i64>,
    time_zone: &str,
    figures: Figures,
) -> Result<RatingChanges> {
    let (mut next, last) = numbers.into_inner();
    let voidings = sqlx::query_scalar!(
        "select end_seq from voidings where end_seq between $1 and $2 order by 1",
        next,
        last
    );
    let mut rating_changes = RatingChanges::new();
    for end_seq in voidings.fetch_all(&mut *connection).await?.into_iter().chain([last + 1]) {
        if next < end_seq {
            let sides = add_any_totals(connection, next..=end_seq - 1, time_zone, 1).await?;
            rating_changes.extend(standings::advance(connection, sides, figures).await?);
        }
        if end_seq <= last {
            let voided = voiding::find(connection, end_seq).await?;
            add_any_totals(connection, voided.ended_seq..=voided.ended_seq, time_zone, -1).await?;
            voiding::take_out(connection, &voided, figures).await?;
        }
        next = end_seq + 1;
    }
    Ok(rating_changes)
}

/// Waits for any running `dotbox stats` command, whose recount would miss an [`uncount`]. Call this before locking the
/// ledger, so that endings do not wait too.
pub async fn wait_for_recount(connection: &mut Connection) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock_shared(hashtextextended('dotbox stats', 'ledger'::regclass::oid::bigint))")
        .execute(connection)
        .await?;
    Ok(())
}

/// Takes games that have no players out of the totals, as if they had never been there.
pub async fn uncount(connection: &mut Connection, ids: &[GameId], time_zone: &str) -> Result<()> {
    let ids = column(ids, |id| id.0);
    let counted = sqlx::query_scalar!(
        r#"select end_seq as "end_seq!" from games where id = any ($1) and voided_at is null"#,
        &ids
    );
    for end_seq in counted.fetch_all(&mut *connection).await? {
        add_any_totals(connection, end_seq..=end_seq, time_zone, -1).await?;
    }
    // Taking them out has counted each as voided, so that is undone.
    sqlx::query!(
        "update game_totals t set voided = voided - gone.games
         from (
             select day, box_rows, box_cols, count(*) as games
             from games cross join lateral (values ((ended_at at time zone $2)::date), ('infinity')) as d (day)
             where id = any ($1) group by 1, 2, 3
         ) as gone
         where (t.day, t.box_rows, t.box_cols, t.kind, t.rated) = (gone.day, gone.box_rows, gone.box_cols, 'imported', false)",
        &ids,
        time_zone,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// As [`add_totals`], for games that may have been packed.
async fn add_any_totals(
    connection: &mut Connection,
    endings: RangeInclusive<i64>,
    time_zone: &str,
    sign: i32,
) -> Result<Vec<Side>> {
    let ids = sqlx::query_scalar!(
        "select id from games where end_seq between $1 and $2 and status = 'finished' and ply > 0",
        endings.start(),
        endings.end()
    );
    let ids: Vec<_> = ids.fetch_all(&mut *connection).await?.into_iter().map(GameId).collect();
    let openings = moves::openings(connection, &ids).await?;
    add_totals(connection, &endings, time_zone, sign, Some(&openings)).await
}

async fn add_totals(
    connection: &mut Connection,
    endings: &RangeInclusive<i64>,
    time_zone: &str,
    sign: i32,
    openings: Option<&Openings>,
) -> Result<Vec<Side>> {
    let sides = sqlx::query_file_as!(
        Side,
        "src/store/stats/add_totals.sql",
        endings.start(),
        endings.end(),
        time_zone,
        sign,
        openings.map(Json) as _
    );
    Ok(sides.fetch_all(connection).await?)
}
