//! `rematch_offers`, by which a player's offers are found when another game of theirs begins.

use crate::game::{GameId, PlayerId};
use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction};

/// Notes the offer that a stored game has.
pub async fn note(connection: &mut Connection, game: GameId) -> Result<()> {
    sqlx::query!(
        "insert into rematch_offers
         select player, game_id from seats
         where game_id = $1 and seat = (select rematch_offered_by from games where id = $1) and player is not null
         on conflict do nothing",
        game.0,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Forgets the offers of these players, and locks and returns the games that had them.
pub async fn take(transaction: &mut Transaction<'_>, players: &[&PlayerId]) -> Result<Vec<GameId>> {
    // The games are locked first and in order, so that two of these cannot deadlock.
    let games = sqlx::query_scalar!(
        r#"with offerers as materialized (select key from players where id = any ($1)),
           locked as materialized (
               select id from games
               where id = any (array(select game_id from rematch_offers where player = any (array(table offerers))))
               order by id for no key update
           ),
           forgotten as (
               delete from rematch_offers
               where player = any (array(table offerers)) and game_id = any (array(table locked))
           )
           select id as "id!" from locked"#,
        column(players, |id| id.as_str()) as _,
    );
    Ok(games.fetch_all(&mut **transaction).await?.into_iter().map(GameId).collect())
}
