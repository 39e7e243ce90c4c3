//! Counting existing games into the tables that a migration has added. Each step returns whether it did anything.

use super::ledger;
use crate::store::backfills::{self, Task};
use crate::store::{Result, Transaction};

/// Endings wait for each step, so it must be short.
const ENDINGS_AT_ONCE: i64 = 2000;
const PLAYERS_AT_ONCE: i64 = 25;

/// Fills `bot_totals`. It counts voided games too, since their voiding has subtracted them already, or will.
pub async fn bot_totals(transaction: &mut Transaction<'_>) -> Result<bool> {
    ledger::lock(transaction).await?;
    let Some(endings) = backfills::take(transaction, Task::BotTotals, ENDINGS_AT_ONCE).await?
    else {
        return Ok(false);
    };
    sqlx::query!(
        "insert into bot_totals as t
         select d.day, box_rows, box_cols, rated, kind, bot, sum(won::int), sum(lost::int), sum(drawn::int)
         from bot_results cross join lateral (
             values ((ended_at at time zone (select time_zone from ledger))::date), ('infinity')
         ) as d (day)
         where end_seq between $1 and $2
         group by d.day, box_rows, box_cols, rated, kind, bot
         on conflict (day, box_rows, box_cols, kind, rated, bot) do update set
             wins = t.wins + excluded.wins, losses = t.losses + excluded.losses, draws = t.draws + excluded.draws",
        endings.start(),
        endings.end(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(true)
}

pub async fn abort_totals(transaction: &mut Transaction<'_>) -> Result<bool> {
    ledger::lock(transaction).await?;
    let Some(endings) = backfills::take(transaction, Task::AbortTotals, ENDINGS_AT_ONCE).await?
    else {
        return Ok(false);
    };
    sqlx::query!(
        "insert into abort_totals as t
         select d.day, box_rows, box_cols, rated, kind, outcome, count(*), sum(wait_ms)
         from abort_results cross join lateral (
             values ((ended_at at time zone (select time_zone from ledger))::date), ('infinity')
         ) as d (day)
         where end_seq between $1 and $2
         group by d.day, box_rows, box_cols, rated, kind, outcome
         on conflict (day, box_rows, box_cols, kind, rated, outcome) do update set
             games = t.games + excluded.games, wait_ms = t.wait_ms + excluded.wait_ms",
        endings.start(),
        endings.end(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(true)
}

/// Takes result-only games out of the counts by finish reason, in which stored format 2 has them.
pub async fn game_totals(transaction: &mut Transaction<'_>) -> Result<bool> {
    ledger::lock(transaction).await?;
    let Some(endings) = backfills::take(transaction, Task::GameTotals, ENDINGS_AT_ONCE).await?
    else {
        return Ok(false);
    };
    sqlx::query!(
        "insert into game_totals as t
         select d.day, box_rows, box_cols, rated, kind, 0, 0, 0, 0, -sum(completed), -sum(resignation), -sum(timeout), -sum(agreement), 0, 0
         from guessed_reasons cross join lateral (
             values ((ended_at at time zone (select time_zone from ledger))::date), ('infinity')
         ) as d (day)
         where end_seq between $1 and $2
         group by d.day, box_rows, box_cols, rated, kind
         on conflict (day, box_rows, box_cols, kind, rated) do update set
             completed = t.completed + excluded.completed, resignation = t.resignation + excluded.resignation,
             timeout = t.timeout + excluded.timeout, agreement = t.agreement + excluded.agreement",
        endings.start(),
        endings.end(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(true)
}

pub async fn active_totals(transaction: &mut Transaction<'_>) -> Result<bool> {
    ledger::lock(transaction).await?;
    let Some(players) = backfills::take(transaction, Task::ActiveTotals, PLAYERS_AT_ONCE).await?
    else {
        return Ok(false);
    };
    sqlx::query!(
        "insert into active_totals as t
         select coalesce(box_rows, 0), coalesce(box_cols, 0), coalesce(kind, ''), coalesce(rated::text, ''), day, count(distinct player)
         from player_totals where player between $1 and $2 and isfinite(day) and wins + losses + draws > 0
         group by day, cube (box_rows, box_cols, kind, rated)
         on conflict (box_rows, box_cols, kind, rated, day) do update set players = t.players + excluded.players",
        players.start(),
        players.end(),
    )
    .execute(&mut **transaction)
    .await?;
    Ok(true)
}
