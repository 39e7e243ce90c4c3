//! What stands between two players: a block, and their latest games.

use super::PlayerKey;
use crate::game::fair_play::{MAX_RATED_GAMES, PairHistory, RATED_GAMES_PERIOD};
use crate::game::{Game, GameId, Time};
use crate::store::columns::column;
use crate::store::{Connection, Result};

/// The keys of a stored game's two players, if it has two.
pub async fn of_game(connection: &mut Connection, game: &Game) -> Result<Option<[PlayerKey; 2]>> {
    let keys =
        sqlx::query_scalar!("select player from seats where game_id = $1 order by seat", game.id.0);
    let keys: Vec<_> =
        keys.fetch_all(connection).await?.into_iter().flatten().map(PlayerKey).collect();
    Ok(keys.try_into().ok())
}

/// For each pair, whether either has blocked the other, or is suspended.
pub async fn are_blocked(
    connection: &mut Connection,
    pairs: &[[PlayerKey; 2]],
) -> Result<Vec<bool>> {
    let blocked = sqlx::query_scalar!(
        r#"select coalesce((select true from blocks where player = a and other = b),
                           (select true from blocks where player = b and other = a),
                           (select true from players where key = a and suspended_until > now()),
                           (select true from players where key = b and suspended_until > now()), false) as "blocked!"
           from unnest($1::bigint[], $2::bigint[]) with ordinality as pair (a, b, number) order by number"#,
        &column(pairs, |pair| pair[0].0),
        &column(pairs, |pair| pair[1].0),
    );
    Ok(blocked.fetch_all(connection).await?)
}

/// The history of each pair.
pub async fn histories(
    connection: &mut Connection,
    pairs: &[[PlayerKey; 2]],
    now: Time,
) -> Result<Vec<PairHistory>> {
    let since = now - RATED_GAMES_PERIOD;
    let histories = sqlx::query_file_as!(
        PairHistory,
        "src/store/players/pair_history.sql",
        &column(pairs, |pair| pair[0].0),
        &column(pairs, |pair| pair[1].0),
        since,
        // A game is created when its search or invitation is, which may be well before it starts.
        GameId::first_at(since - RATED_GAMES_PERIOD).0,
        MAX_RATED_GAMES,
    );
    Ok(histories.fetch_all(connection).await?)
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
