//! Finding the games whose time is up, and the bots that have not moved.

use crate::game::{Game, GameId};
use crate::store::{Connection, Result};

pub struct Woken {
    /// The games that are past their deadline, or whose bot's lease or rematch offer has run out.
    pub due: Vec<GameId>,
    /// Whether the limit was reached.
    pub more: bool,
}

/// Looks at up to `limit` games whose `wake_at` has come. One that still has time sleeps until
/// [its next](Game::wake_at). One that is due is leased to the caller, after which any instance may
/// take it. Time counts only as far as moves are known to have been storable.
pub async fn wake(connection: &mut Connection, limit: u16) -> Result<Woken> {
    let rows = sqlx::query!(
        r#"with woken as materialized (
               select id, kind = 'bot' and status = 'active'
                          and (select bot is not null from seats where game_id = g.id and seat = mover)
                          as bot_on_turn
               from games g where wake_at <= (select least(alive_at, now()) from uptime) order by wake_at limit $1 for no key update skip locked
           )
           update games set wake_at = case
               when bot_on_turn then now() + $2 * interval '1 second'
               when coalesce(deadline, rematch_lapses_at) <= now() then now() + interval '1 second'
               when status = 'finished' then rematch_lapses_at
               when status = 'waiting' or num_nulls(move_seconds, initial_seconds) = 2 then deadline
               else least(deadline, now() + interval '1 millisecond'
                    * case mover when 1 then remaining_ms_2 else remaining_ms_1 end)
           end
           from woken
           where games.id = woken.id
           returning games.id, (bot_on_turn or coalesce(deadline, rematch_lapses_at) <= now()) is true as "due!""#,
        i64::from(limit),
        Game::BOT_LEASE.as_seconds_f64(),
    )
    .fetch_all(connection)
    .await?;
    let more = rows.len() == usize::from(limit);
    Ok(Woken { due: rows.iter().filter(|row| row.due).map(|row| GameId(row.id)).collect(), more })
}
