//! An ended game's moves as one row of `packed_moves`. The migration that made it has the layout.

use super::bits::{BitReader, BitWriter};
use crate::game::{Game, GameId, Move, Time};
use crate::rules::{Edge, Orientation, Played, Seat};
use crate::store::columns::column;
use crate::store::{Connection, Error, Result, Transaction};
use chrono::TimeDelta;
use sqlx::{AssertSqlSafe, Executor, FromRow};
use std::ops::RangeInclusive;

/// A move without what follows from the moves before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BareMove {
    pub seat: Seat,
    pub edge: Edge,
    /// Whether it closed the box above or left of the edge, and the one below or right of it.
    pub closed: [bool; 2],
    pub played_at: Time,
}

#[derive(sqlx::FromRow)]
pub struct Packed {
    game_id: uuid::Uuid,
    first_played_at: Time,
    delay_unit: i16,
    delay_bits: i16,
    coordinate_bits: i16,
    bits: Vec<u8>,
}

impl BareMove {
    pub fn of(Move { played, played_at }: &Move) -> Self {
        let squares = [played.edge.square_before(), Some(played.edge.square_after())];
        let closed = squares.map(|square| square.is_some_and(|it| played.boxes.contains(&it)));
        Self { seat: played.seat, edge: played.edge, closed, played_at: *played_at }
    }

    /// The whole move, as number `ply` of `game` and with `scores` after it.
    pub fn into_move(self, game: &Game, ply: u16, scores: [u16; 2]) -> Move {
        let squares = [self.edge.square_before(), Some(self.edge.square_after())];
        let boxes: Vec<_> = squares
            .into_iter()
            .zip(self.closed)
            .filter_map(|(it, closed)| it.filter(|_| closed))
            .collect();
        let extra_turn = !boxes.is_empty() && ply < game.position.size().edge_count();
        let played = Played { ply, seat: self.seat, edge: self.edge, extra_turn, boxes, scores };
        Move { played, played_at: self.played_at }
    }
}

impl Packed {
    /// `None` for a game with no move, which needs no row.
    pub fn new(id: GameId, moves: &[BareMove]) -> Option<Self> {
        let first = moves.first()?.played_at.timestamp_micros();
        let times = moves.iter().map(|it| it.played_at.timestamp_micros());
        let mut delays: Vec<i64> = times
            .scan(first, |before, time| Some(time - std::mem::replace(before, time)))
            .collect();
        let delay_unit = if delays.iter().all(|delay| delay % 1000 == 0) { 1000 } else { 1 };
        delays.iter_mut().for_each(|delay| *delay /= i64::from(delay_unit));
        // A delay is negative if the database's clock was set back, so it has a bit for its sign.
        let widths = delays.iter().map(|delay| 65 - (delay ^ delay >> 63).leading_zeros());
        let delay_bits = widths.fold(2, u32::max);
        let highest = moves.iter().map(|it| it.edge.row.max(it.edge.col)).fold(1, u8::max);
        let coordinate_bits = highest.ilog2() + 1;

        let mut bits = BitWriter::default();
        for (BareMove { seat, edge, closed, .. }, delay) in moves.iter().zip(delays) {
            let is_vertical = edge.orientation == Orientation::Vertical;
            for flag in [*seat == Seat::Two, closed[0], closed[1], is_vertical] {
                bits.write(flag.into(), 1);
            }
            bits.write(edge.row.into(), coordinate_bits);
            bits.write(edge.col.into(), coordinate_bits);
            bits.write(delay.cast_unsigned(), delay_bits);
        }
        Some(Self {
            game_id: id.0,
            first_played_at: Time::from_timestamp_micros(first)?,
            delay_unit,
            delay_bits: delay_bits as i16,
            coordinate_bits: coordinate_bits as i16,
            bits: bits.into_bytes(),
        })
    }

    pub const fn game_id(&self) -> GameId {
        GameId(self.game_id)
    }

