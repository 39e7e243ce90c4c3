//! The `imports` table.

use crate::game::GameId;
use crate::store::{Result, Transaction};

/// Notes that a record is to become the game `id`, unless it has become one before: then returns that.
pub async fn claim(
    transaction: &mut Transaction<'_>,
    identity: &[u8; 32],
    id: GameId,
) -> Result<Option<GameId>> {
    let found = sqlx::query_scalar!(
        "insert into imports (identity, game_id) values ($1, $2)
         on conflict (identity) do update set identity = excluded.identity
         returning game_id",
        identity,
        id.0,
    )
    .fetch_one(&mut **transaction)
    .await?;
    Ok(Some(GameId(found)).filter(|found| *found != id))
}
