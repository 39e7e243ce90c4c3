//! The jobs that only look after tables.

use super::Result;
use super::jobs::Next;
use crate::store::backfills::{self, Task};
use crate::store::games::{by_ending, metadata, packing, player_games};
use crate::store::{Store, auth, live, matchmaking, stats, tournaments, webhooks};
use std::time::{Duration, Instant};

pub async fn index_ended_games(store: Store) -> Result<Next> {
    Ok(Next::at_once_if(player_games::catch_up(&mut *store.acquire().await?).await?))
}

pub async fn pack_ended_games(store: Store) -> Result<Next> {
    let mut transaction = store.begin().await?;
    let has_more = packing::pack_new(&mut transaction).await?;
    transaction.commit().await?;
    Ok(Next::at_once_if(has_more))
}

/// Does a part of the work on old games that migrations have left.
pub async fn backfill(store: Store) -> Result<Next> {
    let (mut transaction, started) = (store.begin().await?, Instant::now());
    let has_worked = match backfills::first_pending(&mut transaction).await? {
        Some(Task::BotTotals) => stats::backfill::bot_totals(&mut transaction).await?,
        Some(Task::GameTotals) => stats::backfill::game_totals(&mut transaction).await?,
        Some(Task::AbortTotals) => stats::backfill::abort_totals(&mut transaction).await?,
        Some(Task::Seats) => by_ending::backfill(&mut transaction).await?,
        Some(Task::ActiveTotals) => stats::backfill::active_totals(&mut transaction).await?,
        Some(Task::Metadata) => metadata::backfill(&mut transaction).await?,
        Some(Task::Packing) => packing::pack_old(&mut transaction).await?,
        None => return Ok(Next::Never),
    };
    transaction.commit().await?;
    // Resting as long as it has worked leaves the database to the players for half the time.
    Ok(Next::After(if has_worked { started.elapsed() } else { Duration::from_secs(1) }))
}

pub async fn delete_expired(store: Store) -> Result<Next> {
    const ROWS_AT_ONCE: i64 = 500;
    let connection = &mut *store.acquire().await?;
    // Each is tried, so that one which fails holds up no other.
    let outcomes = [
        auth::tokens::delete_expired(connection, ROWS_AT_ONCE).await,
        auth::idempotency::delete_expired(connection, ROWS_AT_ONCE).await,
        live::delete_late_changes(connection, ROWS_AT_ONCE).await,
        tournaments::events::delete_old(connection, ROWS_AT_ONCE).await,
        matchmaking::delete_old_aborts(connection, ROWS_AT_ONCE).await,
        stats::rankings::delete_lapsed(connection, ROWS_AT_ONCE).await,
        webhooks::deliveries::delete_expired(connection, ROWS_AT_ONCE).await,
    ];
    let deleted = outcomes.into_iter().collect::<crate::store::Result<Vec<_>>>()?;
    Ok(Next::at_once_if(deleted.contains(&ROWS_AT_ONCE.unsigned_abs())))
}
