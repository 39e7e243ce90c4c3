//! The leaderboards follow from the real standings, so they are checked against those, and mended
//! after them.

use super::Difference;
use crate::store::{Connection, Result};
use sqlx::Executor;

pub async fn compare(connection: &mut Connection) -> Result<[Difference; 2]> {
    let entries = sqlx::query_scalar(
        "with differing as (
             select player
             from leaderboard_due due
             full join (select * from leaderboard_entries where (until <= now()) is not true) as entry
                 using (player, board)
             where (due.score, due.until) is distinct from (entry.score, entry.until)
         ),
         noted as (insert into suspects select distinct player from differing on conflict do nothing)
         select count(*) from differing",
    )
    .fetch_one(&mut *connection)
    .await?;
    let counts = sqlx::query_scalar!(
        r#"select count(*) as "rows!"
           from leaderboard_counts kept
           full join (
               select board, floor(score)::int as points, count(*) as players
               from leaderboard_entries group by 1, 2
           ) as due using (board, points)
           where coalesce(kept.players, 0) <> coalesce(due.players, 0)"#,
    )
    .fetch_one(connection)
    .await?;
    Ok([
        Difference { table: "leaderboard_entries", rows: entries },
        Difference { table: "leaderboard_counts", rows: counts },
    ])
}

pub async fn mend(connection: &mut Connection) -> Result<()> {
    connection
        .execute(
            "delete from leaderboard_entries where player in (table suspects);
             insert into leaderboard_entries select * from leaderboard_due where player in (table suspects);
             delete from leaderboard_counts;
             insert into leaderboard_counts
             select board, floor(score), count(*) from leaderboard_entries group by 1, 2",
        )
        .await?;
    Ok(())
}
