//! Matchmaking searches. A search is a waiting game that is marked `matchmade`.

use crate::game::fair_play::{ABORTS_PERIOD, MAX_ABORTS, PAUSE};
use crate::game::matching::Terms;
use crate::game::{Clock, Game, GameId, Name, PlayerId, Time};
use crate::store::columns::{checked, column, optional};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};
use std::collections::HashMap;

/// What matchmaking needs to know of a player who searches.
pub struct Searcher {
    pub key: PlayerKey,
    pub name: Option<Name>,
    /// Waiting and active games, without invitations.
    pub open_games: i64,
    /// Their search, and the games in play that their searches have just become.
    pub searches: Vec<GameId>,
    /// When they last aborted or missed matchmade games, newest first.
    pub aborts: Vec<Time>,
}

/// The terms as `searches` stores them.
pub(super) fn terms_key(terms: &Terms) -> String {
    let [per_move, initial, increment] =
        Clock::fields(terms.clock).map(|seconds| seconds.unwrap_or(0));
    let pool = terms.pool.as_ref().map(|pool| format!(" {}", pool.as_str())).unwrap_or_default();
    format!("{} {per_move} {initial} {increment} {}{pool}", terms.size, terms.rated)
}

/// Makes the batches of one pool take turns among all instances. If they did not, two searches that
/// came at once would both find nobody, and both wait.
pub async fn lock_pool(transaction: &mut Transaction<'_>, terms: &Terms) -> Result<()> {
    let name = format!("dotbox search {}", terms_key(terms));
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended($1, 0))", name)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

/// The pool's oldest searches, each with its player.
pub async fn oldest(
    connection: &mut Connection,
    terms: &Terms,
    limit: i64,
) -> Result<Vec<(GameId, PlayerKey)>> {
    // A range of one value keeps the planner to `searches_by_terms`.
    let rows = sqlx::query!(
        r#"select game_id, (select player from seats where game_id = s.game_id and seat = 1) as "player!"
           from searches s where terms between $1 and $1 order by terms, game_id limit $2"#,
        terms_key(terms),
        limit,
    );
    Ok(rows
        .fetch_all(connection)
        .await?
        .iter()
        .map(|row| (GameId(row.game_id), PlayerKey(row.player)))
        .collect())
}

/// Removes searches whose games wait no longer. An instance of the first release leaves those.
pub async fn forget(connection: &mut Connection, ids: &[GameId]) -> Result<()> {
    sqlx::query!("delete from searches where game_id = any ($1)", &column(ids, |id| id.0))
        .execute(connection)
        .await?;
    Ok(())
}

/// Those of these players who exist.
pub async fn searchers(
    connection: &mut Connection,
    ids: &[&PlayerId],
) -> Result<HashMap<PlayerId, Searcher>> {
    let rows = sqlx::query!(
        r#"select p.id as "id!", p.key, p.name, own.open_games as "open_games!", own.searches,
                  array(select ended_at from matchmade_aborts where player = p.key order by 1 desc limit $3) as "aborts!"
           from players p cross join lateral (
               select count(*) as open_games,
                      array_agg(game_id) filter (where (
                          select matchmade and rematch_of is null
                             and (started_at <= clock_timestamp() - $2 * interval '1 second') is not true
                          from games where id = s.game_id
                      )) as searches
               from seats s where player = p.key and end_seq is null and not open
           ) as own
           where p.id = any ($1)"#,
        column(ids, |id| id.as_str()) as _,
        Game::SEARCH_LIFE.as_seconds_f64(),
        MAX_ABORTS as i64,
    )
    .fetch_all(connection)
    .await?;
    let searchers = rows.into_iter().map(|row| {
        let searches = row.searches.into_iter().flatten().map(GameId).collect();
        let searcher = Searcher {
            key: PlayerKey(row.key),
            name: optional(row.name)?,
            open_games: row.open_games,
            searches,
            aborts: row.aborts,
        };
        Ok((checked(row.id)?, searcher))
    });
    searchers.collect()
}

/// Whether the player has opened another search since `matched` started.
pub async fn has_searched_since(
    connection: &mut Connection,
    player: PlayerKey,
    matched: &Game,
) -> Result<bool> {
    let found = sqlx::query_scalar!(
        r#"select exists (
               select from seats s
               where player = $1 and game_id > $2 and (
                   select matchmade and rematch_of is null and created_at >= $3 from games where id = s.game_id
               )
           ) as "found!""#,
        player.0,
        matched.id.0,
        matched.started_at,
    );
    Ok(found.fetch_one(connection).await?)
}

/// Deletes up to `limit` aborts that can no longer count against a player, and returns how many.
pub async fn delete_old_aborts(connection: &mut Connection, limit: i64) -> Result<u64> {
    let deleted = sqlx::query!(
        "delete from matchmade_aborts where ctid = any (array(
             select ctid from matchmade_aborts where ended_at < now() - $2 * interval '1 second'
             limit $1 for update skip locked
         ))",
        limit,
        (ABORTS_PERIOD + PAUSE).as_seconds_f64(),
    );
    Ok(deleted.execute(connection).await?.rows_affected())
}
