//! Reading our own replay. It is written by [`crate::view::Replay`].

use super::claims::{Cell, ClaimedMove, Claims};
use super::json::{field, text_at, text_of};
use super::text::word;
use super::{Result, bad};
use crate::game::{Metadata, Voiding};
use crate::rules::Outcome;
use crate::view::Replay;
use serde::Deserialize;
use serde_json::Value;

pub fn read(replay: &Value) -> Result<Claims> {
    let cell = |path: &[&str]| Cell(path.join("."), text_at(replay, path));
    if text_at(replay, &["format"]).is_none_or(|format| word(&format) != Replay::FORMAT) {
        return Err(bad(
            "format",
            format!("must be {:?}; a ccgc record would have a field \"game\"", Replay::FORMAT),
        ));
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
        abort_reason: cell(&["abort_reason"]).keyword()?,
        voiding: match cell(&["voided_at"]).time()? {
            Some(at) => Some(Voiding { at, reason: cell(&["void_reason"]).text()? }),
            None => None,
        },
        metadata: metadata.unwrap_or_default(),
        created_at: cell(&["created_at"]).time()?,
        started_at: cell(&["started_at"]).time()?,
        ended_at: cell(&["ended_at"]).time()?,
        moves: Vec::new(),
    };
    let moves = field(replay, "moves")
        .and_then(Value::as_array)
        .ok_or_else(|| bad("moves", "must be a list"))?;
    for (ply, made) in (1..).zip(moves) {
        claims.add(read_move(ply, made)?)?;
    }
    Ok(claims)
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
