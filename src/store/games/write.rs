//! Storing changes to games. An ordinary move sends only the columns that a move changes, and any
//! other change sends the game's whole row.

use super::batch_rows::{MovedGame, NewEvent, NewMove};
use super::row::{GameRow, with_columns};
use crate::game::{Change, GameId, RatingChange, Time};
use crate::store::auth::tokens::{Revocations, TokenHash};
use crate::store::columns::{Bytea, column};
use crate::store::{Connection, Result, Transaction};
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::QueryAs;
use sqlx::types::Json;
use sqlx::{Encode, FromRow, Postgres, Type};
use std::sync::LazyLock;
use uuid::Uuid;

/// A change, and the token that must still be good when it is stored.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    pub change: &'a Change,
    pub token: Option<TokenHash>,
}

impl<'a> From<&'a Change> for Update<'a> {
    fn from(change: &'a Change) -> Self {
        Self { change, token: None }
    }
}

/// A game that was written.
pub struct Landed {
    pub id: GameId,
    /// The number of revocations as of the write, if the statement read it.
    pub revocations: Option<Revocations>,
    pub rating_changes: Option<[RatingChange; 2]>,
}

/// What `{rows}` stands for: each [`RowUpdate`] of $1.
const WHOLE_ROWS: &str = "
    select (u.game).*, u.previous_version, u.previous_deadline, u.token
    from jsonb_to_recordset($1) as u (game games, previous_version bigint, previous_deadline timestamptz, token bytea)";

/// Puts the steps of `update.sql` into a statement. They assign the columns in `set`.
pub(super) fn with_update(statement: &str, set: &str) -> String {
    let statement = statement.replace("{update}", include_str!("update.sql"));
    with_columns(&statement.replace("{set}", set).replace("{rows}", WHOLE_ROWS))
}

static UPDATE_MOVES: LazyLock<String> = LazyLock::new(|| {
    with_update(
        include_str!("update_moves.sql"),
        "version = c.version, snapshot = c.snapshot, ply = c.ply, mover = c.mover,
         score_1 = c.score_1, score_2 = c.score_2, last_edge = c.last_edge,
         remaining_ms_1 = c.remaining_ms_1, remaining_ms_2 = c.remaining_ms_2,
         deadline = c.deadline, draw_offered_by = c.draw_offered_by, turn_version = c.turn_version",
    )
});

static UPDATE_ROWS: LazyLock<String> =
    LazyLock::new(|| with_update(include_str!("update_rows.sql"), "{assignments}"));

#[derive(serde::Serialize)]
struct RowUpdate {
    game: StoredRow,
    previous_version: i64,
    previous_deadline: Option<Time>,
    token: Option<Bytea>,
}

/// A game's row, with the two columns that only the database's own work needs.
#[derive(serde::Serialize)]
pub(super) struct StoredRow {
    #[serde(flatten)]
    row: GameRow,
    wake_at: Option<Time>,
    end_seq: Option<i64>,
}

impl StoredRow {
    pub(super) fn new(change: &Change, end_seq: Option<i64>) -> Self {
        Self { row: GameRow::new(&change.game), wake_at: change.game.wake_at(change.at), end_seq }
    }
}

/// Stores changes that end no game, each to a different game, all or none. Returns the games that
/// were written: the others had a later version, were locked, or came with a revoked token.
pub async fn write(connection: &mut Connection, updates: &[Update<'_>]) -> Result<Vec<Landed>> {
    let (moves, others): (Vec<_>, Vec<_>) =
        updates.iter().partition(|it| it.change.is_ordinary_move());
    match (moves.is_empty(), others.is_empty()) {
        (_, true) => write_moves(connection, &moves).await,
        (true, false) => write_rows(connection, &others).await,
        (false, false) => {
            let mut transaction = Transaction::begin(connection).await?;
            let mut written = write_moves(&mut transaction, &moves).await?;
            written.extend(write_rows(&mut transaction, &others).await?);
            transaction.commit().await?;
            Ok(written)
        }
    }
}

async fn write_moves(connection: &mut Connection, updates: &[Update<'_>]) -> Result<Vec<Landed>> {
    let games = column(updates, |it| MovedGame::new(it.change, it.token));
    Ok(landed(update(&UPDATE_MOVES, games, updates).fetch_all(connection).await?))
}

pub(super) async fn write_rows(
    connection: &mut Connection,
    updates: &[Update<'_>],
) -> Result<Vec<Landed>> {
    Ok(landed(update_rows(&UPDATE_ROWS, updates).fetch_all(connection).await?))
}

fn landed(rows: Vec<(Uuid, i64)>) -> Vec<Landed> {
    let game = |(id, count)| Landed {
        id: GameId(id),
        revocations: Some(Revocations(count)),
        rating_changes: None,
    };
    rows.into_iter().map(game).collect()
}

/// As [`update`], for a statement that takes whole rows.
pub(super) fn update_rows<Row: for<'r> FromRow<'r, PgRow>>(
    statement: &'static str,
    updates: &[Update<'_>],
) -> QueryAs<'static, Postgres, Row, PgArguments> {
    let rows = updates.iter().zip(1..).map(|(Update { change, token }, place)| RowUpdate {
        game: StoredRow::new(change, Some(place)),
        previous_version: change.previous_version(),
        previous_deadline: change.previous_deadline,
        token: token.map(|hash| Bytea(hash.into())),
    });
    update(statement, Json(rows.collect::<Vec<_>>()), updates)
}

/// A statement that was made by [`with_update`], with its first three arguments.
fn update<Row: for<'r> FromRow<'r, PgRow>>(
    statement: &'static str,
    games: impl for<'q> Encode<'q, Postgres> + Type<Postgres> + 'static,
    updates: &[Update<'_>],
) -> QueryAs<'static, Postgres, Row, PgArguments> {
    let changes = column(updates, |it| it.change);
    sqlx::query_as(statement).bind(games).bind(NewMove::all(&changes)).bind(NewEvent::all(&changes))
}
