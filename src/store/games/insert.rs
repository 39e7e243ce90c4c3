//! Storing new games, and who sits in them.

use super::batch_rows::NewEvent;
use super::row::with_columns;
use super::write::StoredRow;
use crate::game::matching::Terms;
use crate::game::{Change, Game, GameId, Name, Rating, Status, Time};
use crate::rules::Seat;
use crate::store::columns::column;
use crate::store::matchmaking::terms_key;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use sqlx::types::Json;
use std::sync::LazyLock;

static INSERT: LazyLock<String> = LazyLock::new(|| with_columns(include_str!("insert.sql")));

/// The [first version](Change::creating) of a game, with the keys of its seats' players.
pub struct Creation {
    pub change: Change,
    pub players: [Option<PlayerKey>; 2],
    /// Only an imported game has ended already.
    pub(super) end_seq: Option<i64>,
    pub(super) out_of_order: bool,
}

#[derive(serde::Serialize)]
struct NewRow {
    #[serde(flatten)]
    row: StoredRow,
    out_of_order: bool,
}

impl Creation {
    pub const fn new(change: Change, players: [Option<PlayerKey>; 2]) -> Self {
        Self { change, players, end_seq: None, out_of_order: false }
    }
}

#[derive(serde::Serialize)]
pub struct SeatRow<'a> {
    game_id: GameId,
    seat: Seat,
    player: Option<i64>,
    entry: &'static str,
    open: bool,
    name: Option<&'a Name>,
    bot: Option<&'static str>,
    end_seq: Option<i64>,
    ended_at: Option<Time>,
}

#[derive(serde::Serialize)]
struct SearchRow {
    game_id: GameId,
    terms: String,
    player: Option<i64>,
    rating_range: Option<u16>,
    since: Time,
}

impl<'a> SeatRow<'a> {
    pub fn new(game: &'a Game, seat: Seat, player: Option<PlayerKey>) -> Self {
        let place = game.place(seat);
        Self {
            game_id: game.id,
            seat,
            player: player.map(|key| key.0),
            entry: place.entry.into(),
            open: place.open,
            name: place.name.as_ref(),
            bot: place.bot().map(<&str>::from),
            end_seq: None,
            ended_at: game.state.ended_at(),
        }
    }
}

pub async fn insert(connection: &mut Connection, creations: &[Creation]) -> Result<()> {
    let seats = creations.iter().flat_map(|it| {
        Seat::BOTH.map(|seat| SeatRow {
            end_seq: it.end_seq,
            ..SeatRow::new(&it.change.game, seat, it.players[seat.index()])
        })
    });
    let is_search = |game: &Game| game.matchmade && game.state.status() == Status::Waiting;
    let searches = creations.iter().filter(|it| is_search(&it.change.game)).map(
        |Creation { change: Change { game, .. }, players, .. }| SearchRow {
            game_id: game.id,
            terms: terms_key(&Terms::of(game)),
            player: players[0].map(|key| key.0),
            rating_range: game.rating_range,
            since: game.created_at,
        },
    );
    sqlx::query(INSERT.as_str())
        .bind(Json(column(creations, |it| NewRow {
            row: StoredRow::new(&it.change, it.end_seq),
            out_of_order: it.out_of_order,
        })))
        .bind(Json(seats.collect::<Vec<_>>()))
        .bind(NewEvent::all(&column(creations, |it| &it.change)))
        .bind(Json(searches.collect::<Vec<_>>()))
        .bind(Rating::value_of(None))
        .execute(connection)
        .await?;
    Ok(())
}

/// Stores who has taken these seats. A game that is full leaves matchmaking and the lobby.
pub async fn update_seats(connection: &mut Connection, seats: &[SeatRow<'_>]) -> Result<()> {
    sqlx::query!(
        "with taken as materialized (select * from jsonb_populate_recordset(null::seats, $1)),
         matched as (delete from searches where game_id = any (array(select game_id from taken))),
         unlisted as (
             delete from lobby l where game_id = any (array(select game_id from taken))
               and (select status from games where id = l.game_id) <> 'waiting'
         )
         update seats s set (player, name, open) = (select player, name, open from taken where game_id = s.game_id)
         where game_id = any (array(select game_id from taken)) and seat = (select seat from taken where game_id = s.game_id)",
        Json(seats) as _,
    )
    .execute(connection)
    .await?;
    Ok(())
}
