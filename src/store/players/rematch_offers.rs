//! `rematch_offers`, by which a player's offers are found when another game of theirs begins.

use crate::game::GameId;
use crate::store::{Connection, Result};

/// The steps by which a statement that starts games takes their players' offers.
pub(in crate::store) const TAKE: &str = include_str!("take_offers.sql");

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
