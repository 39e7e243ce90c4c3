//! Choosing ended games in the order that their endings were recorded.

use crate::game::{GameId, PlayerId, Time};
use crate::store::games::Filter;
use crate::store::{Connection, Result};

pub struct Ended {
    pub id: GameId,
    pub end_seq: i64,
    pub ply: i16,
    /// Whether it passes the filter. Those that do not are listed too, so that one call's work is
    /// bounded however rare the filter is.
    pub wanted: bool,
}

/// The next `limit` games to have ended after `after_end_seq`: of `filter.player`, or else of all.
pub async fn ended_after(
    connection: &mut Connection,
    filter: &Filter,
    [since, until]: [Option<Time>; 2],
    after_end_seq: i64,
    limit: i64,
) -> Result<Vec<Ended>> {
    let rows = sqlx::query!(
        r#"select g.id, next.end_seq as "end_seq!", g.ply,
                  ($4::text[] is null or g.status = any ($4))
                  and ($5::text is null or g.kind = $5)
                  and ($6::bool is null or g.rated = $6)
                  and ($7::smallint is null or g.box_rows = $7)
                  and ($8::smallint is null or g.box_cols = $8)
                  and ($12::bool is null or (g.voided_at is not null) = $12)
                  and ($13::text is null or g.metadata ->> $13 = $14::text)
                  and ($9::timestamptz is null or g.ended_at >= $9)
                  and ($10::timestamptz is null or g.ended_at < $10)
                  and ($11::text is null or (
                      select player from seats where game_id = g.id and seat = 3 - next.seat
                  ) = (select key from players where id = $11)) as wanted
           from (
               (select id, end_seq, null::smallint as seat from games
                where $1::text is null and end_seq > $2 order by end_seq limit $3)
               union all
               (select game_id, end_seq, seat from seats
                where player = (select key from players where id = $1) and end_seq > $2
                order by end_seq limit $3)
           ) as next
           cross join lateral (select * from games where id = next.id offset 0) as g
           order by next.end_seq"#,
        filter.player.as_ref().map(PlayerId::as_str),
        after_end_seq,
        limit,
        filter.status_names() as _,
        filter.kind.map(<&str>::from),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
        since,
        until,
        filter.opponent.as_ref().map(PlayerId::as_str),
        filter.voided,
        filter.metadata.as_ref().map(|[key, _]| key),
        filter.metadata.as_ref().map(|[_, value]| value),
    )
    .fetch_all(connection)
    .await?;
    let on_turn_only = filter.to_move == Some(true);
    let ended = rows.into_iter().map(|it| Ended {
        id: GameId(it.id),
        end_seq: it.end_seq,
        ply: it.ply,
        wanted: it.wanted == Some(true) && !on_turn_only,
    });
    Ok(ended.collect())
}
