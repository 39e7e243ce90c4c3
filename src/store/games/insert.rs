//! Storing new games.

use super::batch_rows::NewEvent;
use super::row::with_columns;
use super::seats::SeatRow;
use super::write::StoredRow;
use crate::game::matching::Terms;
use crate::game::{Change, Game, GameId, PlayerId, Rating, Status, Time};
use crate::rules::Seat;
use crate::store::columns::column;
use crate::store::matchmaking::terms_key;
use crate::store::players::{PlayerKey, rematch_offers};
use crate::store::{Connection, Result};
use sqlx::types::Json;
use std::sync::LazyLock;

static INSERT: LazyLock<String> = LazyLock::new(|| {
    with_columns(include_str!("insert.sql")).replace("{take_offers}", rematch_offers::TAKE)
});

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
struct SearchRow {
    game_id: GameId,
    terms: String,
    player: Option<i64>,
    rating_range: Option<u16>,
    since: Time,
}

/// Returns the games in which the `starting` players have offered a rematch, which are then locked.
pub async fn insert(
    connection: &mut Connection,
    creations: &[Creation],
    starting: &[&PlayerId],
) -> Result<Vec<GameId>> {
    let seats = creations.iter().flat_map(|it| {
        Seat::BOTH
            .map(|seat| SeatRow::new(&it.change.game, seat, it.players[seat.index()], it.end_seq))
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
    let offered = sqlx::query_scalar(INSERT.as_str())
        .bind(Json(column(creations, |it| NewRow {
            row: StoredRow::new(&it.change, it.end_seq),
            out_of_order: it.out_of_order,
        })))
        .bind(Json(seats.collect::<Vec<_>>()))
        .bind(NewEvent::all(&column(creations, |it| &it.change)))
        .bind(Json(searches.collect::<Vec<_>>()))
        .bind(Rating::value_of(None))
        .bind(column(starting, |id| id.as_str()));
    Ok(offered.fetch_all(connection).await?.into_iter().map(GameId).collect())
}
