//! An ended game's moves as one row of `packed_moves`. The migration that made it has the layout.

use crate::game::{Game, GameId, Move, Time};
use crate::rules::{Edge, Orientation, Played, Seat};
use crate::store::columns::column;
use crate::store::{Connection, Error, Result};
use chrono::TimeDelta;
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

pub struct Packed {
    game_id: uuid::Uuid,
    first_played_at: Time,
    delay_unit: i16,
    edges: Vec<u8>,
    delays: Vec<u8>,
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

    fn code(self) -> u16 {
        let is_vertical = self.edge.orientation == Orientation::Vertical;
        let flags = [self.seat == Seat::Two, self.closed[0], self.closed[1], is_vertical];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u16::from(flag));
        flags << 12 | u16::from(self.edge.row) << 6 | u16::from(self.edge.col)
    }

    fn from_code(code: u16, played_at: Time) -> Self {
        let flag = |bit: u8| code >> bit & 1 == 1;
        let orientation = if flag(12) { Orientation::Vertical } else { Orientation::Horizontal };
        let edge = Edge { orientation, row: (code >> 6 & 63) as u8, col: (code & 63) as u8 };
        Self {
            seat: if flag(15) { Seat::Two } else { Seat::One },
            edge,
            closed: [flag(14), flag(13)],
            played_at,
        }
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
        // A delay is negative if the database's clock was set back.
        let fits =
            |bytes: usize| delays.iter().all(|delay| matches!(delay >> (8 * bytes - 1), 0 | -1));
        let width = (1..8).find(|bytes| fits(*bytes)).unwrap_or(8);
        Some(Self {
            game_id: id.0,
            first_played_at: Time::from_timestamp_micros(first)?,
            delay_unit,
            edges: moves.iter().flat_map(|it| it.code().to_be_bytes()).collect(),
            delays: delays
                .iter()
                .flat_map(|delay| delay.to_be_bytes().into_iter().skip(8 - width))
                .collect(),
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
        let codes = self.edges.as_chunks::<2>().0;
        let width =
            self.delays.len().checked_div(codes.len()).filter(|width| (1..=8).contains(width));
        let mut time = self.first_played_at;
        let unpack = |(code, delay): (&[u8; 2], &[u8])| {
            let sign = i64::from(delay[0].cast_signed());
            let delay = delay[1..].iter().fold(sign, |high, byte| high << 8 | i64::from(*byte));
            time = time
                .checked_add_signed(TimeDelta::microseconds(
                    delay.saturating_mul(self.delay_unit.into()),
                ))
                .ok_or(Error::Corrupt("delay"))?;
            Ok(BareMove::from_code(u16::from_be_bytes(*code), time))
        };
        codes
            .iter()
            .zip(self.delays.chunks(width.ok_or(Error::Corrupt("packed game"))?))
            .map(unpack)
            .collect()
    }
}

/// Those of these games that are packed.
pub async fn load(connection: &mut Connection, ids: &[GameId]) -> Result<Vec<Packed>> {
    let rows = sqlx::query_as!(
        Packed,
        r#"select game_id as "game_id!", first_played_at as "first_played_at!", delay_unit as "delay_unit!",
                  edges as "edges!", delays as "delays!"
           from packed_moves_of($1)"#,
        &column(ids, |id| id.0)
    );
    Ok(rows.fetch_all(connection).await?)
}

pub async fn insert(connection: &mut Connection, games: &[Packed]) -> Result<()> {
    sqlx::query!(
        "select from store_packed_moves($1, $2, $3, $4, $5)",
        &column(games, |it| it.game_id),
        &column(games, |it| it.first_played_at),
        &column(games, |it| it.delay_unit),
        column(games, |it| &it.edges[..]) as _,
        column(games, |it| &it.delays[..]) as _,
    )
    .execute(connection)
    .await?;
    Ok(())
}
