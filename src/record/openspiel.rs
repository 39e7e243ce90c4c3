//! OpenSpiel's actions: the numbers of the edges, or their text form `P1(h,0,1)`. Seat 1 starts.

use super::claims::{ClaimedMove, Claims, orientation};
use super::table::Table;
use super::text::{number, quoted, word};
use super::{DoesNotFit, Hints, Result, bad, json};
use crate::game::{Game, Move};
use crate::rules::{Seat, Size};
use serde_json::Value;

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

pub fn read(text: &str, json: Option<&Value>, hints: Hints) -> Result<Claims> {
    let mut claims = Claims { first_seat: Some(Seat::One), ..Claims::default() };
    let size = claims.size(hints)?;
    let mut add = |line: Option<usize>, token: &str| {
        let place = line.map_or_else(String::new, |line| format!("line {line}, "))
            + &format!("ply {}", claims.moves.len() + 1);
        let claimed = action(size, token).map_err(|cause| bad(place, cause))?;
        claims.add(ClaimedMove { line, ..claimed })
    };

    if let Some(json) = json {
        for item in
            json.as_array().ok_or_else(|| bad("the record", "must be a JSON array of actions"))?
        {
            add(None, &json::text_of(item).unwrap_or_default())?;
        }
    } else if let Some(mut table) =
        Table::find(text, |columns| columns.len() > 1 && columns.iter().any(|it| it == COLUMN))
    {
        table.check_columns(&[], &[COLUMN])?;
        while let Some(row) = table.next_row()? {
            add(Some(row.line), row.get(COLUMN).unwrap_or_default())?;
        }
    } else {
        let lines = (1..).zip(text.lines().map(word));
        for (number, line) in lines.skip_while(|(_, line)| is_title(line)) {
            tokens(&line).try_for_each(|token| add(Some(number), token))?;
        }
    }
    if claims.moves.is_empty() {
        return Err(bad(
            "the record",
            "has no actions, no CSV header with orientation, row and col, and no JSON",
        ));
    }
    Ok(claims)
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
    let (actions, others): (Vec<_>, Vec<_>) = tokens(line)
        .take(100)
        .partition(|it| number(it).is_some() || it.starts_with("p1(") || it.starts_with("p2("));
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
