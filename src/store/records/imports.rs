//! The `imports` table, by which a record that comes again finds its game.

use crate::game::GameId;
use crate::store::columns::column;
use crate::store::{Result, Transaction};
use std::collections::HashMap;

/// The hash of what identifies a record.
pub type Identity = [u8; 32];

/// Notes that each record is to become that game, unless it has become one before, or earlier in the
/// list. Returns the game of each.
pub async fn claim(
    transaction: &mut Transaction<'_>,
    claims: &[(Identity, GameId)],
    linked: bool,
) -> Result<Vec<GameId>> {
    let identities = column(claims, |(identity, _)| *identity);
    // In one order, so that two imports of the same records cannot deadlock.
    sqlx::query!(
        "insert into imports (identity, game_id, linked)
         select identity, id, $3 from unnest($1::bytea[], $2::uuid[]) with ordinality as claim (identity, id, number)
         order by identity, number on conflict do nothing",
        &identities as _,
        &column(claims, |(_, id)| id.0),
        linked,
    )
    .execute(&mut **transaction)
    .await?;
    let games = sqlx::query_scalar!(
        r#"select (select game_id from imports where identity = claim.identity) as "id!"
           from unnest($1::bytea[]) with ordinality as claim (identity, number) order by number"#,
        &identities as _,
    );
    Ok(games.fetch_all(&mut **transaction).await?.into_iter().map(GameId).collect())
}

/// The games that these records became without their players. They count as linked from now on.
pub async fn take_unlinked(
    transaction: &mut Transaction<'_>,
    identities: &[Identity],
) -> Result<HashMap<Vec<u8>, GameId>> {
    let rows = sqlx::query!(
        "update imports set linked = true where identity = any ($1) and not linked returning identity, game_id",
        identities as _
    );
    Ok(rows
        .fetch_all(&mut **transaction)
        .await?
        .into_iter()
        .map(|row| (row.identity, GameId(row.game_id)))
        .collect())
}

pub async fn redirect(
    transaction: &mut Transaction<'_>,
    identity: &Identity,
    id: GameId,
) -> Result<()> {
    sqlx::query!("update imports set game_id = $2 where identity = $1", identity, id.0)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}
