//! A tournament's terms in a request.

use crate::game::{Clock, Metadata, Time, TournamentName};
use crate::http::input::{Body, time_with_zone, within};
use crate::http::problem::Result;
use crate::http::routes::games::creation::{BoardRequest, ClockRequest};
use crate::tournament::{Entry, FormatName, NewTournament};
use serde::Deserialize;
use std::ops::RangeInclusive;
use utoipa::ToSchema;

const MAX_PAUSE_SECONDS: i32 = 30 * 24 * 60 * 60;
const MAX_GAMES_PER_PAIR: u16 = 1000;

/// Declares a request that has the terms, and some fields of its own. serde cannot refuse unknown fields beside flattened ones.
macro_rules! with_terms {
    ($(#[$about:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($own)*
            /// For a Swiss: by default enough for one winner. If fewer enter than it needs, it has one
            /// round for each opponent.
            #[schema(minimum = 1, maximum = 32)]
            rounds: Option<i64>,
            /// 8x8 boxes by default.
            board: Option<BoardRequest>,
            /// 60 seconds a move by default.
            clock: Option<ClockRequest>,
            /// Each seat's time for its first move, which is not taken from its clock. By default the clock alone counts.
            #[schema(minimum = 1, maximum = 1_209_600)]
            first_move_seconds: Option<i64>,
            /// With `starts_at`: entrants must check in within this time before it, or are dropped. By default there is no check-in.
            #[schema(minimum = 1, maximum = 1_209_600)]
            check_in_seconds: Option<i64>,
            /// Whether its games change ratings. False by default.
            rated: Option<bool>,
            /// `open` by default.
            entry: Option<Entry>,
            /// By default the format's limit: 4,096 for a Swiss or a knockout, 64 for a round robin, and a
            /// million for an arena.
            #[schema(minimum = 2, maximum = 1_000_000)]
            max_players: Option<i64>,
            /// When it starts by itself. With none, it waits for *Start a tournament*.
            #[schema(format = DateTime)]
            starts_at: Option<String>,
            /// For an arena, which needs it: when it stops pairing.
            #[schema(format = DateTime)]
            ends_at: Option<String>,
            /// The time from a round's last result to the next round: 30 by default, and at most 30 days.
            #[schema(minimum = 0, maximum = 2_592_000)]
            round_pause_seconds: Option<i64>,
            /// For an arena: how often two may meet. 3 by default.
            #[schema(minimum = 1, maximum = 1000)]
            max_games_per_pair: Option<i64>,
            /// Your own notes, which only keys see: up to 20 keys, and 4 KiB of keys and values.
            #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
            metadata: Option<Metadata>,
        }

        impl $name {
            fn terms(self, name: TournamentName, format: FormatName) -> Result<NewTournament> {
                Ok(NewTournament {
                    name,
                    format,
                    rounds: number("rounds", self.rounds, 1..=NewTournament::MAX_ROUNDS)?,
                    size: BoardRequest::size(self.board)?,
                    clock: ClockRequest::clock(self.clock)?,
                    first_move_seconds: number("first_move_seconds", self.first_move_seconds, 1..=Clock::MAX_SECONDS)?,
                    check_in_seconds: number("check_in_seconds", self.check_in_seconds, 1..=Clock::MAX_SECONDS)?,
                    rated: self.rated.unwrap_or(false),
                    entry: self.entry.unwrap_or_default(),
                    max_players: number("max_players", self.max_players, 2..=format.max_players())?,
                    starts_at: time("starts_at", self.starts_at.as_deref())?,
                    ends_at: time("ends_at", self.ends_at.as_deref())?,
                    round_pause_seconds: number("round_pause_seconds", self.round_pause_seconds, 0..=MAX_PAUSE_SECONDS)?,
                    max_games_per_pair: number("max_games_per_pair", self.max_games_per_pair, 1..=MAX_GAMES_PER_PAIR)?,
                    metadata: self.metadata.unwrap_or_default(),
                })
            }
        }
    };
}

with_terms! {
    /// A tournament to create.
    TournamentRequest {
        /// What it is called.
        #[schema(value_type = String, min_length = 1, max_length = 200)]
        name: TournamentName,
        format: FormatName,
    }
}

with_terms! {
    /// The terms to change. One that is left out stays, and one that is null goes back to its default.
    TournamentUpdate {
        /// What it is called.
        #[schema(value_type = Option<String>, min_length = 1, max_length = 200)]
        name: Option<TournamentName>,
        /// It cannot be changed.
        format: Option<FormatName>,
        /// In a pause: when the next round begins. A past time starts it.
        #[schema(format = DateTime)]
        next_round_at: Option<String>,
    }
}

impl TournamentRequest {
    pub fn checked(self) -> Result<NewTournament> {
        let (name, format) = (self.name.clone(), self.format);
        self.terms(name, format)
    }
}

impl TournamentUpdate {
    pub fn next_round_at(&self) -> Result<Option<Time>> {
        time("next_round_at", self.next_round_at.as_deref())
    }

    /// The terms `old`, with those that the body gives.
    pub fn applied_to(body: Body<Self>, old: NewTournament) -> Result<NewTournament> {
        let (update, has) = body.with_presence();
        let (name, format) =
            (update.name.clone().unwrap_or(old.name), update.format.unwrap_or(old.format));
        let new = update.terms(name, format)?;
        macro_rules! either {
            ($($field:ident),+) => {
                NewTournament {
                    size: if has("board") { new.size } else { old.size },
                    $($field: if has(stringify!($field)) { new.$field } else { old.$field },)+
                    ..new
                }
            };
        }
        Ok(either!(
            rounds,
            clock,
            first_move_seconds,
            check_in_seconds,
            rated,
            entry,
            max_players,
            starts_at,
            ends_at,
            round_pause_seconds,
            max_games_per_pair,
            metadata
        ))
    }
}

fn number<T>(field: &str, given: Option<i64>, range: RangeInclusive<T>) -> Result<Option<T>>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    given.map(|it| within(field, it, range)).transpose()
}

fn time(field: &str, text: Option<&str>) -> Result<Option<Time>> {
    text.map(|text| time_with_zone(field, text)).transpose()
}
