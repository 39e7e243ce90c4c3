//! A game as a row of `games`. This is the one place that lists the columns which a `Game` is stored in.

mod decode;
mod encode;

pub use encode::last_edge_index;

use crate::game::{Metadata, Time};
use crate::store::columns::Bytea;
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
        first_move_seconds: Option<i32>,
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
        reported_score_1: Option<i32>,
        reported_score_2: Option<i32>,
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
    /// The JSON for a delivery. It leaves out the reason of a voiding, which is read when it is sent so that an erasure
    /// reaches it, and the versions of events, which only streams need.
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
    /// The row as it was when a delivery kept it.
    pub fn rewound_to(self, kept: KeptColumns) -> Self {
        // A delivery of stored format 1 has no starter, so the row's is used: in that format it never changes.
        let first_seat = if kept.first_seat == 0 { self.first_seat } else { kept.first_seat };
        let void_reason = self.void_reason.clone();
        Self { first_seat, void_reason, ..self.with(kept) }
    }
}