    /// These plies of `game`, whose row this is.
    pub fn moves_of(&self, game: &Game, plies: &RangeInclusive<u16>) -> Result<Vec<Move>> {
        let (all, mut scores) = (self.moves()?, [0; 2]);
        let mut moves = Vec::with_capacity(all.len());
        for (ply, bare) in (1..=*plies.end()).zip(all) {
            scores[bare.seat.index()] += bare.closed.map(u16::from).iter().sum::<u16>();
            moves.extend(plies.contains(&ply).then(|| bare.into_move(game, ply, scores)));
        }
        Ok(moves)
    }

    pub fn moves(&self) -> Result<Vec<BareMove>> {
        let width = |bits: i16, allowed: RangeInclusive<u32>| {
            u32::try_from(bits)
                .ok()
                .filter(|it| allowed.contains(it))
                .ok_or(Error::Corrupt("packed game"))
        };
        let (delay_bits, coordinate_bits) =
            (width(self.delay_bits, 2..=64)?, width(self.coordinate_bits, 1..=8)?);
        let plies = 8 * self.bits.len() / (4 + 2 * coordinate_bits + delay_bits) as usize;
        let (mut bits, mut played_at) = (BitReader::new(&self.bits), self.first_played_at);
        let unpack = |_| {
            let [is_seat_two, closed_before, closed_after, is_vertical] =
                [(); 4].map(|()| bits.read(1) == 1);
            let [row, col] = [(); 2].map(|()| bits.read(coordinate_bits) as u8);
            let delay = bits.read_signed(delay_bits).saturating_mul(self.delay_unit.into());
            played_at = played_at
                .checked_add_signed(TimeDelta::microseconds(delay))
                .ok_or(Error::Corrupt("delay"))?;
            let orientation =
                if is_vertical { Orientation::Vertical } else { Orientation::Horizontal };
            Ok(BareMove {
                seat: if is_seat_two { Seat::Two } else { Seat::One },
                edge: Edge { orientation, row, col },
                closed: [closed_before, closed_after],
                played_at,
            })
        };
        (0..plies).map(unpack).collect()
    }
}

/// Those of these games that are packed.
pub async fn load(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Packed>> {
    if let [id] = ids {
        let row = sqlx::query_as!(Packed, "select * from packed_moves where game_id = $1", id.0);
        return Ok(row.fetch_all(connection).await?);
    }
    // Our connections plan a statement once, but where Citus has spread the table, the plan for several games
    // depends on which they are. So their ids are in its text.
    let ids = column(ids, ToString::to_string).join(",");
    let rows = sqlx::raw_sql(AssertSqlSafe(format!(
        "select * from packed_moves where game_id = any ('{{{ids}}}')"
    )));
    Ok(rows
        .fetch_all(connection)
        .await?
        .iter()
        .map(Packed::from_row)
        .collect::<sqlx::Result<_>>()?)
}

pub async fn insert(transaction: &mut Transaction<'_>, games: &[Packed]) -> Result<()> {
    // Citus needs a plan for these very games here too.
    transaction.execute("set local plan_cache_mode = force_custom_plan").await?;
    sqlx::query!(
        "insert into packed_moves
         select * from unnest($1::uuid[], $2::timestamptz[], $3::smallint[], $4::smallint[], $5::smallint[], $6::bytea[])
         on conflict (game_id) do update
         set first_played_at = excluded.first_played_at, delay_unit = excluded.delay_unit, delay_bits = excluded.delay_bits,
             coordinate_bits = excluded.coordinate_bits, bits = excluded.bits",
        &column(games, |it| it.game_id),
        &column(games, |it| it.first_played_at),
        &column(games, |it| it.delay_unit),
        &column(games, |it| it.delay_bits),
        &column(games, |it| it.coordinate_bits),
        column(games, |it| &it.bits[..]) as _,
    )
    .execute(&mut **transaction)
    .await?;
    transaction.execute("set local plan_cache_mode = force_generic_plan").await?;
    Ok(())
}
