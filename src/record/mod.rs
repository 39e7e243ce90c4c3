//! Games and figures as files: the record formats, and pictures. No I/O.

mod ccgc;
mod cell;
mod claims;
mod csv;
mod dates;
mod decoding;
mod endings;
mod facts;
mod file;
mod history;
mod json;
mod json_file;
mod judge;
mod openspiel;
pub mod picture;
mod players;
mod replay;
mod report;
pub mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use dates::{Calendar, DateFormat, Dates, check_calendar, time_zone};
pub use decoding::encoding;
pub use file::{Found, read_each};
pub use report::{Counts, Report};
pub use text::listed;

use crate::game::{Game, Move, Time};
use crate::view::{Audience, Replay};
use serde::Deserialize;
use utoipa::ToSchema;

/// The largest record. A whole 32x32 game takes about a tenth of it.
pub const MAX_BYTES: usize = 4 << 20;
/// How many lines may stand above a file's header or its first record.
const MAX_TITLE_LINES: usize = 50;

/// A way to write a game down. `json` is dotbox's own replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[schema(as = RecordFormat)]
pub enum Format {
    #[default]
    Json,
    Csv,
    Openspiel,
    Ccgc,
}

/// What the sender says about a record, where the record itself does not.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub dates: Dates,
    pub max_games: Option<usize>,
    pub format: Option<Format>,
    pub box_rows: Option<i64>,
    pub box_cols: Option<i64>,
    /// Whether it is the sender's own history, whose players and ratings are to be kept.
    pub link_players: bool,
    /// The present time, after which no game of that history can have ended.
    pub now: Option<Time>,
}

/// What is wrong with a record, beginning with the line, ply or field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BadRecord {
    message: String,
    /// Whether it shows that the file's other records would be misread.
    is_of_whole_file: bool,
}

impl BadRecord {
    fn of_whole_file(self) -> Self {
        Self { is_of_whole_file: true, ..self }
    }
}

impl From<std::io::Error> for BadRecord {
    fn from(error: std::io::Error) -> Self {
        Self { message: error.to_string(), is_of_whole_file: true }
    }
}

/// Why a format cannot hold a game.
#[derive(Debug, thiserror::Error)]
#[error("format: {0}; use json or csv")]
pub struct DoesNotFit(&'static str);

type Result<T> = std::result::Result<T, BadRecord>;

/// A `ccgc` record has the game's date in `zone`.
pub fn write(
    format: Format,
    game: &Game,
    moves: Vec<Move>,
    audience: Audience,
    zone: Option<chrono_tz::Tz>,
) -> std::result::Result<Vec<u8>, DoesNotFit> {
    Ok(match format {
        Format::Openspiel | Format::Ccgc if game.voiding.is_some() => {
            return Err(DoesNotFit("it cannot say that this game was voided"));
        }
        Format::Openspiel | Format::Ccgc if game.result_only => {
            return Err(DoesNotFit("it needs moves, and only the result of this game is known"));
        }
        // Writing our own views to memory cannot fail.
        Format::Json => serde_json::to_vec(&Replay::new(game, moves, audience)).unwrap_or_default(),
        Format::Csv => csv::write(game, &moves, audience),
        Format::Openspiel => openspiel::write(game, &moves)?.into_bytes(),
        Format::Ccgc => ccgc::write(game, &moves, audience, zone)?.into_bytes(),
    })
}

fn unknown_format<'a>(fields: impl IntoIterator<Item = &'a String>) -> BadRecord {
    let cause = match listed(fields) {
        none if none.is_empty() => format!(
            "its format is unknown; dotbox reads json (its own replay), csv (with the columns \
            orientation, row and col, or game_id), openspiel (action numbers, or P1(h,0,1)) and ccgc, \
            below at most {MAX_TITLE_LINES} lines of title"
        ),
        fields => format!(
            "its format is unknown; dotbox reads json with game_id and seats, or in the ccgc format with game, and this has {fields}"
        ),
    };
    bad("the record", cause)
}

fn too_large() -> BadRecord {
    bad("the record", format!("must be at most {} MiB", MAX_BYTES >> 20))
}

fn bad(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> BadRecord {
    BadRecord { message: format!("{place}: {cause}"), is_of_whole_file: false }
}
