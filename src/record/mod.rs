//! Games and figures as files: the record formats, and pictures. No I/O.

mod calendar;
mod ccgc;
mod cell;
mod claims;
mod csv;
mod endings;
mod history;
mod json;
mod judge;
mod link;
mod openspiel;
pub mod picture;
mod replay;
pub mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use calendar::check_calendar;
pub use history::History;

use crate::game::{Game, Imported, Move, Time};
use crate::view::{Audience, Replay};
use claims::Claims;
use serde::Deserialize;
use utoipa::ToSchema;

/// The largest record. A whole 32x32 game takes about a tenth of it.
pub const MAX_BYTES: usize = 4 << 20;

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
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub format: Option<Format>,
    pub box_rows: Option<i64>,
    pub box_cols: Option<i64>,
    /// Whether it is the sender's own history, whose ids, players and ratings are to be kept.
    pub link_players: bool,
    /// The present time, after which no game of that history can have ended.
    pub now: Option<Time>,
}

/// What is wrong with a record, beginning with the line, ply or field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(String);

/// Why a format cannot hold a game.
#[derive(Debug, thiserror::Error)]
#[error("format: {0}; use json or csv")]
pub struct DoesNotFit(&'static str);

type Result<T> = std::result::Result<T, BadRecord>;

/// Reads one game, and replays it under the rules.
pub fn read(bytes: &[u8], hints: Hints) -> Result<Imported> {
    if bytes.len() > MAX_BYTES {
        return Err(bad("the record", format!("must be at most {} MiB", MAX_BYTES >> 20)));
    }
    let text = text::decode(bytes)?;
    let json = match hints.format {
        Some(Format::Csv) => None,
        _ => json::find(&text)?,
    };
    let detected = match &json {
        Some(json) if json.is_array() => Format::Openspiel,
        Some(json) if json::field(json, "game").is_some() => Format::Ccgc,
        Some(_) => Format::Json,
        None if csv::has_header(&text) => Format::Csv,
        None if !hints.link_players
            && hints.format != Some(Format::Openspiel)
            && history::has_header(&text) =>
        {
            return Err(needs_linking("is a table of games by game_id"));
        }
        None => Format::Openspiel,
    };
    let claims: Claims = match (hints.format.unwrap_or(detected), &json) {
        (Format::Csv, _) => csv::read(&text)?,
        (Format::Openspiel, json) => openspiel::read(&text, json.as_ref(), hints)?,
        (Format::Ccgc, Some(json)) => ccgc::read(json)?,
        (Format::Json, Some(json)) => replay::read(json, hints.link_players)?,
        (Format::Ccgc | Format::Json, None) => {
            return Err(bad("the record", "must be a JSON object"));
        }
    };
    claims.judge(hints)
}

pub fn write(
    format: Format,
    game: &Game,
    moves: Vec<Move>,
    audience: Audience,
) -> std::result::Result<Vec<u8>, DoesNotFit> {
    Ok(match format {
        // Writing our own views to memory cannot fail.
        Format::Json => serde_json::to_vec(&Replay::new(game, moves, audience)).unwrap_or_default(),
        Format::Csv => csv::write(game, &moves, audience),
        Format::Openspiel => openspiel::write(game, &moves)?.into_bytes(),
        Format::Ccgc => ccgc::write(game, &moves, audience)?.into_bytes(),
    })
}

fn unknown_format() -> BadRecord {
    bad(
        "the record",
        "its format is unknown; dotbox reads json (its own replay, with \"format\": \"dotbox-replay\"), csv (with the \
         columns orientation, row and col, or when linking players with game_id), openspiel (action numbers, or \
         P1(h,0,1)) and ccgc (JSON with a field \"game\")",
    )
}

fn needs_linking(what: &str) -> BadRecord {
    bad("the record", format!("{what}, so it needs link_players=true or --link-players"))
}

fn bad(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> BadRecord {
    BadRecord(format!("{place}: {cause}"))
}
