//! Reading a CSV: a row for each move, or one row for a game with only a result. `game_id` tells games apart.

use super::cell::Cell;
use super::claims::{ClaimedMove, Claims};
use super::facts::{self, Facts};
use super::file::Records;
use super::table::{Header, Row};
use super::text::{is_null, quoted, word};
use super::{Result, bad, spreadsheet};
use std::collections::{HashMap, HashSet};
use std::io::BufRead;

const EDGE_COLUMNS: [&str; 3] = ["orientation", "row", "col"];
const MOVE_COLUMNS: [&str; 6] = ["orientation", "row", "col", "ply", "seat", "played_at"];
/// In a large file, a game whose rows go on within this many others is noticed.
const REMEMBERED_GAMES: usize = 10_000;

pub fn is_header(header: &Header) -> bool {
    let has = |name: &str| header.place(name).is_some();
    EDGE_COLUMNS.into_iter().filter(|name| has(name)).count() >= 2
        || header.columns.len() > 1 && has("game_id")
}

/// What the rows of one game have said so far, or what was wrong with them.
struct PendingGame {
    id: String,
    line: usize,
    rows: Result<(Facts, Claims)>,
}

/// Where the columns that we know are.
struct Layout {
    facts: Vec<(&'static str, usize)>,
    moves: [Option<usize>; 6],
    scores: [Option<usize>; 2],
    width: usize,
}

/// Only if the file `is_small` may the rows of its games be mixed, since they must then all be held.
pub fn read(
    header: &Header,
    text: impl BufRead,
    is_small: bool,
    records: &mut Records<'_>,
) -> Result<()> {
    let has_moves = EDGE_COLUMNS.iter().filter_map(|name| header.place(name)).count() >= 2;
    let known = [&facts::COLUMNS[..], if has_moves { &MOVE_COLUMNS } else { &[] }].concat();
    header.check(if has_moves { &EDGE_COLUMNS } else { &[] }, &known)?;
    let is_ignored = |column: &str| !column.is_empty() && !known.contains(&column);
    let ignored = header.names.iter().zip(&header.columns).filter(|(_, column)| is_ignored(column));
    let ignored: Vec<_> = ignored.map(|(name, _)| name.clone()).collect();
    let layout = Layout {
        facts: facts::COLUMNS
            .into_iter()
            .filter_map(|name| Some((name, header.place(name)?)))
            .collect(),
        moves: MOVE_COLUMNS.map(|name| header.place(name).filter(|_| has_moves)),
        scores: ["score_1", "score_2"].map(|name| header.place(name)),
        width: header.columns.len(),
    };
    let finish = |game: PendingGame, records: &mut Records<'_>| {
        let claims = game.rows.and_then(|(facts, claims)| facts.into_claims(claims, records.hints));
        records.add(game.line, claims, &ignored)
    };

    let (mut rows, id_place) = (header.rows(text), header.place("game_id"));
    let (mut pending, mut places, mut finished) = (Vec::new(), HashMap::new(), HashSet::new());
    while let Some(row) = rows.next()? {
        let id = row.get(id_place).map(|id| super::text::id(id).unwrap_or_else(|_| id.to_owned()));
        if has_moves && id_place.is_some() && id.is_none() {
            return Err(bad(format!("line {}, game_id", row.line), "is missing"));
        }
        let id = id.unwrap_or_default();
        let is_next_game = !has_moves || !is_small && !places.contains_key(&id);
        if let Some(game) = pending.pop_if(|_: &mut PendingGame| is_next_game) {
            places.clear();
            if finished.len() == REMEMBERED_GAMES {
                finished.clear();
            }
            finished.extend(has_moves.then(|| game.id.clone()));
            finish(game, records)?;
        }
        if finished.contains(&id) {
            return Err(bad(
                format!("line {}", row.line),
                "in a file this large, each game's rows must stand together",
            ));
        }
        let place = *places.entry(id.clone()).or_insert(pending.len());
        if place == pending.len() {
            records.check_count(place + 1)?;
            pending.push(PendingGame { id, line: row.line, rows: Ok(Default::default()) });
        }
        let rows = &mut pending[place].rows;
        if let Some(Err(cause)) =
            rows.as_mut().ok().map(|(facts, claims)| layout.add(&row, facts, claims))
        {
            *rows = Err(cause);
        }
    }
    pending.into_iter().try_for_each(|game| finish(game, records))
}

impl Layout {
    fn add(&self, row: &Row, facts: &mut Facts, claims: &mut Claims) -> Result<()> {
        if let Some(extra) = row.cells.iter().skip(self.width).find(|cell| !word(cell).is_empty()) {
            let cause = format!(
                "has a cell beyond the header's, {}; put quotes around a cell that holds the separator",
                quoted(extra)
            );
            return Err(bad(format!("line {}", row.line), cause));
        }
        let value = |place| row.get(place).filter(|cell| !is_null(cell));
        let is_move = self.moves[..5].iter().any(|place| value(*place).is_some());
        for &(column, place) in &self.facts {
            // A move's scores are those after it, and not the game's.
            if let Some(cell) =
                row.get(Some(place)).filter(|_| !(is_move && self.scores.contains(&Some(place))))
            {
                facts.add(column, &spreadsheet::text_of(cell), || {
                    format!("line {}, {column}", row.line)
                })?;
            }
        }
        if !is_move {
            return Ok(());
        }
        let cell = |column, place| {
            Cell(format!("line {}, {column}", row.line), value(place).map(str::to_owned))
        };
        let [way, edge_row, col, ply, seat] =
            std::array::from_fn(|index| cell(MOVE_COLUMNS[index], self.moves[index]));
        claims.add(ClaimedMove {
            line: Some(row.line),
            ply: ply.number()?,
            scores: [
                cell("score_1", self.scores[0]).number()?,
                cell("score_2", self.scores[1]).number()?,
            ],
            // No figure depends on it, so one that a spreadsheet has rewritten is left out.
            played_at: value(self.moves[5]).and_then(|time| word(time).parse().ok()),
            ..ClaimedMove::new(seat.seat()?, Cell::edge([way, edge_row, col])?)
        })
    }
}
