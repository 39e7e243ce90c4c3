//! Reading the `moves` table. Moves are written together with their game.

use super::columns::{checked, edge, seat};
use super::{Connection, Result};
use crate::game::{Game, Move};
use crate::rules::Played;
use std::ops::RangeInclusive;

/// The moves of `game` with these plies. Any made since `game` was read are left out, so that the
/// two agree.
pub async fn load(
    connection: &mut Connection,
    game: &Game,
    plies: RangeInclusive<u16>,
) -> Result<Vec<Move>> {
    let rows = sqlx::query!(
        r#"select ply, seat, orientation, "row", col, score_1, score_2,
                  closed_before, closed_after, played_at
           from moves
           where game_id = $1 and ply between $2::int and $3::int
           order by ply"#,
        game.id.0,
        i32::from(*plies.start()),
        i32::from(game.ply().min(*plies.end())),
    )
    .fetch_all(connection)
    .await?;

    let last_ply = game.position.size().edge_count();
    rows.into_iter()
        .map(|row| {
            let edge = edge(&row.orientation, row.row, row.col)?;
            let before = edge.square_before().filter(|_| row.closed_before);
            let after = row.closed_after.then(|| edge.square_after());
            let boxes: Vec<_> = before.into_iter().chain(after).collect();
            let ply = checked(row.ply)?;
            let played = Played {
                ply,
                seat: seat(row.seat)?,
                edge,
                extra_turn: !boxes.is_empty() && ply < last_ply,
                boxes,
                scores: [checked(row.score_1)?, checked(row.score_2)?],
            };
            Ok(Move { played, played_at: row.played_at })
        })
        .collect()
}
