//! Games' metadata, and `metadata_entries`, the index by which a game is found from one entry.

use crate::game::{Game, GameId};
use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction};
use sqlx::types::Json;
use uuid::Uuid;

const GAMES_AT_ONCE: i64 = 2000;

/// Stores the metadata of a game that this transaction has locked.
pub async fn replace(transaction: &mut Transaction<'_>, game: &Game) -> Result<()> {
    unindex(transaction, &[game.id]).await?;
    sqlx::query!(
        "update games set metadata = $2 where id = $1",
        game.id.0,
        Json(&game.metadata) as _
    )
    .execute(&mut **transaction)
    .await?;
    index(transaction, &[game.id.0]).await
}

async fn index(connection: &mut Connection, ids: &[Uuid]) -> Result<()> {
    sqlx::query!("insert into metadata_entries select * from metadata_due where game_id = any ($1) on conflict do nothing", ids).execute(connection).await?;
    Ok(())
}

pub(super) async fn unindex(connection: &mut Connection, ids: &[GameId]) -> Result<()> {
    sqlx::query!(
        "delete from metadata_entries where ctid = any (array(
             select (select ctid from metadata_entries where (hash, game_id) = (due.hash, due.game_id))
             from metadata_due due where game_id = any ($1)
         ))",
        &column(ids, |id| id.0),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Indexes some of the games from before there was an index, newest first. Returns whether it did.
pub async fn backfill(transaction: &mut Transaction<'_>) -> Result<bool> {
    // The lock keeps a game's metadata from being replaced between our reading it and our commit.
    let described = sqlx::query_scalar!(
        r#"with task as materialized (select before_id from backfills where task = 'metadata' for update skip locked),
         next as materialized (select id from games where id < (select before_id from task) order by id desc limit $1),
         described as materialized (
             select id from games where id = any (array(select id from next)) and metadata <> '{}' for share
         ),
         oldest as (select (select id from next order by id limit 1) from task),
         advanced as (update backfills set before_id = id from oldest where task = 'metadata' and id is not null),
         done as (delete from backfills using oldest where task = 'metadata' and id is null)
         select array(table described) as "ids!" from task"#,
        GAMES_AT_ONCE,
    );
    let Some(ids) = described.fetch_optional(&mut **transaction).await? else { return Ok(false) };
    index(transaction, &ids).await.and(Ok(true))
}

/// How many entries of the index are surplus, or, if it `is_complete`, missing. This reads every game.
pub async fn count_wrong(connection: &mut Connection, is_complete: bool) -> Result<i64> {
    let wrong = sqlx::query_scalar!(
        r#"select count(*) as "wrong!"
           from metadata_entries kept
           full join metadata_due due using (hash, game_id)
           where due.hash is null or kept.hash is null and $1"#,
        is_complete,
    );
    Ok(wrong.fetch_one(connection).await?)
}

/// Makes the index what the games say. This reads every game.
pub async fn mend(connection: &mut Connection) -> Result<()> {
    sqlx::query!(
        "with due as materialized (table metadata_due),
         surplus as (delete from metadata_entries e where not exists (select from due where (hash, game_id) = (e.hash, e.game_id)))
         insert into metadata_entries (table due except table metadata_entries) on conflict do nothing",
    )
    .execute(connection)
    .await?;
    Ok(())
}
