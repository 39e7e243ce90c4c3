//! Finding the games whose time is up.

use super::{Connection, Result};
use crate::game::GameId;

pub struct Woken {
    /// The games that are past their deadline.
    pub overdue: Vec<GameId>,
    /// Whether the limit was reached.
    pub more: bool,
}

/// Looks at up to `limit` games whose `wake_at` has come. One that still has time sleeps until its
/// [earliest deadline](crate::game::Game::earliest_deadline). An overdue one is leased to the
/// caller for a second, after which any instance may end it.
pub async fn wake(connection: &mut Connection, limit: u16) -> Result<Woken> {
    let rows = sqlx::query!(
        r#"update games set wake_at = case
               when deadline <= now() then now() + interval '1 second'
               when status = 'waiting' or num_nulls(move_seconds, initial_seconds) = 2 then deadline
               else least(deadline, now() + interval '1 millisecond'
                    * case mover when 1 then remaining_ms_2 else remaining_ms_1 end)
           end
           where id = any (array(
               select id from games where wake_at <= now()
               order by wake_at limit $1 for no key update skip locked
           ))
           returning id, deadline <= now() as "overdue!""#,
        i64::from(limit),
    )
    .fetch_all(connection)
    .await?;
    let more = rows.len() == usize::from(limit);
    Ok(Woken {
        overdue: rows.iter().filter(|row| row.overdue).map(|row| GameId(row.id)).collect(),
        more,
    })
}
