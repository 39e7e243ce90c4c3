//! The one statement through which every change to a game is stored.

use crate::game::{Change, Game, GameId, Move, State, Time, Visibility, time_ordered_id};
use crate::rules::Square;
use crate::store::columns::{column, seat_number};
use crate::store::{Connection, Result};

/// Stores changes that end no game, each to a different game. Returns the games that were written:
/// the others had moved on to a later version, or someone holds their row.
pub async fn write(connection: &mut Connection, changes: &[&Change]) -> Result<Vec<GameId>> {
    write_numbered(connection, changes, None).await
}

/// As [`write`], numbering the changes as endings if `after_end_seq` is given.
pub async fn write_numbered(
    connection: &mut Connection,
    changes: &[&Change],
    after_end_seq: Option<i64>,
) -> Result<Vec<GameId>> {
    let games: Vec<&Game> = changes.iter().map(|change| &change.game).collect();
    let moves: Vec<(GameId, &Move)> = (changes.iter())
        .flat_map(|change| change.played.iter().map(|made| (change.game.id, made)))
        .collect();
    let events: Vec<_> = changes
        .iter()
        .flat_map(|change| change.events.iter().map(move |event| (change, event)))
        .collect();
    let closed = |made: &Move, square: Option<Square>| {
        square.is_some_and(|it| made.played.boxes.contains(&it))
    };

    // Locking first, and skipping, keeps one held row from holding up the batch, and keeps two
    // batches from deadlocking. `wake_at` is seldom lowered, so the update is nearly always HOT.
    let written = sqlx::query_scalar!(
        r#"with changed as (
               select * from unnest(
                   $1::uuid[], $2::int[], $3::text[], $4::text[], $5::smallint[], $6::smallint[],
                   $7::bytea[], $8::smallint[], $9::smallint[], $10::smallint[], $11::smallint[],
                   $12::smallint[], $13::bigint[], $14::bigint[], $15::timestamptz[],
                   $16::timestamptz[], $17::timestamptz[], $18::timestamptz[], $19::smallint[],
                   $20::smallint[], $21::smallint[], $22::uuid[], $23::bool[], $24::timestamptz[]
               ) with ordinality as c (
                   id, version, status, reason, winner, aborted_by,
                   snapshot, ply, mover, score_1, score_2,
                   last_edge, remaining_ms_1, remaining_ms_2, deadline,
                   wake_at, started_at, ended_at, draw_offered_by,
                   draw_declined_by, rematch_offered_by, rematch_game_id, public,
                   previous_deadline, place
               )
           ),
           locked as materialized (
               select c.* from changed c
               cross join lateral (
                   select from games g
                   where g.id = c.id and g.version = c.version - 1
                     and g.deadline is not distinct from c.previous_deadline
                   for no key update skip locked
               ) as held
           ),
           written as (
               update games g set
                   version = c.version, status = c.status, reason = c.reason, winner = c.winner,
                   aborted_by = c.aborted_by, snapshot = c.snapshot, ply = c.ply, mover = c.mover,
                   score_1 = c.score_1, score_2 = c.score_2, last_edge = c.last_edge,
                   remaining_ms_1 = c.remaining_ms_1, remaining_ms_2 = c.remaining_ms_2,
                   deadline = c.deadline, started_at = c.started_at, ended_at = c.ended_at,
                   draw_offered_by = c.draw_offered_by, draw_declined_by = c.draw_declined_by,
                   rematch_offered_by = c.rematch_offered_by, rematch_game_id = c.rematch_game_id,
                   public = c.public,
                   wake_at = case when c.wake_at is not null then least(g.wake_at, c.wake_at) end,
                   end_seq = coalesce(g.end_seq, $25::bigint + c.place)
               from locked c
               where g.id = c.id
               returning g.id
           ),
           recorded as (
               insert into moves (game_id, ply, seat, orientation, "row", col,
                                  score_1, score_2, closed_before, closed_after, played_at)
               select * from unnest(
                   $26::uuid[], $27::smallint[], $28::smallint[], $29::text[], $30::smallint[],
                   $31::smallint[], $32::smallint[], $33::smallint[], $34::bool[], $35::bool[],
                   $36::timestamptz[]
               ) as m (game_id)
               where m.game_id = any (array(select id from written))
           ),
           queued as (
               insert into deliveries (webhook_id, id, game_id, event, created_at, next_attempt_at, game)
               select w.id, e.id, e.game_id, e.event, e.at, e.at,
                      (select to_jsonb(c) from locked c where c.id = e.game_id)
               from webhooks w
               cross join lateral (
                   select * from unnest($37::uuid[], $38::uuid[], $39::text[], $40::timestamptz[])
                       as e (id, game_id, event, at)
                   where event = any (w.events) and game_id = any (array(select id from written))
                   offset 0
               ) as e
           )
           select id as "id!" from written"#,
        &column(&games, |game| game.id.0),
        &column(&games, |game| game.version),
        column(&games, |game| <&str>::from(game.state.status())) as _,
        column(&games, |game| reason(game.state)) as _,
        column(&games, |game| winner(game.state)) as _,
        column(&games, |game| aborted_by(game.state)) as _,
        column(&games, |game| game.position.snapshot()) as _,
        &column(&games, |game| game.ply().cast_signed()),
        &column(&games, |game| seat_number(game.position.mover())),
        &column(&games, |game| game.position.scores()[0].cast_signed()),
        &column(&games, |game| game.position.scores()[1].cast_signed()),
        column(&games, |game| last_edge(game)) as _,
        &column(&games, |game| game.remaining_ms[0]),
        &column(&games, |game| game.remaining_ms[1]),
        column(&games, |game| game.state.deadline()) as Vec<Option<Time>>,
        column(changes, |change| change.game.earliest_deadline(change.at)) as Vec<Option<Time>>,
        column(&games, |game| game.started_at) as Vec<Option<Time>>,
        column(&games, |game| game.state.ended_at()) as Vec<Option<Time>>,
        column(&games, |game| game.state.draw_offered_by().map(seat_number)) as _,
        column(&games, |game| game.draw_declined_by.map(seat_number)) as _,
        column(&games, |game| game.state.rematch_offered_by().map(seat_number)) as _,
        column(&games, |game| game.state.rematch_game_id().map(|id| id.0)) as _,
        &column(&games, |game| game.visibility == Visibility::Public),
        column(changes, |change| change.previous_deadline) as Vec<Option<Time>>,
        after_end_seq,
        &column(&moves, |(id, _)| id.0),
        &column(&moves, |(_, made)| made.played.ply.cast_signed()),
        &column(&moves, |(_, made)| seat_number(made.played.seat)),
        &column(&moves, |(_, made)| made.played.edge.orientation.to_string()),
        &column(&moves, |(_, made)| i16::from(made.played.edge.row)),
        &column(&moves, |(_, made)| i16::from(made.played.edge.col)),
        &column(&moves, |(_, made)| made.played.scores[0].cast_signed()),
        &column(&moves, |(_, made)| made.played.scores[1].cast_signed()),
        &column(&moves, |(_, made)| closed(made, made.played.edge.square_before())),
        &column(&moves, |(_, made)| closed(made, Some(made.played.edge.square_after()))),
        &column(&moves, |(_, made)| made.played_at),
        &column(&events, |(change, _)| time_ordered_id(change.at, rand::random())),
        &column(&events, |(change, _)| change.game.id.0),
        column(&events, |(_, event)| <&str>::from(*event)) as _,
        &column(&events, |(change, _)| change.at),
    )
    .fetch_all(connection)
    .await?;
    Ok(written.into_iter().map(GameId).collect())
}

fn reason(state: State) -> Option<&'static str> {
    match state {
        State::Finished { reason, .. } => Some(reason.into()),
        State::Aborted { reason, .. } => Some(reason.into()),
        State::Waiting { .. } | State::Active { .. } => None,
    }
}

fn winner(state: State) -> Option<i16> {
    let State::Finished { outcome, .. } = state else { return None };
    outcome.winner().map(seat_number)
}

fn aborted_by(state: State) -> Option<i16> {
    let State::Aborted { by, .. } = state else { return None };
    by.map(seat_number)
}

fn last_edge(game: &Game) -> Option<i16> {
    i16::try_from(game.position.size().edge_index(game.last_edge?)).ok()
}
