//! A game as a row of `games`. This is the one place that names all of its columns.

use crate::game::{
    AbortReason, Clock, EventVersions, Game, GameId, InTournament, Metadata, Occupant, Place,
    Rematch, State, Status, Time, TournamentId, Visibility, Voiding,
};
use crate::rules::{Position, Size};
use crate::store::columns::{
    Bytea, checked, keyword, optional, optional_seat, outcome, seat, seat_number,
};
use crate::store::{Error, Result};
use chrono::TimeDelta;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row};
use uuid::Uuid;

/// Declares [`GameRow`], and lists the names of its fields for the statements.
macro_rules! game_row {
    (fixed { $($fixed:ident: $fixed_type:ty,)+ } changing { $($changing:ident: $changing_type:ty,)+ }) => {
        /// It is written as JSON, which Postgres binds by name.
        #[derive(Clone, serde::Serialize)]
        pub struct GameRow {
            $(pub(super) $fixed: $fixed_type,)+
            $($changing: $changing_type,)+
        }

        /// For a row that begins with `{columns}`. Finding each by its name would take longer than decoding it.
        impl FromRow<'_, PgRow> for GameRow {
            fn from_row(row: &PgRow) -> sqlx::Result<Self> {
                let mut places = 0..;
                let mut next = || places.next().unwrap_or(usize::MAX);
                Ok(Self {
                    $($fixed: row.try_get(next())?,)+
                    $($changing: row.try_get(next())?,)+
                })
            }
        }

        /// What a delivery keeps of its game: the changing columns, without those that are null, zero or false.
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct KeptColumns {
            $(#[serde(skip_serializing_if = "is_default")] $changing: $changing_type,)+
        }

        impl GameRow {
            pub fn kept(self) -> KeptColumns {
                KeptColumns { $($changing: self.$changing,)+ }
            }

            fn with(self, kept: KeptColumns) -> Self {
                Self { $($changing: kept.$changing,)+ ..self }
            }
        }

        const FIXED: &[&str] = &[$(stringify!($fixed)),+];
        const CHANGING: &[&str] = &[$(stringify!($changing)),+];
    };
}

game_row! {
    fixed {
        id: Uuid,
        kind: String,
        result_only: bool,
        box_rows: i16,
        box_cols: i16,
        rated: bool,
        matchmade: bool,
        pool: Option<String>,
        rating_range: Option<i32>,
        listed: bool,
        by_token: bool,
        strict: bool,
        tournament_id: Option<Uuid>,
        round: Option<i16>,
        // No change of a game writes this: `metadata::replace` does.
        metadata: Json<Metadata>,
        move_seconds: Option<i32>,
        initial_seconds: Option<i32>,
        increment_seconds: Option<i32>,
        series: Uuid,
        rematch_of: Option<Uuid>,
        created_at: Time,
    }
    changing {
        version: i64,
        status: String,
        reason: Option<String>,
        winner: Option<i16>,
        forfeit: bool,
        aborted_by: Option<i16>,
        public: bool,
        first_seat: i16,
        snapshot: Bytea,
        ply: i16,
        mover: i16,
        score_1: i16,
        score_2: i16,
        last_edge: Option<i16>,
        remaining_ms_1: i64,
        remaining_ms_2: i64,
        credited_ms: i64,
        credited_to: Option<Time>,
        deadline: Option<Time>,
        draw_offered_by: Option<i16>,
        draw_declined_by: Option<i16>,
        declined_at_edges_1: Option<i16>,
        declined_at_edges_2: Option<i16>,
        rematch_offered_by: Option<i16>,
        rematch_lapses_at: Option<Time>,
        rematch_declined_by: Option<i16>,
        rematch_game_id: Option<Uuid>,
        voided_at: Option<Time>,
        void_reason: Option<String>,
        started_at: Option<Time>,
        ended_at: Option<Time>,
        started_version: Option<i64>,
        turn_version: Option<i64>,
        ended_version: Option<i64>,
        voided_version: Option<i64>,
        rematch_offer_version: Option<i64>,
    }
}

/// Fills in a statement. `{columns}` becomes the names of all the columns, and `{assignments}`
/// sets each changing one from the row `c`.
pub fn with_columns(statement: &str) -> String {
    let assignments: Vec<_> = CHANGING.iter().map(|name| format!("{name} = c.{name}")).collect();
    statement
        .replace("{columns}", &[FIXED, CHANGING].concat().join(", "))
        .replace("{assignments}", &assignments.join(", "))
}

