use crate::game::{
    Clock, Game, GameId, Metadata, Occupant, Place, Rematch, State, Status, Time, Visibility,
};
use crate::rules::{Outcome, Position, Size};
use crate::store::columns::{checked, column, keyword, optional, optional_seat, seat};
use crate::store::{Connection, Error, Result};
use sqlx::types::Json;
use uuid::Uuid;

/// A game, and the database's time when it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Game,
    pub now: Time,
}

/// Selects a [`Row`] for each game `g` that `$games` gives. `offset 0` keeps each look-up a look-up:
/// with joins, a plan made while `seats` was small would go on reading all of it.
macro_rules! select_rows {
    ($games:tt, $($argument:expr),*) => {
        sqlx::query_as!(
            Row,
        r#"select g.id as "id!", g.version as "version!", g.kind as "kind!", g.status as "status!",
                  g.reason, g.winner, g.aborted_by, g.box_rows as "box_rows!",
                  g.box_cols as "box_cols!", g.first_seat as "first_seat!", g.rated as "rated!",
                  g.matchmade as "matchmade!", g.public as "public!", g.metadata as "metadata!: _",
                  g.move_seconds, g.initial_seconds, g.increment_seconds, g.deadline,
                  g.remaining_ms_1 as "remaining_ms_1!", g.remaining_ms_2 as "remaining_ms_2!",
                  g.snapshot as "snapshot!", g.ply as "ply!", g.mover as "mover!", g.last_edge,
                  g.score_1 as "score_1!", g.score_2 as "score_2!",
                  g.draw_offered_by, g.draw_declined_by,
                  g.series as "series!", g.rematch_of, g.rematch_offered_by, g.rematch_game_id,
                  g.created_at as "created_at!", g.started_at, g.ended_at,
                  s1.entry as entry_1, s1.open as open_1, s1.name as name_1, s1.player as player_1,
                  s2.entry as entry_2, s2.open as open_2, s2.name as name_2, s2.player as player_2,
                  s1.bot as bot_1, s2.bot as bot_2,
                  (select id from players where key = s1.player) as player_id_1,
                  (select id from players where key = s2.player) as player_id_2,
                  clock_timestamp() as "now!"
           from "# + $games + r#"
           cross join lateral (select * from seats where game_id = g.id and seat = 1 offset 0) s1
           cross join lateral (select * from seats where game_id = g.id and seat = 2 offset 0) s2"#,
            $($argument),*
        )
    };
}

/// Those of `ids` that exist, in no order.
pub async fn load(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Loaded>> {
    let ids = column(ids, |id| id.0);
    let rows = select_rows!(
        "unnest($1::uuid[]) as wanted (id)
         cross join lateral (select * from games where id = wanted.id offset 0) g",
        &ids
    );
    let rows = rows.fetch_all(connection).await?;
    rows.into_iter().map(|row| Ok(Loaded { now: row.now, game: row.into_game()? })).collect()
}

/// A game with the `columns` that a delivery has kept, and its seats as they are now.
pub async fn load_as_of(
    connection: &mut Connection,
    id: GameId,
    columns: &serde_json::Value,
) -> Result<Game> {
    let row = select_rows!(
        "(select kept.* from games, jsonb_populate_record(games, $2) as kept
          where games.id = $1 offset 0) g",
        id.0,
        columns
    );
    row.fetch_one(connection).await?.into_game()
}

/// Those of these games that have a later version than the one given.
pub async fn newer_than(
    connection: &mut Connection,
    known: &[(GameId, i64)],
) -> Result<Vec<GameId>> {
    let newer = sqlx::query_scalar!(
        r#"select id as "id!" from unnest($1::uuid[], $2::bigint[]) as known (id, version)
           where version < (select version from games where id = known.id)"#,
        &column(known, |(id, _)| id.0),
        &column(known, |(_, version)| *version),
    );
    Ok(newer.fetch_all(connection).await?.into_iter().map(GameId).collect())
}

