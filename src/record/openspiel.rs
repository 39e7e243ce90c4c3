//! OpenSpiel's actions: the numbers of the edges, or their text form `P1(h,0,1)`. Seat 1 starts.

use super::cell::orientation;
use super::claims::{ClaimedMove, Claims, MAX_MOVES};
use super::table::Header;
use super::text::{number, quoted, word};
use super::{BadRecord, DoesNotFit, Hints, Result, bad, json, unknown_format};
use crate::game::{Game, Move};
use crate::rules::{Seat, Size};
use serde_json::Value;
use std::collections::HashSet;

const COLUMN: &str = "action";

pub fn write(game: &Game, moves: &[Move]) -> std::result::Result<String, DoesNotFit> {
    if !game.state.in_play() && game.position.edges_left() > 0 {
        return Err(DoesNotFit(
            "openspiel holds only moves, so it cannot say how this game ended early",
        ));
    }
    if moves.is_empty() {
        return Err(DoesNotFit("openspiel holds only moves, and this game has none"));
    }
    let actions: Vec<_> = moves
        .iter()
        .map(|it| game.position.size().edge_index(it.played.edge).to_string())
        .collect();
    Ok(actions.join(" ") + "\n")
}

pub fn read(text: &str, json: Option<&Value>, hints: &Hints) -> Result<Claims> {
    let mut claims = Claims { first_seat: Some(Seat::One), lists_moves: true, ..Claims::default() };
    let mut actions = Vec::new();
    let mut add = |line: Option<usize>, token: &str| {
        // One more than any board has is enough for the refusal.
        if actions.len() <= MAX_MOVES {
            actions.push((line, token.to_owned()));
        }
    };

    if let Some(json) = json {
        for item in
            json.as_array().ok_or_else(|| bad("the record", "must be a JSON array of actions"))?
        {
            add(None, &json::text_of(item).unwrap_or_default());
        }
    } else if let Some(header) =
        Header::find(text, |it| it.columns.len() > 1 && it.place(COLUMN).is_some())
    {
        header.check(&[], &[COLUMN])?;
        let (mut rows, mut game_id) = (header.rows(&text.as_bytes()[header.end..]), None);
        while let Some(row) = rows.next()? {
            let id = row.get(header.place("game_id")).map(word);
            if *game_id.get_or_insert_with(|| id.clone()) != id {
                return Err(bad(
                    format!("line {}, game_id", row.line),
                    "a file of actions holds only one game",
                ));
            }
            add(Some(row.line), row.get(header.place(COLUMN)).unwrap_or_default());
        }
    } else {
        let lines = (1..).zip(text.lines().map(word));
        for (number, line) in lines.skip_while(|(_, line)| is_title(line)) {
            tokens(&line).for_each(|token| add(Some(number), token));
        }
    }
    let is_action = |token: &str| number(token).is_some() || text_form(&word(token)).is_some();
    let understood = actions.iter().filter(|(_, token)| is_action(token)).count();
    match hints.format {
        None if understood * 2 < actions.len().max(1) => return Err(unknown_format([])),
        _ if actions.is_empty() => return Err(bad("the record", "has no actions")),
        _ => {}
    }
    if let Some(size) = filled_board(&actions, hints)? {
        [claims.box_rows, claims.box_cols] =
            [size.box_rows(), size.box_cols()].map(|it| Some(it.into()));
    }
    let is_settled = claims.box_rows.is_some() || hints.box_rows.and(hints.box_cols).is_some();
    // On the largest board, whatever is wrong on any board is still found.
    let largest = || Size::new(Size::MAX_SIDE.into(), Size::MAX_SIDE.into()).unwrap_or_default();
    let size = if is_settled { claims.size(hints)? } else { largest() };
    let mut drawn = HashSet::new();
    for (ply, (line, token)) in (1..).zip(&actions) {
        let place =
            line.map_or_else(String::new, |line| format!("line {line}, ")) + &format!("ply {ply}");
        let claimed = action(size, token).map_err(|cause| bad(&place, cause))?;
        if !drawn.insert(claimed.edge) {
            return Err(bad(
                place,
                format!("the edge of action {} is already drawn", quoted(token)),
            ));
        }
        claims.add(ClaimedMove { line: *line, ..claimed })?;
    }
    let are_in_words = actions.iter().all(|(_, token)| number(token).is_none());
    if !is_settled {
        let size = claims.filled_board().filter(|_| are_in_words).ok_or_else(unknown_size)?;
        [claims.box_rows, claims.box_cols] =
            [size.box_rows(), size.box_cols()].map(|it| Some(it.into()));
    }
    Ok(claims)
}

