//! Reading our own replay. It is written by [`crate::view::Replay`].

use super::cell::Cell;
use super::claims::{ClaimedMove, Claims};
use super::json::{field, text_at, text_of};
use super::link::ClaimedLink;
use super::text::word;
use super::{Result, bad, needs_linking, unknown_format};
use crate::game::Metadata;
use crate::rules::{Orientation, Outcome};
use crate::view::Replay;
use serde::Deserialize;
use serde_json::Value;

pub fn read(replay: &Value, link_players: bool) -> Result<Claims> {
    let cell = |path: &[&str]| Cell(path.join("."), text_at(replay, path));
    let is_replay = match text_at(replay, &["format"]) {
        Some(format) => word(&format) == Replay::FORMAT,
        None => link_players && field(replay, "seats").is_some(),
    };
    if !is_replay
        && !link_players
        && ["game_id", "seats"].iter().all(|name| field(replay, name).is_some())
    {
        return Err(needs_linking("has a game_id and seats, and no format"));
    }
    if !is_replay {
        return Err(unknown_format());
    }
    if let Some(version) =
        cell(&["format_version"]).number()?.filter(|it| *it > Replay::FORMAT_VERSION.into())
    {
        return Err(bad(
            "format_version",
            format!("{version} is from a newer dotbox; upgrade this one"),
        ));
    }
    let seat_cell = |index: usize, name: &'static str| {
        Cell(
            format!("seats[{index}].{name}"),
            field(replay, "seats").and_then(|seats| text_at(seats.get(index)?, &[name])),
        )
    };
    let score = |index, name| Ok(seat_cell(index, "score").number()?.map(|score| (name, score)));
    let metadata = field(replay, "metadata")
        .map(Metadata::deserialize)
        .transpose()
        .map_err(|cause| bad("metadata", cause))?;
    let mut claims = Claims {
        box_rows: cell(&["board", "box_rows"]).number()?,
        box_cols: cell(&["board", "box_cols"]).number()?,
        first_seat: cell(&["first_seat"]).seat()?,
        names: [seat_cell(0, "name").text()?, seat_cell(1, "name").text()?],
        scores: [score(0, "seats[0].score")?, score(1, "seats[1].score")?],
        outcome: match (
            text_at(replay, &["result", "outcome"]).map(|it| word(&it)).as_deref(),
            cell(&["result", "winner"]).seat()?,
        ) {
            (None | Some("win"), Some(seat)) => Some(Outcome::Win(seat)),
            (Some("draw"), None) => Some(Outcome::Draw),
            (None, None) => None,
            _ => return Err(bad("result", "must be a win with a winner, or a draw with none")),
        },
        reason: cell(&["result", "reason"]).keyword()?,
        forfeit: cell(&["result", "forfeit"]).flag()?,
        abort_reason: cell(&["abort_reason"]).keyword()?,
        voiding: Cell::voiding(cell(&["voided_at"]), cell(&["void_reason"]))?,
        metadata: metadata.unwrap_or_default(),
        created_at: cell(&["created_at"]).time()?,
        started_at: cell(&["started_at"]).time()?,
        ended_at: cell(&["ended_at"]).time()?,
        moves: Vec::new(),
        result_only: cell(&["result_only"]).flag()?,
        link: None,
    };
    if link_players {
        claims.link = Some(ClaimedLink {
            record_id: cell(&["game_id"]).1,
            players: [seat_cell(0, "player_id").text()?, seat_cell(1, "player_id").text()?],
            bots: [seat_cell(0, "bot").keyword()?, seat_cell(1, "bot").keyword()?],
            has_erased_player: seat_cell(0, "erased").flag()? || seat_cell(1, "erased").flag()?,
            rated: cell(&["rated"]).flag()?,
            has_all_moves: cell(&["kind"]).1.is_some(),
        });
    }
    let moves = match field(replay, "moves") {
        Some(Value::Array(moves)) => &moves[..],
        None if link_players => &[],
        _ => return Err(bad("moves", "must be a list")),
    };
    for (ply, made) in (1..).zip(moves) {
        claims.add(clean_move(made).map_or_else(|| read_move(ply, made), Ok)?)?;
    }
    Ok(claims)
}

/// A move just as we write it, which is read several times faster than by [`read_move`].
fn clean_move(made: &Value) -> Option<ClaimedMove> {
    let (edge, scores) = (made.get("edge")?, made.get("scores")?);
    let orientation = Orientation::deserialize(edge.get("orientation")?).ok()?;
    let played_at =
        chrono::DateTime::parse_from_rfc3339(made.get("played_at")?.as_str()?).ok()?.to_utc();
    Some(ClaimedMove {
        line: None,
        ply: Some(made.get("ply")?.as_i64()?),
        seat: Some(made.get("seat")?.as_i64()?.try_into().ok()?),
        edge: (orientation, edge.get("row")?.as_i64()?, edge.get("col")?.as_i64()?),
        scores: [Some(scores.get(0)?.as_i64()?), Some(scores.get(1)?.as_i64()?)],
        played_at: Some(Some(played_at).filter(|time| time.timestamp() >= 0)?),
    })
}

fn read_move(ply: usize, made: &Value) -> Result<ClaimedMove> {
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
        played_at: cell(&["played_at"]).time()?,
        ..ClaimedMove::new(cell(&["seat"]).seat()?, edge)
    })
}
