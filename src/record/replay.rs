//! Reading our own replay, which [`crate::view::Replay`] writes, and shorter records with the same fields.

use super::cell::Cell;
use super::claims::{ClaimedMove, Claims};
use super::facts::{self, Facts};
use super::json::{self, field, text_at, text_of};
use super::text::word;
use super::{Hints, Result, bad};
use crate::game::{Metadata, Time};
use crate::rules::{Orientation, Seat};
use crate::view::Replay;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

/// A replay whose moves are just as we write them, which is read several times faster than any other.
#[derive(Deserialize)]
struct CleanReplay {
    moves: Vec<CleanMove>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CleanMove {
    ply: i64,
    seat: Seat,
    edge: CleanEdge,
    scores: [i64; 2],
    #[serde(deserialize_with = "rfc_3339")]
    played_at: Time,
    #[serde(rename = "boxes")]
    _boxes: IgnoredAny,
    #[serde(rename = "extra_turn")]
    _extra_turn: IgnoredAny,
}

#[derive(Deserialize)]
struct CleanEdge {
    orientation: Orientation,
    row: i64,
    col: i64,
}

/// chrono's own way also takes other forms, and is several times slower.
fn rfc_3339<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Time, D::Error> {
    let time = chrono::DateTime::parse_from_rfc3339(Deserialize::deserialize(from)?);
    time.map(|it| it.to_utc()).map_err(serde::de::Error::custom)
}

/// The JSON in `text`, which begins on `line`. Its moves come apart if they are clean.
pub fn parse(text: &str, line: usize) -> Result<(Value, Option<Vec<ClaimedMove>>)> {
    let text = json::with_plain_numbers(text)?;
    let Ok(CleanReplay { moves, rest }) = serde_json::from_str(&text) else {
        return Ok((json::parse(&text, line)?, None));
    };
    let claimed = |CleanMove { ply, seat, edge, scores, played_at, .. }| ClaimedMove {
        ply: Some(ply),
        scores: scores.map(Some),
        played_at: Some(played_at),
        ..ClaimedMove::new(Some(seat), (edge.orientation, edge.row, edge.col))
    };
    Ok((rest.into(), Some(moves.into_iter().map(claimed).collect())))
}

pub fn is_record(json: &Value) -> bool {
    says_our_format(json) || ["game_id", "seats"].iter().any(|name| field(json, name).is_some())
}

fn says_our_format(json: &Value) -> bool {
    text_at(json, &["format"]).is_some_and(|format| word(&format) == Replay::FORMAT)
}

/// It adds the fields that it does not know to `ignored`.
pub fn read(
    replay: &Value,
    clean_moves: Option<Vec<ClaimedMove>>,
    hints: &Hints,
    ignored: &mut Vec<String>,
) -> Result<Claims> {
    let cell = |path: &[&str]| Cell(path.join("."), text_at(replay, path));
    if let Some(version) =
        cell(&["format_version"]).number()?.filter(|it| *it > Replay::FORMAT_VERSION.into())
    {
        return Err(bad(
            "format_version",
            format!("{version} is from a newer dotbox; upgrade this one"),
        ));
    }
    let facts = read_facts(replay, ignored)?;
    let metadata = field(replay, "metadata").map(Metadata::deserialize).transpose();
    let mut claims = Claims {
        metadata: metadata.map_err(|cause| bad("metadata", cause))?.unwrap_or_default(),
        lists_moves: says_our_format(replay) && !hints.link_players,
        ..Claims::default()
    };
    match (clean_moves, field(replay, "moves")) {
        (Some(moves), _) => moves.into_iter().try_for_each(|made| claims.add(made))?,
        (None, Some(Value::Array(moves))) => {
            (1..).zip(moves).try_for_each(|(ply, made)| claims.add(read_move(ply, made, hints)?))?
        }
        (None, None) => claims.lists_moves = false,
        (None, Some(_)) => return Err(bad("moves", "must be a list")),
    }
    for seat in field(replay, "seats").and_then(Value::as_array).into_iter().flatten() {
        claims.has_erased_player |= Cell("erased", text_at(seat, &["erased"])).flag()?;
    }
    let claims = facts.into_claims(claims, hints)?;
    if cell(&["result", "outcome"]).1.is_some_and(|it| word(&it) == "win")
        && claims.outcome.is_none()
    {
        return Err(bad("result", "must be a win with a winner, or a draw with none"));
    }
    Ok(claims)
}

fn read_facts(replay: &Value, ignored: &mut Vec<String>) -> Result<Facts> {
    const UNREAD: [&str; 7] =
        ["format", "format_version", "status", "clock", "cursor", "metadata", "moves"];
    let mut facts = Facts::default();
    let mut add = |column, value: &Value, place: &str| match text_of(value) {
        Some(_) if value.is_array() || value.is_object() => Err(bad(place, "must be one value")),
        Some(text) => facts.add(column, &text, || place.to_owned()),
        None => Ok(()),
    };
    // The scores of such a replay are those of its empty board.
    let is_result_only = Cell("result_only", text_at(replay, &["result_only"])).flag()?;
    for (name, value) in json::fields(replay) {
        match (word(name).as_str(), value) {
            ("seats", Value::Array(seats)) if seats.len() <= 2 => {
                let is_unplayed = is_result_only
                    && seats.iter().all(|it| text_at(it, &["score"]).as_deref() == Some("0"));
                for (index, seat) in seats.iter().enumerate() {
                    if !seat.is_object() {
                        return Err(bad(
                            "seats",
                            "must be a list of objects, such as {\"player_id\": \"42\"}",
                        ));
                    }
                    for (inner, value) in json::fields(seat) {
                        let place = format!("seats[{index}].{inner}");
                        let columns = match word(inner).as_str() {
                            "player_id" => ["player_id_1", "player_id_2"],
                            "name" => ["name_1", "name_2"],
                            "bot" => ["bot_1", "bot_2"],
                            "score" if is_unplayed => continue,
                            "score" | "reported_score" => ["score_1", "score_2"],
                            "seat"
                                if Cell(&place, text_of(value))
                                    .seat()?
                                    .is_some_and(|it| it.index() != index) =>
                            {
                                return Err(bad(place, "the seats must be listed in their order"));
                            }
                            "seat" | "open" | "erased" | "rating" => continue,
                            _ => {
                                ignored.push(format!("seats[].{inner}"));
                                continue;
                            }
                        };
                        add(columns[index], value, &place)?;
                    }
                }
            }
            ("seats", Value::Array(_)) => return Err(bad("seats", "must be a list of two seats")),
            (outer @ ("board" | "result"), Value::Object(_)) => {
                for (inner, value) in json::fields(value) {
                    let (place, is_draw) = (
                        format!("{name}.{inner}"),
                        text_of(value).is_some_and(|it| word(&it) == "draw"),
                    );
                    match (outer, word(inner).as_str()) {
                        ("result", "outcome") if is_draw => add("winner", value, &place)?,
                        ("result", "outcome") => {
                            Cell(&place, text_of(value))
                                .parse("win or draw", |it| (word(it) == "win").then_some(()))?;
                        }
                        (_, inner) => match column(inner) {
                            Some(column) => add(column, value, &place)?,
                            None => ignored.push(place),
                        },
                    }
                }
            }
            ("board" | "result", Value::Null) => {}
            (unread, _) if UNREAD.contains(&unread) => {}
            (plain, _) => match column(plain) {
                Some(column) => add(column, value, name)?,
                None => ignored.push(name.clone()),
            },
        }
    }
    Ok(facts)
}

fn column(name: &str) -> Option<&'static str> {
    let name = if name == "abort_reason" { "reason" } else { name };
    facts::COLUMNS.into_iter().chain(["created_at", "started_at"]).find(|column| *column == name)
}

fn read_move(ply: usize, made: &Value, hints: &Hints) -> Result<ClaimedMove> {
    let cell = |path: &[&str]| Cell(format!("ply {ply}, {}", path.join(".")), text_at(made, path));
    let score = |index: usize| {
        Cell(
            format!("ply {ply}, scores"),
            field(made, "scores").and_then(|it| text_of(it.get(index)?)),
        )
        .number()
    };
    let edge = Cell::edge(["orientation", "row", "col"].map(|name| cell(&["edge", name])))?;
    Ok(ClaimedMove {
        ply: cell(&["ply"]).number()?,
        scores: [score(0)?, score(1)?],
        played_at: cell(&["played_at"]).time(&hints.dates)?,
        ..ClaimedMove::new(cell(&["seat"]).seat()?, edge)
    })
}
