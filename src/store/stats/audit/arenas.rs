//! Checking and mending the arenas' standings.

use crate::store::{Connection, Result, Transaction};
use sqlx::Executor;

/// What the arenas' games add up to, in the shapes of the tables that keep count.
const DUE: &str = "
    with due as (
        select e.tournament_id, e.player, coalesce(r.wins, 0) as wins, coalesce(r.losses, 0) as losses, coalesce(r.draws, 0) as draws
        from entrants e left join (
            select tournament_id, player, count(*) filter (where has_won) as wins,
                   count(*) filter (where not has_won) as losses, count(*) filter (where has_won is null) as draws
            from (
                select t.tournament_id, s.player, voided_at, demotion = 2 as is_disqualified,
                       count(*) filter (where demotion = 2) over (partition by g.id) as disqualified, winner = seat as is_winner
                from tournament_games t join games g on g.id = t.game_id join seats s on s.game_id = g.id
                     join entrants e on (e.tournament_id, e.player) = (t.tournament_id, s.player)
                where g.round is null and status = 'finished'
            ) as sides
            cross join lateral (select case when disqualified = 1 then not is_disqualified else is_winner end as has_won) as counted
            where disqualified = 1 or disqualified = 0 and voided_at is null
            group by 1, 2
        ) as r using (tournament_id, player)
    )";
const POINT_COUNTS: &str = "
    select tournament_id, half_points - (demotion << 24), count(*) from entrants
    where (games > 0 or demotion > 0) and tournament_id in (select id from tournaments where format = 'arena') group by 1, 2";
const GAME_COUNTS: &str = "
    select tournament_id, half_points - (demotion << 24), games, count(*) from entrants
    where (games > 0 or demotion > 0) and tournament_id in (select id from tournaments where format = 'arena') group by 1, 2, 3";

/// How many rows of the arenas' standings are not as their games say. Needs a planned snapshot.
pub async fn count_wrong(connection: &mut Connection) -> Result<i64> {
    let differing = |due: &str, kept: &str| {
        let kept = format!("select * from {kept} where players <> 0");
        format!(
            "(select count(*) from (({due} except {kept}) union ({kept} except {due})) as differing)"
        )
    };
    let sql = format!(
        "{DUE} select {} + {} + (select count(*) from (table due except select tournament_id, player, wins, losses, draws from entrants) as differing)",
        differing(POINT_COUNTS, "arena_point_counts"),
        differing(GAME_COUNTS, "arena_game_counts"),
    );
    Ok(sqlx::query_scalar(sqlx::AssertSqlSafe(sql)).fetch_one(connection).await?)
}

/// Counts the arenas' games again. The ledger must be locked.
pub async fn mend(transaction: &mut Transaction<'_>) -> Result<()> {
    let sql = format!(
        "{DUE} update entrants e set (wins, losses, draws) = (due.wins, due.losses, due.draws) from due
         where (e.tournament_id, e.player) = (due.tournament_id, due.player) and (e.wins, e.losses, e.draws) <> (due.wins, due.losses, due.draws);
         delete from arena_point_counts; insert into arena_point_counts {POINT_COUNTS};
         delete from arena_game_counts; insert into arena_game_counts {GAME_COUNTS}"
    );
    transaction.execute(sqlx::AssertSqlSafe(sql)).await?;
    Ok(())
}
