//! Storing who sits in a game.

use super::write::{Update, update_rows, with_update};
use crate::game::{Change, Effect, Game, GameId, Name, PlayerId, Time};
use crate::rules::Seat;
use crate::store::auth::tokens::TokenHash;
use crate::store::columns::{column, seat_number};
use crate::store::players::{PlayerKey, rematch_offers};
use crate::store::{Result, Transaction};
use sqlx::types::Json;
use std::sync::LazyLock;
use uuid::Uuid;

static UPDATE: LazyLock<String> = LazyLock::new(|| {
    with_update(include_str!("update_seats.sql"), "{assignments}")
        .replace("{take_offers}", rematch_offers::TAKE)
});

#[derive(serde::Serialize)]
pub(super) struct SeatRow<'a> {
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

impl<'a> SeatRow<'a> {
    pub fn new(
        game: &'a Game,
        seat: Seat,
        player: Option<PlayerKey>,
        end_seq: Option<i64>,
    ) -> Self {
        let place = game.place(seat);
        Self {
            game_id: game.id,
            seat,
            player: player.map(|key| key.0),
            entry: place.entry.into(),
            open: place.open,
            name: place.name.as_ref(),
            bot: place.bot().map(<&str>::from),
            end_seq,
            ended_at: game.state.ended_at(),
        }
    }
}

/// What taking seats has done besides.
pub struct Seated {
    /// The tokens of guests who have lost their seats to players.
    pub revoked: Vec<TokenHash>,
    /// The games in which the starting players have offered a rematch, which are now locked.
    pub offered: Vec<GameId>,
}

/// Stores changes to different games that wait for players. With each comes the player whom it seats, if it
/// does. Returns `None` if a game has moved on or is locked, and the transaction must then be dropped.
pub async fn write(
    transaction: &mut Transaction<'_>,
    changes: &[(Change, Option<PlayerKey>)],
    starting: &[&PlayerId],
) -> Result<Option<Seated>> {
    let seats = changes.iter().filter_map(|(change, player)| match change.effect {
        Effect::Seated(seat) => Some(SeatRow::new(&change.game, seat, *player, None)),
        _ => None,
    });
    let updates: Vec<Update<'_>> = changes.iter().map(|(change, _)| change.into()).collect();
    let (written, revoked, offered): (i64, _, Vec<Uuid>) = update_rows(&UPDATE, &updates)
        .bind(Json(seats.collect::<Vec<_>>()))
        .bind(column(starting, |id| id.as_str()))
        .fetch_one(&mut **transaction)
        .await?;
    let offered = offered.into_iter().map(GameId).collect();
    Ok((written == changes.len() as i64).then_some(Seated { revoked, offered }))
}

/// Whether the player of this seat has been erased. If not, they cannot be until the transaction ends.
pub async fn has_erased_player(
    transaction: &mut Transaction<'_>,
    id: GameId,
    seat: Seat,
) -> Result<bool> {
    let found = sqlx::query_scalar!(
        "select id is null from players where key = (select player from seats where game_id = $1 and seat = $2) for share",
        id.0,
        seat_number(seat) as _,
    );
    Ok(found.fetch_optional(&mut **transaction).await?.flatten() == Some(true))
}
