//! What an ending or a voiding does to its tournament, in its own commit and with the ledger locked.

use crate::game::GameId;
use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction};
use sqlx::Executor;

/// Passes over those of these games that are in no tournament.
pub async fn count_endings(transaction: &mut Transaction<'_>, ids: &[GameId]) -> Result<()> {
    sqlx::query!(
        "with ended as materialized (select * from games where id = any ($1) and tournament_id is not null),
         numbered as (
             insert into tournament_games select tournament_id, id, end_seq from ended
             on conflict (tournament_id, game_id) do update set end_seq = excluded.end_seq
         ),
         unmet as (delete from arena_meetings where game_id = any (array(select id from ended where status = 'aborted')))
         update entrants set withdrawn = true where ctid = any (array(
             select (select ctid from entrants where tournament_id = g.tournament_id
                       and player = (select player from seats where game_id = g.id and seat = 3 - winner))
             from ended g where round is not null and reason = 'timeout' and ply < 2
         ))",
        &column(ids, |id| id.0),
    )
    .execute(&mut **transaction)
    .await?;
    add_to_arenas(transaction, ids, 1).await
}

pub async fn count_voiding(
    transaction: &mut Transaction<'_>,
    id: GameId,
    end_seq: i64,
) -> Result<()> {
    sqlx::query!(
        "update tournament_games set end_seq = $2
         where tournament_id = (select tournament_id from games where id = $1) and game_id = $1",
        id.0,
        end_seq,
    )
    .execute(&mut **transaction)
    .await?;
    add_to_arenas(transaction, &[id], -1).await
}

async fn add_to_arenas(connection: &mut Connection, ids: &[GameId], sign: i32) -> Result<()> {
    sqlx::query_file!("src/store/tournaments/add_results.sql", &column(ids, |id| id.0), sign)
        .execute(connection)
        .await?;
    Ok(())
}

/// What the arenas' games add up to, in the shapes of the tables that keep count.
const DUE: &str = "
    with due as (
        select e.tournament_id, e.player, coalesce(r.wins, 0) as wins, coalesce(r.losses, 0) as losses, coalesce(r.draws, 0) as draws
        from entrants e left join (
            select t.tournament_id, s.player, count(*) filter (where winner = seat) as wins,
                   count(*) filter (where winner <> seat) as losses, count(*) filter (where winner is null) as draws
            from tournament_games t join games g on g.id = t.game_id join seats s on s.game_id = g.id
            where g.round is null and status = 'finished' and voided_at is null group by 1, 2
        ) as r using (tournament_id, player)
    )";
const POINT_COUNTS: &str =
    "select tournament_id, half_points, count(*) from entrants where games > 0 group by 1, 2";
const GAME_COUNTS: &str = "select tournament_id, half_points, games, count(*) from entrants where games > 0 group by 1, 2, 3";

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
