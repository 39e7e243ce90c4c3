//! Storing a new game, and who sits in it.

use super::batch_rows::NewEvent;
use super::row::with_columns;
use super::write::StoredRow;
use crate::game::{Change, Game, Name};
use crate::rules::Seat;
use crate::store::columns::seat_number;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use sqlx::types::Json;
use std::sync::LazyLock;

static INSERT: LazyLock<String> = LazyLock::new(|| {
    with_columns(
        "with game as (
             insert into games ({columns}, wake_at)
             select {columns}, wake_at from jsonb_populate_record(null::games, $1)
             returning *
         ),
         queued as (
             insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
             select w.id, e.id, e.game_id, e.event, e.created_at, e.created_at, to_jsonb(game) - 'metadata'
             from game, webhooks w, unnest($3::new_event[]) as e
             where e.event = any (w.events) and w.disabled_at is null
         )
         insert into seats (game_id, seat, player, entry, open, name, bot)
         select game.id, seat, player, entry, open, name, bot
         from game, jsonb_populate_recordset(null::seats, $2)",
    )
});

#[derive(serde::Serialize)]
struct SeatRow<'a> {
    seat: Seat,
    player: Option<i64>,
    entry: &'static str,
    open: bool,
    name: Option<&'a Name>,
    bot: Option<&'static str>,
}

/// Stores the [first version](Change::creating) of a game, with the keys of its seats' players.
pub async fn insert(
    connection: &mut Connection,
    creation: &Change,
    players: [Option<PlayerKey>; 2],
) -> Result<()> {
    let seats = Seat::BOTH.map(|seat| {
        let place = creation.game.place(seat);
        SeatRow {
            seat,
            player: players[seat.index()].map(|key| key.0),
            entry: place.entry.into(),
            open: place.open,
            name: place.name.as_ref(),
            bot: place.bot().map(<&str>::from),
        }
    });
    sqlx::query(INSERT.as_str())
        .bind(Json(StoredRow::new(creation, None)))
        .bind(Json(seats))
        .bind(NewEvent::all(&[creation]))
        .execute(connection)
        .await?;
    Ok(())
}

/// Stores who has taken a seat.
pub async fn update_seat(
    connection: &mut Connection,
    game: &Game,
    seat: Seat,
    player: Option<PlayerKey>,
) -> Result<()> {
    let place = game.place(seat);
    sqlx::query!(
        "update seats set player = $3, name = $4, open = $5 where game_id = $1 and seat = $2::smallint",
        game.id.0,
        seat_number(seat),
        player.map(|key| key.0),
        place.name.as_ref().map(Name::as_str),
        place.open,
    )
    .execute(connection)
    .await?;
    Ok(())
}
