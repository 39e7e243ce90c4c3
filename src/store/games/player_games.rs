//! `player_games`, the index of each player's ended games by what lists filter on.

use super::Filter;
use crate::game::{GameId, PlayerId, Status};
use crate::store::{Connection, Result};
use std::ops::Range;

const ENDINGS_AT_ONCE: i64 = 5000;

/// Adds the next games that have ended. Returns whether there may be more.
pub async fn catch_up(connection: &mut Connection) -> Result<bool> {
    let added = sqlx::query_scalar!(
        r#"with next as materialized (
               select end_seq as after, least(end_seq + $1, (select last_end_seq from ledger)) as last
               from followers where task = 'player_games' and end_seq < (select last_end_seq from ledger)
               for update skip locked
           ),
           added as (
               insert into player_games (player, opponent, game_id, box_rows, box_cols, aborted, rated, kind)
               select s.player, (select player from seats where game_id = g.id and seat = 3 - s.seat),
                      g.id, g.box_rows, g.box_cols, g.status = 'aborted', g.rated, g.kind
               from games g
               cross join lateral (select * from seats where game_id = g.id offset 0) as s
               where g.end_seq > (select after from next) and g.end_seq <= (select last from next)
                 and s.player is not null
               on conflict do nothing
           )
           update followers set end_seq = next.last from next where task = 'player_games'
           returning next.last - next.after as "count!""#,
        ENDINGS_AT_ONCE,
    );
    Ok(added.fetch_optional(connection).await? == Some(ENDINGS_AT_ONCE))
}

/// Whether [`list`] is cheap. It is not while a large database is still being indexed.
pub async fn is_current(connection: &mut Connection) -> Result<bool> {
    let behind = sqlx::query_scalar!(
        r#"select (select last_end_seq from ledger) - end_seq as "behind!" from followers where task = 'player_games'"#
    );
    Ok(behind.fetch_one(connection).await? <= ENDINGS_AT_ONCE)
}

/// The newest games in `ids` of `player` that pass a filter which ended games can pass.
pub async fn list(
    connection: &mut Connection,
    player: &PlayerId,
    filter: &Filter,
    ids: Range<GameId>,
    limit: i64,
) -> Result<Vec<GameId>> {
    let found = sqlx::query_file_scalar!(
        "src/store/games/player_games.sql",
        player.as_str(),
        ids.start.0,
        ids.end.0,
        filter.opponent.as_ref().map(PlayerId::as_str),
        filter.to_move,
        Some(filter.allows(Status::Aborted))
            .filter(|aborted| *aborted != filter.allows(Status::Finished)),
        filter.kind.map(<&str>::from),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        limit,
        filter.voided == Some(false),
        filter.status_names() as _,
        filter.invited,
    );
    Ok(found.fetch_all(connection).await?.into_iter().map(GameId).collect())
}
