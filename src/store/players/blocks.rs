//! The `blocks` table.

use super::PlayerKey;
use crate::game::{Name, PlayerId};
use crate::store::columns::{checked, optional};
use crate::store::{Connection, Result, Transaction};

/// A player whom another has blocked.
pub struct Blocked {
    pub key: PlayerKey,
    pub id: PlayerId,
    pub name: Option<Name>,
}

/// Returns false if `player`, who must be locked, has blocked `most` others already.
pub async fn insert(
    transaction: &mut Transaction<'_>,
    player: PlayerKey,
    other: PlayerKey,
    most: i64,
) -> Result<bool> {
    let has_room = sqlx::query_scalar!(
        r#"with room as (select count(*) < $3 as has_room from blocks where player = $1 and other <> $2),
           added as (insert into blocks (player, other) select $1, $2 from room where has_room on conflict do nothing)
           select has_room as "has_room!" from room"#,
        player.0,
        other.0,
        most,
    );
    Ok(has_room.fetch_one(&mut **transaction).await?)
}

pub async fn delete(
    connection: &mut Connection,
    player: &PlayerId,
    other: &PlayerId,
) -> Result<()> {
    sqlx::query!(
        "delete from blocks
         where player = (select key from players where id = $1) and other = (select key from players where id = $2)",
        player.as_str(),
        other.as_str(),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Those whom `player` has blocked, in the order of their keys from `after`.
pub async fn list(
    connection: &mut Connection,
    player: PlayerKey,
    after: i64,
    limit: i64,
) -> Result<Vec<Blocked>> {
    let rows = sqlx::query!(
        r#"select p.key, p.id as "id!", p.name
           from blocks cross join lateral (select * from players where key = other offset 0) as p
           where player = $1 and other > $2 order by other limit $3"#,
        player.0,
        after,
        limit,
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    rows.map(|row| {
        Ok(Blocked { key: PlayerKey(row.key), id: checked(row.id)?, name: optional(row.name)? })
    })
    .collect()
}
