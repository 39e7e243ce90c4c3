//! The Chinese University Computer Games Championship's JSON: always 5x5 boxes, and R starts. Dots
//! are `a`-`f` from the left and `1`-`6` from the bottom, and `v` runs up.

use super::cell::{Cell, orientation};
use super::claims::{ClaimedMove, Claims};
use super::json::{field, text_at, text_of};
use super::text::{number, quoted, word};
use super::{DoesNotFit, Hints, Result, bad};
use crate::game::{FinishReason, Game, Kind, Metadata, Move, Name, State};
use crate::rules::{Orientation, Outcome, Seat};
use crate::view::Audience;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const SIDE: u8 = 5;

pub fn write(
    game: &Game,
    moves: &[Move],
    audience: Audience,
    zone: Option<chrono_tz::Tz>,
) -> std::result::Result<String, DoesNotFit> {
    let size = game.position.size();
    if (size.box_rows(), size.box_cols()) != (SIDE, SIDE) {
        return Err(DoesNotFit("ccgc holds only games of 5x5 boxes"));
    }
    let State::Finished {
        at,
        outcome: Outcome::Win(winner),
        reason: FinishReason::Completed | FinishReason::Resignation,
        ..
    } = game.state
    else {
        return Err(DoesNotFit(
            "ccgc holds only games that were won on the board or by resignation",
        ));
    };
    let letter = |seat: Seat| if seat == game.first_seat { 'r' } else { 'b' };
    let pieces = moves.iter().map(|Move { played, .. }| {
        let (edge, file) = (played.edge, char::from(b'a' + played.edge.col));
        let rank = SIDE - edge.row + u8::from(edge.orientation == Orientation::Horizontal);
        json!({"piece": format!("{}({file}{rank},{})", letter(played.seat), edge.orientation)})
    });
    let [red, blue] = [game.first_seat, game.first_seat.other()];
    let name = |seat| game.place(seat).name.as_ref().map_or("", Name::as_str);
    // An import keeps the record's own date and event in its metadata.
    let has_notes = game.kind == Kind::Imported && audience == Audience::Owner;
    let note = |key| game.metadata.get(key).filter(|_| has_notes);
    let record = json!({
        "R": name(red),
        "B": name(blue),
        "winner": letter(winner).to_ascii_uppercase(),
        "RScore": game.position.scores()[red.index()],
        "BScore": game.position.scores()[blue.index()],
        "Date": note("date").unwrap_or(&at.with_timezone(&zone.unwrap_or_default()).date_naive().to_string()),
        "Event": note("event").unwrap_or_default(),
        "game": pieces.collect::<Value>(),
    });
    Ok(format!("{record}\n"))
}

pub fn read(record: &Value, hints: &Hints) -> Result<Claims> {
    let cell = |name: &'static str| Cell(name, text_at(record, &[name]));
    let score =
        |name: &'static str| cell(name).number().map(|it| it.map(|score| (name.to_owned(), score)));
    let notes =
        BTreeMap::from(["date", "event"].map(|name| (name.to_owned(), text_at(record, &[name]))));
    let mut claims = Claims {
        box_rows: Some(SIDE.into()),
        box_cols: Some(SIDE.into()),
        first_seat: Some(Seat::One),
        lists_moves: true,
        ended_at: cell("Date").time(&hints.dates)?,
        names: [cell("R").text()?, cell("B").text()?],
        scores: [score("RScore")?, score("BScore")?],
        outcome: cell("winner").parse("R or B", seat)?.map(Outcome::Win),
        metadata: Metadata::try_from(notes).map_err(|cause| bad("Date and Event", cause))?,
        ..Claims::default()
    };
    let mut add =
        |text: &str| {
            let place = format!("ply {}", claims.moves.len() + 1);
            claims.add(piece(&word(text)).ok_or_else(|| {
                bad(place, format!("{} is not a move like r(a2,h)", quoted(text)))
            })?)
        };
    match field(record, "game") {
        Some(Value::Array(items)) => {
            items.iter().try_for_each(|item| {
                add(&text_of(field(item, "piece").unwrap_or(item)).unwrap_or_default())
            })?;
        }
        Some(Value::String(all)) => {
            let all = word(all);
            let pieces = all
                .split_inclusive(')')
                .map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == ';' || c == ','));
            pieces.filter(|it| !it.is_empty()).try_for_each(add)?;
        }
        _ => return Err(bad("game", "must be a list of pieces, or one string of them")),
    }
    Ok(claims)
}

fn seat(letter: &str) -> Option<Seat> {
    match word(letter).as_str() {
        "r" => Some(Seat::One),
        "b" => Some(Seat::Two),
        _ => None,
    }
}

fn piece(text: &str) -> Option<ClaimedMove> {
    let (mover, rest) = text.strip_suffix(')')?.split_once('(')?;
    let (dot, way) = rest.split_once([',', ';', '\t'])?;
    let (file, rank) = dot.trim().split_at_checked(1)?;
    let (col, way) = (i64::from(file.bytes().next()?) - i64::from(b'a'), orientation(way)?);
    let row =
        (i64::from(SIDE) + i64::from(way == Orientation::Horizontal)).checked_sub(number(rank)?)?;
    Some(ClaimedMove::new(Some(seat(mover)?), (way, row, col)))
}
