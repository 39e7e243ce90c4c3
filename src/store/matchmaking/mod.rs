//! Matchmaking searches. A search is a waiting game that is marked `matchmade`.

use crate::game::fair_play::{ABORTS_PERIOD, MAX_ABORTS, PAUSE};
use crate::game::matching::{Skill, Terms};
use crate::game::{Clock, Game, GameId, Name, PlayerId, Rating, Time, TournamentId};
use crate::store::auth::tokens::{BEARERS, Bearers, TokenHash, bearers};
use crate::store::columns::{checked, column, optional};
use crate::store::players::{PlayerKey, lock_all_statement};
use crate::store::{Connection, Result, Store, Transaction};
use std::collections::HashMap;
use std::sync::LazyLock;
use uuid::Uuid;

/// What matchmaking needs to know of a player who searches.
pub struct Searcher {
    pub key: PlayerKey,
    pub name: Option<Name>,
    pub rating: f64,
    pub is_suspended: bool,
    /// Whether they are in the arena that was asked about.
    pub is_entrant: bool,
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

/// Begins a transaction that holds a pool, its arena if it has one, and these players, whom it registers if need be.
///
/// The batches of one pool take turns among all instances. If they did not, two searches that came at once would
/// both find nobody, and both wait. An arena cannot end meanwhile. The players' locks keep each to one search, and
/// hold blocks and other games off until the commit.
pub async fn begin(
    store: &Store,
    terms: &Terms,
    players: &[&PlayerId],
) -> Result<Transaction<'static>> {
    let pool = text_literal(&format!("dotbox search {}", terms_key(terms)));
    let lock_arena = terms
        .arena
        .map(|id| format!("select from tournaments where id = '{}' for key share;", id.0));
    let players = column(players, |id| text_literal(id.as_str())).join(", ");
    store.begin_with(&format!(
        "select from pg_advisory_xact_lock(hashtextextended({pool}, 'ledger'::regclass::oid::bigint)); {} {}",
        lock_arena.unwrap_or_default(),
        lock_all_statement(&format!("array[{players}]")),
    )).await
}

/// Statements that share a round trip with `begin` take no arguments. As hex digits, any text is safe in them.
fn text_literal(text: &str) -> String {
    format!("convert_from(decode('{}', 'hex'), 'UTF8')", hex::encode(text))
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

pub struct Searchers {
    pub now: Time,
    pub bearers: Bearers,
    /// Those who exist.
    pub by_id: HashMap<PlayerId, Searcher>,
}

type SearcherRecord = (String, i64, Option<String>, bool, bool, Option<f64>, Vec<Uuid>, Vec<Time>);

/// Reads these players, and [holds](crate::store::auth::tokens::hold) these tokens.
pub async fn searchers(
    connection: &mut Connection,
    ids: &[&PlayerId],
    tokens: &[TokenHash],
    arena: Option<TournamentId>,
) -> Result<Searchers> {
    static SELECT: LazyLock<String> =
        LazyLock::new(|| include_str!("searchers.sql").replace("{bearers}", BEARERS));
    let (now, held, records): (_, _, Vec<SearcherRecord>) = sqlx::query_as(SELECT.as_str())
        .bind(tokens)
        .bind(column(ids, |id| id.as_str()))
        .bind(Game::SEARCH_LIFE.as_seconds_f64())
        .bind(MAX_ABORTS as i64)
        .bind(arena.map(|id| id.0))
        .fetch_one(connection)
        .await?;
    let by_id = records.into_iter().map(
        |(id, key, name, is_suspended, is_entrant, rating, searches, aborts)| {
            let searcher = Searcher {
                key: PlayerKey(key),
                name: optional(name)?,
                rating: rating.unwrap_or(Rating::value_of(None)),
                is_suspended,
                is_entrant,
                searches: searches.into_iter().map(GameId).collect(),
                aborts,
            };
            Ok((checked(id)?, searcher))
        },
    );
    Ok(Searchers { now, bearers: bearers(held), by_id: by_id.collect::<Result<_>>()? })
}

/// Takes the player's search out of its pool, so that nobody finds it before it is aborted. Returns whether they had
/// one.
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
