//! Reading the `moves` table. Moves are written together with their game.

use crate::game::{Game, Move};
use crate::rules::Played;
use crate::store::columns::{checked, column, edge, seat};
use crate::store::{Connection, Result, Store};
use std::ops::RangeInclusive;

/// [`load`] for one game. It takes no connection if there is nothing to read.
pub async fn of_game(store: &Store, game: &Game, plies: RangeInclusive<u16>) -> Result<Vec<Move>> {
    if plies.is_empty() || *plies.start() > game.ply() {
        return Ok(Vec::new());
    }
    Ok(load(&mut *store.acquire().await?, &[(game, plies)]).await?.pop().unwrap_or_default())
}

/// The moves with these plies, for each game in turn. Any made since a game was read are left
/// out, so that the two agree.
pub async fn load(
    connection: &mut Connection,
    wanted: &[(&Game, RangeInclusive<u16>)],
) -> Result<Vec<Vec<Move>>> {
    let rows = sqlx::query!(
        r#"select wanted.number as "number!", ply, seat, orientation, "row", col, score_1, score_2,
                  closed_before, closed_after, played_at
           from unnest($1::uuid[], $2::int[], $3::int[])
               with ordinality as wanted (id, first_ply, last_ply, number)
           cross join lateral (
               select * from moves
               where game_id = wanted.id and ply between wanted.first_ply and wanted.last_ply offset 0
           ) as m
           order by wanted.number, ply"#,
        &column(wanted, |(game, _)| game.id.0),
        &column(wanted, |(_, plies)| i32::from(*plies.start())),
        &column(wanted, |(game, plies)| i32::from(game.ply().min(*plies.end()))),
    )
    .fetch_all(connection)
    .await?;

    let mut moves = vec![Vec::new(); wanted.len()];
    for row in rows {
        let index: usize = checked(row.number - 1)?;
        let (ply, edge) = (checked(row.ply)?, edge(&row.orientation, row.row, row.col)?);
        let before = edge.square_before().filter(|_| row.closed_before);
        let boxes: Vec<_> =
            before.into_iter().chain(row.closed_after.then(|| edge.square_after())).collect();
        let played = Played {
            ply,
            seat: seat(row.seat)?,
            edge,
            extra_turn: !boxes.is_empty() && ply < wanted[index].0.position.size().edge_count(),
            boxes,
            scores: [checked(row.score_1)?, checked(row.score_2)?],
        };
        moves[index].push(Move { played, played_at: row.played_at });
    }
    Ok(moves)
}
