//! Storing changes to games. An ordinary move sends only the columns that a move changes, and any
//! other change sends the game's whole row.

use super::batch_rows::{GameAfterMove, NewEvent, NewMove};
use super::row::{GameRow, with_columns};
use crate::game::{Change, GameId, RatingChange, Time};
use crate::store::auth::tokens::{Revocations, TokenHash};
use crate::store::columns::{Bytea, column};
use crate::store::{Connection, Result, Transaction};
use sqlx::types::Json;
use sqlx::{Encode, Postgres, Type};
use std::sync::LazyLock;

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
    /// Their number by then.
    pub revocations: Revocations,
    pub rating_changes: Option<[RatingChange; 2]>,
}

fn update_statement(changed: &str, set: &str, also: &str) -> String {
    with_columns(
        &include_str!("update.sql")
            .replace("{changed}", changed)
            .replace("{set}", set)
            .replace("{also}", also),
    )
}

static UPDATE_AFTER_MOVES: LazyLock<String> = LazyLock::new(|| {
    update_statement(
        "select * from unnest($1::game_after_move[])",
        "version = c.version, snapshot = c.snapshot, ply = c.ply, mover = c.mover,
         score_1 = c.score_1, score_2 = c.score_2, last_edge = c.last_edge,
         remaining_ms_1 = c.remaining_ms_1, remaining_ms_2 = c.remaining_ms_2,
         deadline = c.deadline, draw_offered_by = c.draw_offered_by, turn_version = c.turn_version",
        "",
    )
});

static UPDATE_ROWS: LazyLock<String> = LazyLock::new(|| {
    update_statement(
        "select (u.game).*, u.previous_version, u.previous_deadline, u.token
         from jsonb_to_recordset($1) as u (game games, previous_version bigint, previous_deadline timestamptz, token bytea)",
        "{assignments}, end_seq = coalesce(g.end_seq, c.end_seq)",
        "late as (
             insert into late_changes select clock_timestamp(), id, version from locked
             where ended_at is not null and end_seq is null
         ),",
    )
});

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
        (true, false) => write_rows(connection, &others, None).await,
        (false, false) => {
            let mut transaction = Transaction::begin(connection).await?;
            let mut written = write_moves(&mut transaction, &moves).await?;
            written.extend(write_rows(&mut transaction, &others, None).await?);
            transaction.commit().await?;
            Ok(written)
        }
    }
}

async fn write_moves(connection: &mut Connection, updates: &[Update<'_>]) -> Result<Vec<Landed>> {
    let games: Vec<_> = updates.iter().map(|it| GameAfterMove::new(it.change, it.token)).collect();
    update(connection, &UPDATE_AFTER_MOVES, games, updates).await
}

/// Writes whole rows. With `first_end_seq`, the changes are endings, numbered from there.
pub(super) async fn write_rows(
    connection: &mut Connection,
    updates: &[Update<'_>],
    first_end_seq: Option<i64>,
) -> Result<Vec<Landed>> {
    let rows = updates.iter().zip(0..).map(|(Update { change, token }, index)| RowUpdate {
        game: StoredRow::new(change, first_end_seq.map(|first| first + index)),
        previous_version: change.previous_version(),
        previous_deadline: change.previous_deadline,
        token: token.map(|hash| Bytea(hash.into())),
    });
    update(connection, &UPDATE_ROWS, Json(rows.collect::<Vec<_>>()), updates).await
}

async fn update(
    connection: &mut Connection,
    statement: &'static str,
    games: impl for<'q> Encode<'q, Postgres> + Type<Postgres>,
    updates: &[Update<'_>],
) -> Result<Vec<Landed>> {
    let changes = column(updates, |it| it.change);
    let query = sqlx::query_as(statement)
        .bind(games)
        .bind(NewMove::all(&changes))
        .bind(NewEvent::all(&changes));
    let landed = query.fetch_all(connection).await?.into_iter();
    Ok(landed
        .map(|(id, count)| Landed {
            id: GameId(id),
            revocations: Revocations(count),
            rating_changes: None,
        })
        .collect())
}
