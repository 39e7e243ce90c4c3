//! Reading moves, which are in `live_moves` or, once their game has ended and been packed, in `packed_moves`.

use super::packed::{self, BareMove};
use crate::game::{Game, GameId, Move};
use crate::rules::Edge;
use crate::store::columns::{checked, column, edge, seat};
use crate::store::{Connection, Error, Result, Store};
use chrono::{TimeDelta, Utc};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A game that ended longer ago is probably packed, and so read under the limit for history.
const USUALLY_PACKED_AFTER: TimeDelta = TimeDelta::seconds(10);

/// Citus commits on its workers a moment after it has on its coordinator. Each pause follows a read
/// that missed, so the last read has none.
const PAUSES_FOR_WORKERS: [Duration; 4] = [
    Duration::from_millis(10),
    Duration::from_millis(50),
    Duration::from_millis(250),
    Duration::ZERO,
];

/// Some plies of a game.
pub type Wanted<'a> = (&'a Game, RangeInclusive<u16>);

/// [`load`] for one game. It takes no connection if there is nothing to read.
pub async fn of_game(store: &Store, game: &Game, plies: RangeInclusive<u16>) -> Result<Vec<Move>> {
    if plies.is_empty() || *plies.start() > game.ply() {
        return Ok(Vec::new());
    }
    let is_old = game.state.ended_at().is_some_and(|at| at < Utc::now() - USUALLY_PACKED_AFTER);
    let _permit = if is_old { Some(store.history_permit().await?) } else { None };
    Ok(load(&mut *store.acquire().await?, &[(game, plies)]).await?.pop().unwrap_or_default())
}

/// Leaves out the plies that came after a game was read, so that the two agree.
fn as_read<'a>(wanted: &[Wanted<'a>]) -> Vec<Wanted<'a>> {
    wanted
        .iter()
        .map(|(game, plies)| (*game, 1.max(*plies.start())..=game.ply().min(*plies.end())))
        .collect()
}

/// The moves with these plies, for each game in turn.
async fn load(connection: &mut Connection, wanted: &[Wanted<'_>]) -> Result<Vec<Vec<Move>>> {
    let (wanted, mut found) = (as_read(wanted), vec![Vec::new(); wanted.len()]);
    // Packing moves a whole game in one commit, and one way. So a game that is not live when that is
    // read is packed when that is read next.
    read_live(connection, &wanted, &mut found).await?;
    for pause in PAUSES_FOR_WORKERS {
        read_packed(connection, &wanted, &mut found).await?;
        if missing(&wanted, &found).next().is_none() {
            return Ok(found);
        }
        tokio::time::sleep(pause).await;
    }
    Err(Error::timed_out())
}

/// As [`load`], with none for a game that has been packed.
pub async fn load_live(
    connection: &mut Connection,
    wanted: &[Wanted<'_>],
) -> Result<Vec<Vec<Move>>> {
    let mut found = vec![Vec::new(); wanted.len()];
    read_live(connection, &as_read(wanted), &mut found).await?;
    Ok(found)
}

/// Those of these games that exist, each with all its moves.
pub async fn load_whole(
    connection: &mut Connection,
    ids: &[GameId],
) -> Result<HashMap<GameId, (Game, Vec<Move>)>> {
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let games = super::load(connection, ids).await?;
    let moves = load(connection, &column(&games, |it| (&it.game, 1..=u16::MAX))).await?;
    Ok(games.into_iter().zip(moves).map(|(it, moves)| (it.game.id, (it.game, moves))).collect())
}

/// The first edge of each of these ended games, which must all have a move.
pub async fn openings(
    connection: &mut Connection,
    ids: &[GameId],
) -> Result<HashMap<GameId, Edge>> {
    let live = sqlx::query!(
        r#"select game_id, orientation, "row", col from live_moves where game_id = any ($1) and ply = 1"#,
        &column(ids, |id| id.0),
    );
    let mut openings = HashMap::new();
    for row in live.fetch_all(&mut *connection).await? {
        openings.insert(GameId(row.game_id), edge(&row.orientation, row.row, row.col)?);
    }
    for pause in PAUSES_FOR_WORKERS {
        let rest: Vec<_> = ids.iter().copied().filter(|id| !openings.contains_key(id)).collect();
        if !rest.is_empty() {
            for game in packed::load(connection, &rest).await? {
                openings.extend(game.moves()?.first().map(|first| (game.game_id(), first.edge)));
            }
        }
        if openings.len() == ids.len() {
            return Ok(openings);
        }
        tokio::time::sleep(pause).await;
    }
    Err(Error::timed_out())
}

fn missing<'a>(
    wanted: &'a [Wanted<'a>],
    found: &[Vec<Move>],
) -> impl Iterator<Item = (usize, &'a Wanted<'a>)> {
    wanted
        .iter()
        .enumerate()
        .filter(|(index, (_, plies))| !plies.is_empty() && found[*index].is_empty())
}

async fn read_packed(
    connection: &mut Connection,
    wanted: &[Wanted<'_>],
    found: &mut [Vec<Move>],
) -> Result<()> {
    let missing: Vec<_> = missing(wanted, found).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let rows = packed::load(connection, &column(&missing, |(_, (game, _))| game.id)).await?;
    let rows: HashMap<_, _> = rows.iter().map(|row| (row.game_id(), row)).collect();
    for (index, (game, plies)) in missing {
        let Some(row) = rows.get(&game.id) else { continue };
        found[index] = row.moves_of(game, plies)?;
    }
    Ok(())
}

async fn read_live(
    connection: &mut Connection,
    wanted: &[Wanted<'_>],
    found: &mut [Vec<Move>],
) -> Result<()> {
    let missing: Vec<_> = missing(wanted, found).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let rows = sqlx::query!(
        r#"select wanted.index as "index!", ply, seat, orientation, "row", col, score_1, score_2,
                  closed_before, closed_after, played_at
           from unnest($1::int[], $2::uuid[], $3::int[], $4::int[]) as wanted (index, id, first_ply, last_ply)
           cross join lateral (
               select * from live_moves
               where game_id = wanted.id and ply between wanted.first_ply and wanted.last_ply offset 0
           ) as m
           order by wanted.index, ply"#,
        &column(&missing, |(index, _)| *index as i32),
        &column(&missing, |(_, (game, _))| game.id.0),
        &column(&missing, |(_, (_, plies))| i32::from(*plies.start())),
        &column(&missing, |(_, (_, plies))| i32::from(*plies.end())),
    );
    for row in rows.fetch_all(connection).await? {
        let index: usize = checked(row.index)?;
        let bare = BareMove {
            seat: seat(row.seat)?,
            edge: edge(&row.orientation, row.row, row.col)?,
            closed: [row.closed_before, row.closed_after],
            played_at: row.played_at,
        };
        found[index].push(bare.into_move(
            wanted[index].0,
            checked(row.ply)?,
            [checked(row.score_1)?, checked(row.score_2)?],
        ));
    }
    Ok(())
}
