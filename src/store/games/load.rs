//! Reading games with their seats.

use super::row::{GameRow, with_columns};
use crate::game::{Game, GameId, Occupant, Outages, Place, Time, Uptime};
use crate::store::columns::{column, keyword, optional};
use crate::store::{Connection, Result};
use chrono::TimeDelta;
use std::sync::LazyLock;
use uuid::Uuid;

/// A game, with the database's time and uptime when it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Game,
    pub now: Time,
    pub uptime: Uptime,
}

#[derive(sqlx::FromRow)]
struct LoadedRow {
    #[sqlx(flatten)]
    game: GameRow,
    seat_1: SeatRecord,
    seat_2: SeatRecord,
    now: Time,
    alive_at: Option<Time>,
    owed: Option<(Time, Time, i64)>,
}

/// A seat's `entry`, `open`, `name`, `bot` and `player`, and that player's `id`.
type SeatRecord = (String, bool, Option<String>, Option<String>, Option<i64>, Option<String>);

/// The columns of a [`LoadedRow`], for a game `g`. Subqueries here, and `offset 0` in the callers, keep
/// every lookup an index lookup: with joins, a plan made while a table was small would scan it for ever.
fn loaded_columns() -> String {
    let seat = |number| {
        format!(
            "(select (entry, open, name, bot, player, (select id from players where key = player))
              from seats where game_id = g.id and seat = {number}) as seat_{number}"
        )
    };
    let (columns, seat_1, seat_2) = (with_columns("{columns}"), seat(1), seat(2));
    format!(
        "{columns}, {seat_1}, {seat_2}, clock_timestamp() as now,
                case when deadline is not null then (select alive_at from uptime) end as alive_at,
                case when deadline is not null then (
                    select (min(began_at), max(ended_at), sum(credit_ms)::bigint) from outages
                    where ended_at > coalesce(g.credited_to, g.created_at) having count(*) > 0
                ) end as owed"
    )
}

/// Those of `ids` that exist, in no order.
pub async fn load(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Loaded>> {
    static SELECT: LazyLock<String> = LazyLock::new(|| {
        format!(
            "select {} from unnest($1::uuid[]) as wanted (game_id)
             cross join lateral (select * from games where id = wanted.game_id offset 0) g",
            loaded_columns(),
        )
    });
    let query = sqlx::query_as(SELECT.as_str()).bind(column(ids, |id| id.0));
    query.fetch_all(connection).await?.into_iter().map(LoadedRow::into_loaded).collect()
}

/// For each of these deliveries, by its webhook, id and game: that game as it has kept it, with its
/// seats as they are now. In no order, and without any that is not valid, so that it fails alone.
pub async fn load_as_of(
    connection: &mut Connection,
    deliveries: &[(Uuid, Uuid, GameId)],
) -> Result<Vec<((Uuid, GameId), Game)>> {
    #[derive(sqlx::FromRow)]
    struct Row {
        delivery: Uuid,
        #[sqlx(flatten)]
        loaded: LoadedRow,
    }
    static SELECT: LazyLock<String> = LazyLock::new(|| {
        let kept = with_columns(
            "unnest($1::uuid[], $2::uuid[], $3::uuid[]) as wanted (webhook, delivery, game_id) cross join lateral (
                 select kept.* from games, jsonb_populate_record(games, {nulls} || (
                     select game from deliveries d where (d.webhook_id, d.id, d.game_id) = (webhook, delivery, wanted.game_id)
                 )) as kept
                 where games.id = wanted.game_id offset 0
             ) g",
        );
        format!("select delivery, {} from {kept}", loaded_columns())
    });
    let query = sqlx::query_as::<_, Row>(SELECT.as_str())
        .bind(column(deliveries, |it| it.0))
        .bind(column(deliveries, |it| it.1))
        .bind(column(deliveries, |it| it.2.0));
    let rows = query.fetch_all(connection).await?.into_iter();
    Ok(rows
        .filter_map(|row| {
            row.loaded.into_loaded().map(|it| ((row.delivery, it.game.id), it.game)).ok()
        })
        .collect())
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

/// Whether a player of the game has been erased.
pub async fn has_erased_player(connection: &mut Connection, id: GameId) -> Result<bool> {
    let found = sqlx::query_scalar!(
        r#"select exists (
               select from seats where game_id = $1 and (select id is null from players where key = player)
           ) as "found!""#,
        id.0,
    );
    Ok(found.fetch_one(connection).await?)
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
        Ok(Loaded { game: self.game.into_game(seats)?, now: self.now, uptime })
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
