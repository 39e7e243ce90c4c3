//! Matchmaking searches. A search is a waiting game that is marked `matchmade`.

use crate::game::fair_play::{ABORTS_PERIOD, MAX_ABORTS, PAUSE};
use crate::game::matching::{Skill, Terms};
use crate::game::{Clock, Game, GameId, Name, PlayerId, Rating, Time};
use crate::store::columns::{checked, column, optional};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result, Transaction};
use std::collections::HashMap;

/// What matchmaking needs to know of a player who searches.
pub struct Searcher {
    pub key: PlayerKey,
    pub name: Option<Name>,
    pub rating: f64,
    pub is_suspended: bool,
    /// Their search, and the games in play that their searches have just become.
    pub searches: Vec<GameId>,
    /// When they last aborted, forfeited or missed matchmade games, newest first.
    pub aborts: Vec<Time>,
}

/// The terms as `searches` stores them.
pub(super) fn terms_key(terms: &Terms) -> String {
    let [per_move, initial, increment] =
        Clock::fields(terms.clock).map(|seconds| seconds.unwrap_or(0));
    let pool = terms.pool.as_ref().map(|pool| format!(" {}", pool.as_str())).unwrap_or_default();
    let arena = terms.arena.map(|id| format!("{} ", id.0)).unwrap_or_default();
    format!("{arena}{} {per_move} {initial} {increment} {}{pool}", terms.size, terms.rated)
}

/// Makes the batches of one pool take turns among all instances. If they did not, two searches that
/// came at once would both find nobody, and both wait.
pub async fn lock_pool(transaction: &mut Transaction<'_>, terms: &Terms) -> Result<()> {
    let name = format!("dotbox search {}", terms_key(terms));
    sqlx::query!(
        "select from pg_advisory_xact_lock(hashtextextended($1, 'ledger'::regclass::oid::bigint))",
        name
    )
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

/// A search that waits in a pool.
pub struct Waiting {
    pub id: GameId,
    pub player: PlayerKey,
    pub skill: Skill,
}

/// For each of `askers`, the pool's `limit` oldest searches that suit it. Also returns whether any
/// asker may have more.
pub async fn oldest_suiting(
    connection: &mut Connection,
    terms: &Terms,
    askers: &[Skill],
    now: Time,
    limit: i64,
) -> Result<(Vec<Waiting>, bool)> {
    let rows = sqlx::query_file!(
        "src/store/matchmaking/oldest_suiting.sql",
        terms_key(terms),
        &column(askers, |it| it.rating),
        column(askers, |it| it.range) as _,
        now,
        limit,
        Skill::WIDENING_A_SECOND,
    );
    let rows = rows.fetch_all(connection).await?;
    let waiting = rows.iter().map(|row| {
        let skill = Skill::new(
            row.rating.unwrap_or(Rating::value_of(None)),
            optional(row.rating_range)?,
            now - row.since,
        );
        Ok(Waiting { id: GameId(row.id), player: PlayerKey(row.player), skill })
    });
    Ok((waiting.collect::<Result<_>>()?, rows.iter().any(|row| row.most == limit)))
}

/// Those of these players who exist.
pub async fn searchers(
    connection: &mut Connection,
    ids: &[&PlayerId],
) -> Result<HashMap<PlayerId, Searcher>> {
    let rows = sqlx::query!(
        r#"select p.id as "id!", p.key, p.name, (suspended_until > now()) is true as "is_suspended!", (select rating from standings where player = p.key),
                  array(
                      select game_id from seats s where player = p.key and end_seq is null and not open and (
                          select matchmade and rematch_of is null
                             and (started_at <= clock_timestamp() - $2 * interval '1 second') is not true
                          from games where id = s.game_id
                      )
                  ) as "searches!",
                  array(select ended_at from matchmade_aborts where player = p.key order by 1 desc limit $3) as "aborts!"
           from players p where p.id = any ($1)"#,
        column(ids, |id| id.as_str()) as _,
        Game::SEARCH_LIFE.as_seconds_f64(),
        MAX_ABORTS as i64,
    )
    .fetch_all(connection)
    .await?;
    let searchers = rows.into_iter().map(|row| {
        let searches = row.searches.into_iter().map(GameId).collect();
        let searcher = Searcher {
            key: PlayerKey(row.key),
            name: optional(row.name)?,
            rating: row.rating.unwrap_or(Rating::value_of(None)),
            is_suspended: row.is_suspended,
            searches,
            aborts: row.aborts,
        };
        Ok((checked(row.id)?, searcher))
    });
    searchers.collect()
}

/// Takes the player's search out of its pool, so that nobody finds it before it is aborted. Returns whether they had one.
pub async fn hide_search(transaction: &mut Transaction<'_>, player: PlayerKey) -> Result<bool> {
    let hidden = sqlx::query!(
        "delete from searches where game_id = any (array(select game_id from seats where player = $1 and end_seq is null))",
        player.0
    );
    Ok(hidden.execute(&mut **transaction).await?.rows_affected() > 0)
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
