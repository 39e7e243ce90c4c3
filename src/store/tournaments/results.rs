//! What an ending, a voiding or a demotion does to a tournament's scores, in its own commit. An arena's scores change
//! only with the ledger locked.

use crate::game::{GameId, TournamentId};
use crate::rules::Seat;
use crate::store::columns::{column, seat};
use crate::store::players::PlayerKey;
use crate::store::stats::ledger;
use crate::store::{Connection, Result, Transaction};
use crate::tournament::{Demotion, Tournament};

/// Counts the endings of these games in their tournaments. A game in no tournament is skipped.
pub async fn count_endings(transaction: &mut Transaction<'_>, ids: &[GameId]) -> Result<()> {
    sqlx::query_file!("src/store/tournaments/count_endings.sql", &column(ids, |id| id.0))
        .execute(&mut **transaction)
        .await?;
    add_to_arenas(transaction, ids, 1, false).await
}

pub async fn count_voiding(
    transaction: &mut Transaction<'_>,
    id: GameId,
    end_seq: i64,
) -> Result<()> {
    sqlx::query!(
        "with task as (insert into tournament_tasks (tournament_id) select tournament_id from games where id = $1 returning tournament_id)
         update tournament_games set end_seq = $2 where tournament_id = (table task) and game_id = $1",
        id.0,
        end_seq,
    )
    .execute(&mut **transaction)
    .await?;
    add_to_arenas(transaction, &[id], -1, true).await
}

pub async fn demote(
    transaction: &mut Transaction<'_>,
    tournament: &Tournament,
    players: &[PlayerKey],
    demotion: Demotion,
) -> Result<()> {
    if tournament.is_arena() {
        ledger::lock(transaction).await?;
    }
    let players = column(players, |key| key.0);
    sqlx::query_file!(
        "src/store/tournaments/demote.sql",
        tournament.id.0,
        &players,
        demotion as i32,
        tournament.is_arena()
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub async fn disqualify(
    transaction: &mut Transaction<'_>,
    tournament: &Tournament,
    player: PlayerKey,
) -> Result<()> {
    if !tournament.is_arena() {
        return demote(transaction, tournament, &[player], Demotion::Disqualified).await;
    }
    ledger::lock(transaction).await?;
    let games = column(&games_of(transaction, tournament.id, player).await?, |it| it.0);
    add_to_arenas(transaction, &games, -1, false).await?;
    demote(transaction, tournament, &[player], Demotion::Disqualified).await?;
    add_to_arenas(transaction, &games, 1, false).await
}

/// A player's games and searches in a tournament, each with their seat, and with any in play first.
pub async fn games_of(
    connection: &mut Connection,
    id: TournamentId,
    player: PlayerKey,
) -> Result<Vec<(GameId, Seat)>> {
    let rows = sqlx::query!(
        r#"select game_id as "game_id!", seat as "seat!: i16"
           from (
               select game_id from pairings
               where tournament_id = $1 and (select seed from entrants where tournament_id = $1 and player = $2) in (seed_1, seed_2)
               union select game_id from arena_meetings where tournament_id = $1 and starter = $2
               union select game_id from arena_meetings where tournament_id = $1 and other = $2
               union select game_id from seats
               where player = $2 and end_seq is null and (select tournament_id = $1 from games where id = game_id)
           ) as own
           cross join lateral (select seat, end_seq from seats where game_id = own.game_id and player = $2 offset 0) as s
           order by end_seq desc"#,
        id.0,
        player.0,
    );
    rows.fetch_all(connection)
        .await?
        .into_iter()
        .map(|row| Ok((GameId(row.game_id), seat(row.seat)?)))
        .collect()
}

async fn add_to_arenas(
    connection: &mut Connection,
    ids: &[GameId],
    sign: i32,
    is_voiding: bool,
) -> Result<()> {
    sqlx::query_file!(
        "src/store/tournaments/add_results.sql",
        &column(ids, |id| id.0),
        sign,
        is_voiding
    )
    .execute(connection)
    .await?;
    Ok(())
}
