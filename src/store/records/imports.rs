//! The `imports` table, by which a record that comes again finds its game.

use crate::game::GameId;
use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction};
use std::collections::HashMap;

/// The hash of a record's `game_id`, or of its content.
pub type Identity = [u8; 32];

#[derive(Clone, Copy)]
pub struct Known {
    pub game: GameId,
    /// Whether the game was imported under a record's `game_id`. If not, a record with the same content may claim it.
    pub has_record_id: bool,
}

/// Imports take turns, so that what one has looked up holds until its commit.
pub async fn lock(transaction: &mut Transaction<'_>) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('dotbox imports', 'ledger'::regclass::oid::bigint))")
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

pub async fn find(
    connection: &mut Connection,
    identities: &[Identity],
) -> Result<HashMap<Vec<u8>, Known>> {
    let rows = sqlx::query!(
        "select identity, game_id, linked from imports where identity = any ($1)",
        identities as _
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    Ok(rows
        .map(|row| (row.identity, Known { game: GameId(row.game_id), has_record_id: row.linked }))
        .collect())
}

/// Maps each identity to its game, replacing any earlier mapping.
pub async fn store(
    transaction: &mut Transaction<'_>,
    entries: HashMap<Identity, Known>,
) -> Result<()> {
    let entries = Vec::from_iter(entries);
    sqlx::query!(
        "insert into imports (identity, game_id, linked) select * from unnest($1::bytea[], $2::uuid[], $3::bool[])
         on conflict (identity) do update set game_id = excluded.game_id, linked = excluded.linked",
        column(&entries, |(identity, _)| *identity) as _,
        &column(&entries, |(_, known)| known.game.0),
        &column(&entries, |(_, known)| known.has_record_id),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}
