use crate::game::{Clock, Event, Game, Name, Visibility, time_ordered_id};
use crate::rules::Seat;
use crate::store::columns::{column, seat_number};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use sqlx::types::Json;

/// Stores a game that has had no move, with the keys of its seats' players.
pub async fn insert(
    connection: &mut Connection,
    game: &Game,
    players: [Option<PlayerKey>; 2],
    events: &[Event],
) -> Result<()> {
    let size = game.position.size();
    let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(game.clock);
    sqlx::query!(
        "with game as (
             insert into games (
                 id, version, kind, status, box_rows, box_cols, first_seat, mover,
                 rated, matchmade, public, metadata, move_seconds, initial_seconds,
                 increment_seconds, remaining_ms_1, remaining_ms_2, deadline, wake_at,
                 snapshot, rematch_of, created_at, started_at, series, ply, score_1, score_2
             ) values (
                 $1, $2, $3::text, $4, $5::smallint, $6::smallint, $7::smallint, $7,
                 $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $27,
                 0, 0, 0
             )
             returning *
         ),
         queued as (
             insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
             select w.id, e.id, $1, e.event, $21, $21, to_jsonb(game) - 'metadata'
             from game, webhooks w, unnest($28::uuid[], $29::text[]) as e (id, event)
             where e.event = any (w.events)
         )
         insert into seats (game_id, player, entry, open, name, bot, seat)
         select $1, *
         from unnest($23::bigint[], $24::text[], $25::bool[], $26::text[], $30::text[]) with ordinality",
        game.id.0,
        game.version,
        <&str>::from(game.kind),
        <&str>::from(game.state.status()),
        i16::from(size.box_rows()),
        i16::from(size.box_cols()),
        seat_number(game.first_seat),
        game.rated,
        game.matchmade,
        game.visibility == Visibility::Public,
        Json(&game.metadata) as _,
        move_seconds,
        initial_seconds,
        increment_seconds,
        game.remaining_ms[0],
        game.remaining_ms[1],
        game.state.deadline(),
        game.wake_at(game.created_at),
        game.position.snapshot(),
        game.rematch_of.map(|id| id.0),
        game.created_at,
        game.started_at,
        column(&players, |key| key.map(|key| key.0)) as _,
        column(&game.seats, |place| <&str>::from(place.entry)) as _,
        &column(&game.seats, |place| place.open),
        column(&game.seats, |place| place.name.as_ref().map(Name::as_str)) as _,
        game.series.0,
        &column(events, |_| time_ordered_id(game.created_at, rand::random())),
        column(events, |event| <&str>::from(event)) as _,
        column(&game.seats, |place| place.bot().map(<&str>::from)) as _,
    )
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