struct Row {
    id: Uuid,
    version: i64,
    kind: String,
    status: String,
    reason: Option<String>,
    winner: Option<i16>,
    aborted_by: Option<i16>,
    box_rows: i16,
    box_cols: i16,
    first_seat: i16,
    rated: bool,
    matchmade: bool,
    public: bool,
    move_seconds: Option<i32>,
    initial_seconds: Option<i32>,
    increment_seconds: Option<i32>,
    remaining_ms_1: i64,
    remaining_ms_2: i64,
    deadline: Option<Time>,
    snapshot: Vec<u8>,
    ply: i16,
    mover: i16,
    score_1: i16,
    score_2: i16,
    last_edge: Option<i16>,
    draw_offered_by: Option<i16>,
    draw_declined_by: Option<i16>,
    series: Uuid,
    rematch_of: Option<Uuid>,
    rematch_offered_by: Option<i16>,
    rematch_game_id: Option<Uuid>,
    created_at: Time,
    started_at: Option<Time>,
    ended_at: Option<Time>,
    metadata: Json<Metadata>,
    entry_1: String,
    open_1: bool,
    name_1: Option<String>,
    player_1: Option<i64>,
    player_id_1: Option<String>,
    entry_2: String,
    open_2: bool,
    name_2: Option<String>,
    player_2: Option<i64>,
    player_id_2: Option<String>,
    bot_1: Option<String>,
    bot_2: Option<String>,
    now: Time,
}

impl Row {
    fn into_game(self) -> Result<Game> {
        let size = Size::new(self.box_rows.into(), self.box_cols.into());
        let size = size.map_err(|_| Error::Corrupt("board size"))?;
        let (state, clock) = (self.state()?, self.clock()?);
        let scores = [checked(self.score_1)?, checked(self.score_2)?];
        let position =
            Position::restore(size, self.snapshot, seat(self.mover)?, checked(self.ply)?, scores);
        Ok(Game {
            id: GameId(self.id),
            version: self.version,
            kind: keyword(&self.kind)?,
            seats: [
                place(
                    &self.entry_1,
                    self.open_1,
                    self.name_1,
                    occupant(self.player_1, self.player_id_1, self.bot_1)?,
                )?,
                place(
                    &self.entry_2,
                    self.open_2,
                    self.name_2,
                    occupant(self.player_2, self.player_id_2, self.bot_2)?,
                )?,
            ],
            first_seat: seat(self.first_seat)?,
            rated: self.rated,
            matchmade: self.matchmade,
            visibility: if self.public { Visibility::Public } else { Visibility::Private },
            metadata: self.metadata.0,
            clock,
            remaining_ms: [self.remaining_ms_1, self.remaining_ms_2],
            position: position.ok_or(Error::Corrupt("snapshot"))?,
            last_edge: optional(self.last_edge)?.and_then(|index| size.edge_at(index)),
            state,
            draw_declined_by: optional_seat(self.draw_declined_by)?,
            series: GameId(self.series),
            rematch_of: self.rematch_of.map(GameId),
            created_at: self.created_at,
            started_at: self.started_at,
        })
    }

    fn state(&self) -> Result<State> {
        Ok(match (keyword(&self.status)?, self.deadline, self.ended_at, self.reason.as_deref()) {
            (Status::Waiting, Some(deadline), ..) => State::Waiting { deadline },
            (Status::Active, Some(deadline), ..) => {
                State::Active { deadline, draw_offered_by: optional_seat(self.draw_offered_by)? }
            }
            (Status::Finished, _, Some(at), Some(reason)) => State::Finished {
                at,
                outcome: optional_seat(self.winner)?.map_or(Outcome::Draw, Outcome::Win),
                reason: keyword(reason)?,
                rematch: match (self.rematch_game_id, optional_seat(self.rematch_offered_by)?) {
                    (Some(id), _) => Rematch::Made(GameId(id)),
                    (None, Some(seat)) => Rematch::OfferedBy(seat),
                    (None, None) => Rematch::NotOffered,
                },
            },
            (Status::Aborted, _, Some(at), Some(reason)) => {
                State::Aborted { at, reason: keyword(reason)?, by: optional_seat(self.aborted_by)? }
            }
            _ => return Err(Error::Corrupt("status")),
        })
    }

    fn clock(&self) -> Result<Option<Clock>> {
        match [self.move_seconds, self.initial_seconds, self.increment_seconds]
            .map(|s| s.map(i64::from))
        {
            [None, None, None] => Ok(None),
            [per_move, initial, increment] => Clock::new(per_move, initial, increment)
                .map(Some)
                .map_err(|_| Error::Corrupt("clock")),
        }
    }
}

fn place(entry: &str, open: bool, name: Option<String>, occupant: Occupant) -> Result<Place> {
    Ok(Place { occupant, name: optional(name)?, entry: keyword(entry)?, open })
}

fn occupant(key: Option<i64>, id: Option<String>, bot: Option<String>) -> Result<Occupant> {
    Ok(match (key, id, bot) {
        (.., Some(level)) => Occupant::Bot(keyword(&level)?),
        (Some(_), None, None) => Occupant::Erased,
        (_, id, None) => optional(id)?.into(),
    })
}
