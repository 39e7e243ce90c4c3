//! Matchmaking searches. A search is a waiting game that is marked `matchmade`.

use crate::game::{Clock, Game, GameId};
use crate::rules::Size;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};

/// What two searches must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub size: Size,
    pub clock: Option<Clock>,
    pub rated: bool,
}

/// Makes searchers with the same terms take turns. If they did not, two that came at once would
/// both find nobody, and both wait.
pub async fn lock_pool(transaction: &mut Transaction<'_>, terms: Terms) -> Result<()> {
    let [per_move, initial, increment] =
        Clock::fields(terms.clock).map(|seconds| seconds.unwrap_or(0));
    let name =
        format!("dotbox search {} {per_move} {initial} {increment} {}", terms.size, terms.rated);
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended($1, 0))", name)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

/// The oldest search with these terms that has not expired.
pub async fn oldest(connection: &mut Connection, terms: Terms) -> Result<Option<GameId>> {
    let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(terms.clock);
    let found = sqlx::query_scalar!(
        "with searching as materialized (
             select * from games
             where matchmade and status = 'waiting' and box_rows = $1::smallint and box_cols = $2::smallint
         )
         select id from searching
         where rated = $3 and deadline > clock_timestamp()
           and (move_seconds, initial_seconds, increment_seconds) is not distinct from ($4::int, $5::int, $6::int)
         order by id limit 1",
        i16::from(terms.size.box_rows()),
        i16::from(terms.size.box_cols()),
        terms.rated,
        move_seconds,
        initial_seconds,
        increment_seconds,
    )
    .fetch_optional(connection)
    .await?;
    Ok(found.map(GameId))
}

/// A player's games in play that began as searches.
pub async fn of_player(connection: &mut Connection, player: PlayerKey) -> Result<Vec<GameId>> {
    let found = sqlx::query_scalar!(
        "select game_id from seats s
         where player = $1 and end_seq is null and (
             select matchmade and rematch_of is null from games where id = s.game_id
         )",
        player.0,
    )
    .fetch_all(connection)
    .await?;
    Ok(found.into_iter().map(GameId).collect())
}

/// Whether the player has opened another search since `matched` started.
pub async fn has_searched_since(
    connection: &mut Connection,
    player: PlayerKey,
    matched: &Game,
) -> Result<bool> {
    let found = sqlx::query_scalar!(
        r#"select exists (
               select from seats s where player = $1 and game_id > $2 and (
                   select matchmade and rematch_of is null and created_at >= $3
                   from games where id = s.game_id
               )
           ) as "found!""#,
        player.0,
        matched.id.0,
        matched.started_at,
    );
    Ok(found.fetch_one(connection).await?)
}
