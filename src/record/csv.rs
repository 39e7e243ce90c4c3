//! Our CSV: a row for each move. What holds for the whole game is repeated on every row, so that
//! the file can be read back alone.

use super::cell::Cell;
use super::claims::{ClaimedMove, Claims};
use super::table::{Row, Table};
use super::text::{number, quoted, word};
use super::{Result, bad, spreadsheet};
use crate::game::{Game, Move, State};
use crate::rules::Outcome;
use crate::view::{Audience, Timestamp};
use serde_json::{Value, json};
use std::collections::HashMap;

pub const MOVE_COLUMNS: [&str; 8] =
    ["ply", "seat", "orientation", "row", "col", "score_1", "score_2", "played_at"];
pub const GAME_COLUMNS: [&str; 10] = [
    "box_rows",
    "box_cols",
    "first_seat",
    "name_1",
    "name_2",
    "winner",
    "reason",
    "forfeit",
    "voided_at",
    "void_reason",
];
pub const EDGE_COLUMNS: [&str; 3] = ["orientation", "row", "col"];

pub fn write(game: &Game, moves: &[Move], audience: Audience) -> Vec<u8> {
    let (size, [one, two]) = (game.position.size(), &game.seats);
    let (winner, reason) = match game.state {
        State::Finished { outcome, reason, .. } => (outcome.winner(), json!(reason)),
        State::Aborted { reason, .. } => (None, json!(reason)),
        State::Waiting { .. } | State::Active { .. } => (None, Value::Null),
    };
    let voiding = game.voiding.as_ref();
    let facts = [
        Some(json!(size.box_rows())),
        Some(json!(size.box_cols())),
        Some(json!(game.first_seat)),
        Some(json!(one.name)),
        Some(json!(two.name)),
        Some(json!(winner)),
        Some(reason),
        // Only the file of a forfeit, or of a voided game, has these columns.
        game.forfeit.then_some(json!(true)),
        voiding.map(|it| json!(Timestamp(it.at))),
        voiding.map(|it| json!(it.reason.as_ref().filter(|_| audience != Audience::Outsider))),
    ];
    let (columns, facts): (Vec<_>, Vec<_>) =
        GAME_COLUMNS.into_iter().zip(facts).filter_map(|(name, fact)| Some((name, fact?))).unzip();
    let cells = |Move { played, played_at }: &Move| {
        let (edge, [one, two]) = (played.edge, played.scores);
        [
            json!(played.ply),
            json!(played.seat),
            json!(edge.orientation),
            json!(edge.row),
            json!(edge.col),
            json!(one),
            json!(two),
            json!(Timestamp(*played_at)),
        ]
    };
    // A game with no move still needs a row for its facts.
    let rows = moves.iter().map(cells).chain(moves.is_empty().then(Default::default));
    [
        spreadsheet::header(MOVE_COLUMNS.into_iter().chain(columns)),
        spreadsheet::rows(rows.map(|cells| [&cells[..], &facts].concat())),
    ]
    .concat()
}

pub fn has_header(text: &str) -> bool {
    find_table(text).is_some()
}

fn find_table(text: &str) -> Option<Table<'_>> {
    Table::find(text, |columns| {
        EDGE_COLUMNS.iter().filter(|name| columns.iter().any(|it| it == *name)).count() >= 2
    })
}

pub fn read(text: &str) -> Result<Claims> {
    let mut table = find_table(text)
        .ok_or_else(|| bad("the record", "has no header with orientation, row and col"))?;
    table.check_columns(&EDGE_COLUMNS, &[&MOVE_COLUMNS[..], &GAME_COLUMNS].concat())?;
    let mut game = GameRows::default();
    while let Some(row) = table.next_row()? {
        game.add_facts(&row, &GAME_COLUMNS)?;
        if MOVE_COLUMNS.iter().any(|column| row.get(column).is_some()) {
            game.add_move(&row)?;
        }
    }
    if game.claims.moves.is_empty() && game.facts.is_empty() {
        return Err(bad("the record", "has a header, but no move"));
    }
    game.into_claims()
}

/// What the rows of one game have said so far.
#[derive(Default)]
pub struct GameRows {
    claims: Claims,
    /// Each fact of the game, from the first line that states it.
    facts: HashMap<&'static str, (usize, String)>,
}

impl GameRows {
    pub fn add_facts(&mut self, row: &Row<'_>, columns: &[&'static str]) -> Result<()> {
        for (column, cell) in columns.iter().filter_map(|column| Some((*column, row.get(column)?)))
        {
            let (line, first) =
                self.facts.entry(column).or_insert_with(|| (row.line, cell.to_owned()));
            if !same(first, cell) {
                let cause = format!(
                    "is {} here and {} on line {line}, which must be of one game",
                    quoted(cell),
                    quoted(first)
                );
                return Err(bad(format!("line {}, {column}", row.line), cause));
            }
        }
        Ok(())
    }

    pub fn add_move(&mut self, row: &Row<'_>) -> Result<()> {
        self.claims.add(read_move(row)?)
    }

    pub fn fact(&self, column: &str) -> Cell<String> {
        match self.facts.get(column) {
            Some((line, cell)) => {
                Cell(format!("line {line}, {column}"), Some(spreadsheet::text_of(cell).to_owned()))
            }
            None => Cell(column.to_owned(), None),
        }
    }

    pub fn into_claims(self) -> Result<Claims> {
        let abort_reason = self.fact("reason").keyword().unwrap_or(None);
        let outcome = |text: &str| match number(text) {
            Some(0) => Some(Outcome::Draw),
            Some(seat) => seat.try_into().ok().map(Outcome::Win),
            None => (word(text) == "draw").then_some(Outcome::Draw),
        };
        Ok(Claims {
            box_rows: self.fact("box_rows").number()?,
            box_cols: self.fact("box_cols").number()?,
            first_seat: self.fact("first_seat").seat()?,
            names: [self.fact("name_1").text()?, self.fact("name_2").text()?],
            outcome: self.fact("winner").parse("1 or 2, or draw", outcome)?,
            reason: if abort_reason.is_some() { None } else { self.fact("reason").keyword()? },
            forfeit: self.fact("forfeit").flag()?,
            abort_reason,
            voiding: Cell::voiding(self.fact("voided_at"), self.fact("void_reason"))?,
            ..self.claims
        })
    }
}

/// `played_at` is not read back, since spreadsheets rewrite times.
fn read_move(row: &Row<'_>) -> Result<ClaimedMove> {
    let cell = |column: &str| {
        Cell(format!("line {}, {column}", row.line), row.get(column).map(str::to_owned))
    };
    Ok(ClaimedMove {
        line: Some(row.line),
        ply: cell("ply").number()?,
        scores: [cell("score_1").number()?, cell("score_2").number()?],
        ..ClaimedMove::new(cell("seat").seat()?, Cell::edge(EDGE_COLUMNS.map(cell))?)
    })
}

fn same(one: &str, other: &str) -> bool {
    one == other
        || word(one) == word(other)
        || number(one).is_some_and(|it| Some(it) == number(other))
}
