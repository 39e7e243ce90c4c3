//! The one statement through which every change to a game is stored.

use crate::game::{Change, Game, GameId, Move, State, Time, Visibility, time_ordered_id};
use crate::rules::Square;
use crate::store::columns::{column, seat_number};
use crate::store::{Connection, Result};

/// Stores changes that end no game, each to a different game. Returns the games that were written:
/// the others had moved on to a later version, someone holds their row, or their token is dead.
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
    let endings: Vec<_> =
        (1..).take(changes.len()).map(|place| Some(after_end_seq? + place)).collect();

    let written = sqlx::query_file_scalar!(
        "src/store/games/write.sql",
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
        column(changes, |change| change.game.wake_at(change.at)) as Vec<Option<Time>>,
        column(&games, |game| game.started_at) as Vec<Option<Time>>,
        column(&games, |game| game.state.ended_at()) as Vec<Option<Time>>,
        column(&games, |game| game.state.draw_offered_by().map(seat_number)) as _,
        column(&games, |game| game.draw_declined_by.map(seat_number)) as _,
        column(&games, |game| game.state.rematch_offered_by().map(seat_number)) as _,
        column(&games, |game| game.state.rematch_game_id().map(|id| id.0)) as _,
        &column(&games, |game| game.visibility == Visibility::Public),
        column(changes, |change| change.previous_deadline) as Vec<Option<Time>>,
        column(changes, |change| change.token) as _,
        endings as _,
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
