//! What stands between two players: a block, and their latest games.

use super::PlayerKey;
use crate::game::fair_play::{MAX_RATED_GAMES, PairHistory, RATED_GAMES_PERIOD};
use crate::game::{GameId, Time};
use crate::store::auth::tokens::{BEARERS, Bearers, TokenHash, bearers};
use crate::store::columns::column;
use crate::store::{Connection, Result, Transaction};
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::QueryAs;
use sqlx::{FromRow, Postgres};
use std::collections::HashMap;
use std::sync::LazyLock;

const RELATIONS: &str = include_str!("relations.sql");

pub struct Relation {
    pub players: [PlayerKey; 2],
    /// Whether either has blocked the other, or is suspended.
    pub is_blocked: bool,
    pub history: PairHistory,
}

type RelationRecord = (i64, i64, i64, bool, bool, Option<Time>, i64);

fn relation(
    (_, a, b, is_blocked, in_play, last_aborted_at, rated_games): RelationRecord,
) -> Relation {
    let history = PairHistory { in_play, last_aborted_at, rated_games };
    Relation { players: [a, b].map(PlayerKey), is_blocked, history }
}

/// Binds $2 to $4 of `relations.sql`.
fn with_period<Row: for<'r> FromRow<'r, PgRow>>(
    query: QueryAs<'_, Postgres, Row, PgArguments>,
    history_at: Option<Time>,
) -> QueryAs<'_, Postgres, Row, PgArguments> {
    let since = history_at.map(|now| now - RATED_GAMES_PERIOD);
    // A game is created when its search or invitation is, which may be well before it starts.
    let first_id = since.map(|since| GameId::first_at(since - RATED_GAMES_PERIOD).0);
    query.bind(since).bind(first_id).bind(MAX_RATED_GAMES)
}

/// The relation of each pair. Its history is as of `history_at`, and empty without that.
pub async fn relations(
    connection: &mut Connection,
    pairs: &[[PlayerKey; 2]],
    history_at: Option<Time>,
) -> Result<Vec<Relation>> {
    static SELECT: LazyLock<String> = LazyLock::new(|| {
        format!(
            "with pair as (select * from unnest($1::bigint[], $5::bigint[]) with ordinality as pair (a, b, number))
             select {RELATIONS}"
        )
    });
    let query = sqlx::query_as(SELECT.as_str()).bind(column(pairs, |pair| pair[0].0));
    let query = with_period(query, history_at).bind(column(pairs, |pair| pair[1].0));
    let (records,): (Vec<RelationRecord>,) = query.fetch_one(connection).await?;
    Ok(records.into_iter().map(relation).collect())
}

/// As [`relations`], for those of these stored games that have two players. The same statement
/// [holds](crate::store::auth::tokens::hold) a token.
pub async fn relations_in_games(
    transaction: &mut Transaction<'_>,
    token: Option<TokenHash>,
    games: &[GameId],
    history_at: Option<Time>,
) -> Result<(Bearers, HashMap<GameId, Relation>)> {
    static SELECT: LazyLock<String> = LazyLock::new(|| {
        format!(
            "with seated as materialized (
                 select (select player from seats where game_id = id and seat = 1) as a,
                        (select player from seats where game_id = id and seat = 2) as b, number
                 from unnest($5::uuid[]) with ordinality as game (id, number)
             ),
             pair as (select * from seated where a is not null and b is not null)
             select {BEARERS}, {RELATIONS}"
        )
    });
    let query = sqlx::query_as(SELECT.as_str()).bind(token.as_slice());
    let query = with_period(query, history_at).bind(column(games, |id| id.0));
    let (held, records): (_, Vec<RelationRecord>) = query.fetch_one(&mut **transaction).await?;
    let by_game = records
        .into_iter()
        .filter_map(|record| Some((*games.get(record.0 as usize - 1)?, relation(record))));
    Ok((bearers(held), by_game.collect()))
}

/// The waiting invitations that a player's tokens have made, each with the invited player.
pub async fn invitations_from(
    connection: &mut Connection,
    player: PlayerKey,
) -> Result<Vec<(GameId, PlayerKey)>> {
    let rows = sqlx::query!(
        r#"select s.game_id, invited.player as "invited!"
           from seats s cross join lateral (
               select player from seats where game_id = s.game_id and seat = 3 - s.seat and open and player is not null offset 0
           ) as invited
           where s.player = $1 and s.end_seq is null and (select by_token from games where id = s.game_id)"#,
        player.0,
    );
    Ok(rows
        .fetch_all(connection)
        .await?
        .iter()
        .map(|row| (GameId(row.game_id), PlayerKey(row.invited)))
        .collect())
}
