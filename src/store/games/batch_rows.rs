//! The composite types in which moves and events are sent. Each has its fields in the order of its
//! `create type` in the migrations.

use super::packed::BareMove;
use super::row::{GameRow, last_edge_index};
use crate::game::{Change, GameId, Move, Time, time_ordered_id};
use crate::store::auth::tokens::TokenHash;
use crate::store::columns::seat_number;
use uuid::Uuid;

/// The columns that an ordinary move changes, and what must hold for it to land.
#[derive(sqlx::Type)]
#[sqlx(type_name = "moved_game")]
pub struct MovedGame {
    id: Uuid,
    version: i64,
    snapshot: Vec<u8>,
    ply: i16,
    mover: i16,
    score_1: i16,
    score_2: i16,
    last_edge: Option<i16>,
    remaining_ms_1: i64,
    remaining_ms_2: i64,
    deadline: Option<Time>,
    wake_at: Option<Time>,
    draw_offered_by: Option<i16>,
    previous_deadline: Option<Time>,
    token: Option<TokenHash>,
    turn_version: Option<i64>,
    previous_version: i64,
}

#[derive(sqlx::Type)]
#[sqlx(type_name = "new_move")]
pub struct NewMove {
    game_id: Uuid,
    ply: i16,
    seat: i16,
    orientation: String,
    row: i16,
    col: i16,
    score_1: i16,
    score_2: i16,
    closed_before: bool,
    closed_after: bool,
    played_at: Time,
}

#[derive(sqlx::Type)]
#[sqlx(type_name = "new_event")]
pub struct NewEvent {
    id: Uuid,
    game_id: Uuid,
    event: String,
    created_at: Time,
    game: String,
}

impl MovedGame {
    pub fn new(change: &Change, token: Option<TokenHash>) -> Self {
        let (game, position) = (&change.game, &change.game.position);
        Self {
            id: game.id.0,
            version: game.version,
            snapshot: position.snapshot().to_vec(),
            ply: position.ply().cast_signed(),
            mover: seat_number(position.mover()),
            score_1: position.scores()[0].cast_signed(),
            score_2: position.scores()[1].cast_signed(),
            last_edge: last_edge_index(game),
            remaining_ms_1: game.remaining_ms[0],
            remaining_ms_2: game.remaining_ms[1],
            deadline: game.state.deadline(),
            wake_at: game.wake_at(change.at),
            draw_offered_by: game.state.draw_offered_by().map(seat_number),
            previous_deadline: change.previous_deadline,
            token,
            turn_version: game.event_versions.turn_changed,
            previous_version: change.previous_version(),
        }
    }
}

impl NewMove {
    pub fn all(changes: &[&Change]) -> Vec<Self> {
        let moves = changes.iter().flat_map(|it| it.played.iter().map(|made| (it.game.id, made)));
        let row = |(game_id, made): (GameId, &Move)| {
            let (played, BareMove { edge, closed, .. }) = (&made.played, BareMove::of(made));
            Self {
                game_id: game_id.0,
                ply: played.ply.cast_signed(),
                seat: seat_number(played.seat),
                orientation: edge.orientation.to_string(),
                row: edge.row.into(),
                col: edge.col.into(),
                score_1: played.scores[0].cast_signed(),
                score_2: played.scores[1].cast_signed(),
                closed_before: closed[0],
                closed_after: closed[1],
                played_at: made.played_at,
            }
        };
        moves.map(row).collect()
    }
}

impl NewEvent {
    pub fn all(changes: &[&Change]) -> Vec<Self> {
        let rows = changes.iter().flat_map(|change| {
            change.events.iter().map(|event| Self {
                id: time_ordered_id(change.at, rand::random()),
                game_id: change.game.id.0,
                event: <&str>::from(event).to_owned(),
                created_at: change.at,
                game: GameRow::new(&change.game).kept().into_json(),
            })
        });
        rows.collect()
    }
}