fn unknown_size() -> BadRecord {
    bad(
        "board",
        "these actions fill no board, so they do not tell its size; give box_rows and box_cols, or --box-rows and --box-cols",
    )
}

/// Whether it is an action like `p1(h,0,1)`, or the start of one.
pub fn is_in_words(token: &str) -> bool {
    token.starts_with("p1(") || token.starts_with("p2(")
}

/// The board whose edges these numbers are, all of them, among those that the hints leave open.
fn filled_board(actions: &[(Option<usize>, String)], hints: &Hints) -> Result<Option<Size>> {
    let mut numbers: Vec<_> = actions.iter().map(|(_, token)| number(token)).collect();
    numbers.sort_unstable();
    if !numbers.into_iter().eq((0..).map(Some).take(actions.len())) {
        return Ok(None);
    }
    let sides = |hint: Option<i64>| hint.map_or(1..=Size::MAX_SIDE.into(), |side| side..=side);
    let boards = sides(hints.box_rows)
        .flat_map(|rows| sides(hints.box_cols).filter_map(move |cols| Size::new(rows, cols).ok()));
    let boards: Vec<_> =
        boards.filter(|size| usize::from(size.edge_count()) == actions.len()).collect();
    if boards.len() > 1 {
        let names = boards.iter().map(Size::to_string).collect::<Vec<_>>().join(", ");
        return Err(bad(
            "board",
            format!("these actions fill each of the boards {names}; give box_rows and box_cols"),
        ));
    }
    Ok(boards.first().copied())
}

/// Splits at separators and quotes, except inside the brackets of the text form.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut in_brackets = false;
    let separates = move |character: char| {
        in_brackets = character == '(' || in_brackets && character != ')';
        !in_brackets && (character.is_whitespace() || ",;|\"'".contains(character))
    };
    line.split(separates).filter(|token| !token.is_empty())
}

/// A title has a word, and at most a few numbers. A row of actions with a slip in it is no title.
fn is_title(line: &str) -> bool {
    let is_word = |token: &str| {
        token.chars().filter(|c| c.is_alphabetic()).count() > 1
            && !token.starts_with(|c: char| c.is_ascii_digit())
    };
    let (actions, others): (Vec<_>, Vec<_>) =
        tokens(line).take(100).partition(|it| number(it).is_some() || is_in_words(it));
    actions.is_empty() && others.is_empty()
        || others.iter().any(|it| is_word(it)) && actions.len() <= others.len()
}

fn action(size: Size, token: &str) -> std::result::Result<ClaimedMove, String> {
    let Some(action) = number(token) else {
        return text_form(&word(token)).ok_or_else(|| {
            format!("{} is neither an action's number nor like P1(h,0,1)", quoted(token))
        });
    };
    let edge = usize::try_from(action).ok().and_then(|index| size.edge_at(index)).ok_or_else(|| {
        let last = size.edge_count() - 1;
        format!("action {action} is not on the {size} board, which has 0 to {last}; give box_rows and box_cols")
    })?;
    Ok(ClaimedMove::new(None, (edge.orientation, edge.row.into(), edge.col.into())))
}

fn text_form(token: &str) -> Option<ClaimedMove> {
    let (player, edge) = token.strip_prefix('p')?.strip_suffix(')')?.split_once('(')?;
    let [way, row, col] = edge.splitn(3, [',', ';', '\t']).collect::<Vec<_>>().try_into().ok()?;
    Some(ClaimedMove::new(
        Some(number(player)?.try_into().ok()?),
        (orientation(way)?, number(row)?, number(col)?),
    ))
}
