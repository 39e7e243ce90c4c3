//! Reading games with their seats.

use super::row::{GameRow, with_columns};
use crate::game::{Game, GameId, Occupant, Outages, Place, RatingChange, Time, Uptime};
use crate::store::auth::tokens::Revocations;
use crate::store::columns::{column, keyword, optional};
use crate::store::{Connection, Error, Result};
use chrono::TimeDelta;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// A game, with the database's time, uptime and number of revocations when it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Game,
    pub now: Time,
    pub uptime: Uptime,
    pub revocations: Revocations,
}

#[derive(Clone, sqlx::FromRow)]
struct LoadedRow {
    #[sqlx(flatten)]
    game: GameRow,
    seat_1: SeatRecord,
    seat_2: SeatRecord,
    /// Each seat's rating after the game, and its change.
    ratings: Option<Vec<(f64, f64)>>,
    now: Time,
    alive_at: Option<Time>,
    owed: Option<(Time, Time, i64)>,
    revocations: i64,
}

/// A seat's `entry`, `open`, `name`, `bot` and `player`, and that player's `id`.
type SeatRecord = (String, bool, Option<String>, Option<String>, Option<i64>, Option<String>);

/// Selects a [`LoadedRow`] for each id. Subqueries and `offset 0` keep every lookup an index lookup:
/// with joins, a plan made while a table was small would scan it for ever.
static SELECT: LazyLock<String> = LazyLock::new(|| {
    let seat = |number| {
        format!(
            "(select (entry, open, name, bot, player, (select id from players where key = player))
              from seats where game_id = g.id and seat = {number}) as seat_{number}"
        )
    };
    let (columns, seat_1, seat_2) = (with_columns("{columns}"), seat(1), seat(2));
    format!(
        "select {columns}, {seat_1}, {seat_2}, clock_timestamp() as now,
                case when rated and status = 'finished' then array(
                    select (r.rating, r.change) from seats s
                    cross join lateral (select * from ratings where player = s.player and end_seq = g.end_seq offset 0) as r
                    where s.game_id = g.id order by s.seat
                ) end as ratings,
                case when deadline is not null then (select alive_at from uptime) end as alive_at,
                case when deadline is not null then (
                    select (min(began_at), max(ended_at), sum(credit_ms)::bigint) from outages
                    where ended_at > coalesce(g.credited_to, g.created_at) having count(*) > 0
                ) end as owed,
                (select count from sign_outs) as revocations
         from unnest($1::uuid[]) as wanted (game_id)
         cross join lateral (select * from games where id = wanted.game_id offset 0) g"
    )
});

async fn load_rows(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<LoadedRow>> {
    Ok(sqlx::query_as(SELECT.as_str()).bind(column(ids, |id| id.0)).fetch_all(connection).await?)
}

/// Those of `ids` that exist, in no order.
pub async fn load(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Loaded>> {
    load_rows(connection, ids).await?.into_iter().map(LoadedRow::into_loaded).collect()
}

/// Games as they are stored now, from which deliveries get theirs as they were.
#[derive(Default)]
pub struct StoredGames(HashMap<GameId, LoadedRow>);

impl StoredGames {
    pub async fn load(connection: &mut Connection, ids: HashSet<GameId>) -> Result<Self> {
        if ids.is_empty() {
            return Ok(Self::default());
        }
        let rows = load_rows(connection, &Vec::from_iter(ids)).await?;
        Ok(Self(rows.into_iter().map(|row| (GameId(row.game.id), row)).collect()))
    }

    /// The game as a delivery has `kept` it, with its seats as they are now.
    pub fn as_of(&self, id: GameId, kept: &str) -> Result<Game> {
        let row = self.0.get(&id).cloned().ok_or(Error::Corrupt("game"))?;
        let kept = serde_json::from_str(kept).map_err(|_| Error::Corrupt("delivery"))?;
        Ok(LoadedRow { game: row.game.rewound_to(kept), ..row }.into_loaded()?.game)
    }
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

impl LoadedRow {
    fn into_loaded(self) -> Result<Loaded> {
        let seats = [place(self.seat_1)?, place(self.seat_2)?];
        let owed = self.owed.map(|(began_at, ended_at, credit_ms)| Outages {
            began_at,
            ended_at,
            credit: TimeDelta::milliseconds(credit_ms),
        });
        let uptime = Uptime { alive_at: self.alive_at.unwrap_or(self.now), owed };
        let revocations = Revocations(self.revocations);
        let mut game = self.game.into_game(seats)?;
        // A delivery may keep the game as it was before its end.
        let ratings = self
            .ratings
            .filter(|_| !game.state.in_play())
            .and_then(|it| <[_; 2]>::try_from(it).ok());
        game.rating_changes = ratings.map(|both| {
            both.map(|(after, change)| RatingChange { before: after - change, change })
        });
        Ok(Loaded { game, now: self.now, uptime, revocations })
    }
}

fn place((entry, open, name, bot, player_key, player_id): SeatRecord) -> Result<Place> {
    let occupant = match (bot, player_key, player_id) {
        (Some(level), ..) => Occupant::Bot(keyword(&level)?),
        (None, Some(_), None) => Occupant::Erased,
        (None, _, id) => optional(id)?.into(),
    };
    // An erasure blanks the names in the seats only after the id.
    let name = name.filter(|_| occupant != Occupant::Erased);
    Ok(Place { occupant, name: optional(name)?, entry: keyword(&entry)?, open })
}