impl KeptColumns {
    /// Without the reason of a voiding, which is read when it is sent, so that an erasure reaches it.
    /// Only streams need the versions of events.
    pub fn into_json(mut self) -> String {
        self.void_reason = None;
        (self.started_version, self.turn_version, self.ended_version) = (None, None, None);
        (self.voided_version, self.rematch_offer_version) = (None, None);
        // Writing numbers, times and text to memory cannot fail.
        serde_json::to_string(&self).unwrap_or_default()
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GameRow {
    pub fn new(game: &Game) -> Self {
        let (position, state) = (&game.position, game.state);
        let [move_seconds, initial_seconds, increment_seconds] = Clock::fields(game.clock);
        let (reason, winner, aborted_by) = match state {
            State::Finished { reason, outcome, .. } => {
                (Some(reason.into()), outcome.winner(), None)
            }
            State::Aborted { reason, by, .. } => (Some(reason.into()), None, by),
            State::Waiting { .. } | State::Active { .. } => (None::<&str>, None, None),
        };
        Self {
            id: game.id.0,
            kind: <&str>::from(game.kind).to_owned(),
            result_only: game.result_only,
            box_rows: position.size().box_rows().into(),
            box_cols: position.size().box_cols().into(),
            first_seat: seat_number(game.first_seat),
            rated: game.rated,
            matchmade: game.matchmade,
            pool: game.pool.as_ref().map(|pool| pool.as_str().to_owned()),
            rating_range: game.rating_range.map(i32::from),
            listed: game.listed,
            by_token: game.by_token,
            strict: game.strict,
            tournament_id: game.tournament_id().map(|id| id.0),
            round: game.tournament.and_then(|it| it.round).map(u16::cast_signed),
            metadata: Json(game.metadata.clone()),
            move_seconds,
            initial_seconds,
            increment_seconds,
            series: game.series.0,
            rematch_of: game.rematch_of.map(|id| id.0),
            created_at: in_microseconds(game.created_at),
            version: game.version,
            status: <&str>::from(state.status()).to_owned(),
            reason: reason.map(str::to_owned),
            winner: winner.map(seat_number),
            forfeit: game.forfeit,
            aborted_by: aborted_by.map(seat_number),
            public: game.visibility == Visibility::Public,
            snapshot: Bytea(position.snapshot().to_vec()),
            ply: position.ply().cast_signed(),
            mover: seat_number(position.mover()),
            score_1: position.scores()[0].cast_signed(),
            score_2: position.scores()[1].cast_signed(),
            last_edge: last_edge_index(game),
            remaining_ms_1: game.remaining_ms[0],
            remaining_ms_2: game.remaining_ms[1],
            credited_ms: game.credited_ms,
            credited_to: game.credited_to,
            deadline: state.deadline().map(in_microseconds),
            draw_offered_by: state.draw_offered_by().map(seat_number),
            draw_declined_by: game.draw_declined_by.map(seat_number),
            declined_at_edges_1: game.declined_at_edges[0].map(u16::cast_signed),
            declined_at_edges_2: game.declined_at_edges[1].map(u16::cast_signed),
            rematch_lapses_at: state.rematch_lapses_at(),
            rematch_offered_by: state.rematch_offered_by().map(seat_number),
            rematch_declined_by: state.rematch_declined_by().map(seat_number),
            rematch_game_id: state.rematch_game_id().map(|id| id.0),
            voided_at: game.voiding.as_ref().map(|voiding| in_microseconds(voiding.at)),
            void_reason: game
                .voiding
                .as_ref()
                .and_then(|it| Some(it.reason.as_ref()?.as_str().to_owned())),
            started_at: game.started_at.map(in_microseconds),
            ended_at: state.ended_at().map(in_microseconds),
            started_version: game.event_versions.started,
            turn_version: game.event_versions.turn_changed,
            ended_version: game.event_versions.ended,
            voided_version: game.event_versions.voided,
            rematch_offer_version: game.event_versions.rematch_offered,
        }
    }

    /// The row as it was when a delivery kept it.
    pub fn rewound_to(self, kept: KeptColumns) -> Self {
        // The first release did not keep the starter, which could not change then.
        let first_seat = if kept.first_seat == 0 { self.first_seat } else { kept.first_seat };
        let void_reason = self.void_reason.clone();
        Self { first_seat, void_reason, ..self.with(kept) }
    }

    pub fn into_game(self, seats: [Place; 2]) -> Result<Game> {
        let size = Size::new(self.box_rows.into(), self.box_cols.into());
        let size = size.map_err(|_| Error::Corrupt("board size"))?;
        let (state, clock) = (self.state(&seats)?, self.clock()?);
        let (reason, round) = (optional(self.void_reason)?, optional(self.round)?);
        let scores = [checked(self.score_1)?, checked(self.score_2)?];
        let position =
            Position::restore(size, self.snapshot.0, seat(self.mover)?, checked(self.ply)?, scores);
        Ok(Game {
            id: GameId(self.id),
            version: self.version,
            kind: keyword(&self.kind)?,
            result_only: self.result_only,
            seats,
            first_seat: seat(self.first_seat)?,
            rated: self.rated,
            matchmade: self.matchmade,
            pool: optional(self.pool)?,
            rating_range: optional(self.rating_range)?,
            listed: self.listed,
            by_token: self.by_token,
            strict: self.strict,
            tournament: self.tournament_id.map(|id| InTournament { id: TournamentId(id), round }),
            visibility: if self.public { Visibility::Public } else { Visibility::Private },
            metadata: self.metadata.0,
            clock,
            remaining_ms: [self.remaining_ms_1, self.remaining_ms_2],
            credited_ms: self.credited_ms,
            credited_to: self.credited_to,
            position: position.ok_or(Error::Corrupt("snapshot"))?,
            last_edge: optional(self.last_edge)?.and_then(|index| size.edge_at(index)),
            state,
            forfeit: self.forfeit,
            voiding: self.voided_at.map(|at| Voiding { at, reason }),
            draw_declined_by: optional_seat(self.draw_declined_by)?,
            declined_at_edges: [
                optional(self.declined_at_edges_1)?,
                optional(self.declined_at_edges_2)?,
            ],
            series: GameId(self.series),
            rematch_of: self.rematch_of.map(GameId),
            created_at: self.created_at,
            started_at: self.started_at,
            event_versions: EventVersions {
                started: self.started_version,
                turn_changed: self.turn_version,
                ended: self.ended_version,
                voided: self.voided_version,
                rematch_offered: self.rematch_offer_version,
            },
        })
    }

    fn state(&self, seats: &[Place; 2]) -> Result<State> {
        Ok(match (keyword(&self.status)?, self.deadline, self.ended_at, self.reason.as_deref()) {
            (Status::Waiting, Some(deadline), ..) => State::Waiting { deadline },
            (Status::Active, Some(deadline), ..) => {
                State::Active { deadline, draw_offered_by: optional_seat(self.draw_offered_by)? }
            }
            (Status::Finished, _, Some(at), Some(reason)) => State::Finished {
                at,
                outcome: outcome(self.winner)?,
                reason: keyword(reason)?,
                rematch: self.rematch()?,
            },
            (Status::Aborted, _, Some(at), Some(reason)) => {
                let reason = keyword(reason)?;
                // The first release did not store who did not show. It was the seat on turn, unless
                // an erasure ended the game, or it was played elsewhere.
                let was_on_turn = reason == AbortReason::NoShow
                    && self.kind != "imported"
                    && seats.iter().all(|place| place.occupant != Occupant::Erased);
                let by = self.aborted_by.or(was_on_turn.then_some(self.mover));
                State::Aborted { at, reason, by: optional_seat(by)? }
            }
            _ => return Err(Error::Corrupt("status")),
        })
    }

    fn rematch(&self) -> Result<Rematch> {
        Ok(match (self.rematch_game_id, self.rematch_offered_by, self.rematch_declined_by) {
            (Some(id), ..) => Rematch::Made(GameId(id)),
            (None, Some(number), _) => Rematch::OfferedBy(seat(number)?, self.rematch_lapses_at),
            (None, None, Some(number)) => Rematch::DeclinedBy(seat(number)?),
            (None, None, None) => Rematch::NotOffered,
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

pub fn last_edge_index(game: &Game) -> Option<i16> {
    i16::try_from(game.position.size().edge_index(game.last_edge?)).ok()
}

/// A time as a binary parameter would store it. From text, Postgres would round an imported time's
/// nanoseconds up, and refuse its leap second.
fn in_microseconds(time: Time) -> Time {
    Time::UNIX_EPOCH + TimeDelta::microseconds(time.timestamp_micros())
}
