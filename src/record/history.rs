//! A CSV of many games, told apart by `game_id`: a row for each move, or one row for a game with only a result.

use super::claims::Claims;
use super::csv::{EDGE_COLUMNS, GAME_COLUMNS, GameRows, MOVE_COLUMNS};
use super::link::ClaimedLink;
use super::table::{Row, Table};
use super::{Format, Hints, Result, bad, json, text};
use crate::game::Imported;
use std::collections::HashMap;

const ID: &str = "game_id";
const LINK_COLUMNS: [&str; 5] = [ID, "player_id_1", "player_id_2", "ended_at", "rated"];
const SCORE_COLUMNS: [&str; 2] = ["score_1", "score_2"];

/// Reads such a file in parts, so that it may be of any size.
pub struct History {
    hints: Hints,
    header: String,
    /// How many lines of the file, besides its header, came before the next part.
    lines_read: usize,
    has_begun: bool,
    /// The last game of the part before, whose rows may go on.
    unfinished: Option<PendingGame>,
}

struct PendingGame {
    id: String,
    line: usize,
    rows: Result<GameRows>,
}

impl History {
    /// `None` unless players are to be linked and `start` begins such a file.
    pub fn begin(start: &[u8], hints: Hints) -> Option<Self> {
        let may_be_one = hints.link_players && matches!(hints.format, None | Some(Format::Csv));
        let text = may_be_one.then(|| text::decode(start).ok()).flatten()?;
        let above = find_table(&text)?.lines_above();
        let is_json = text.lines().take(above + 1).any(json::begins_json);
        let header = format!("{}\n", text.lines().nth(above).filter(|_| !is_json)?);
        Some(Self { hints, header, lines_read: 0, has_begun: false, unfinished: None })
    }

    /// Each game that is whole after this part, with its first line. A part must end where a row does.
    /// An error is one of the whole file.
    pub fn read(&mut self, part: &[u8], is_last: bool) -> Result<Vec<(usize, Result<Imported>)>> {
        let (is_whole_file, part) = (is_last && !self.has_begun, text::decode(part)?);
        let text = if self.has_begun { self.header.clone() + &part } else { part };
        let mut table =
            find_table(&text).ok_or_else(|| bad("the record", "has no header with game_id"))?;
        table.check_columns(&[ID], &[&MOVE_COLUMNS[..], &GAME_COLUMNS, &LINK_COLUMNS].concat())?;
        table.skip_line_numbers(self.lines_read);
        (self.has_begun, self.lines_read) = (true, self.lines_read + text.lines().count() - 1);

        let mut games: Vec<PendingGame> = self.unfinished.take().into_iter().collect();
        let mut places: HashMap<String, usize> =
            games.iter().map(|game| (game.id.clone(), 0)).collect();
        while let Some(row) = table.next_row()? {
            let id = row
                .get(ID)
                .ok_or_else(|| bad(format!("line {}, {ID}", row.line), "is missing"))?
                .trim();
            let place = *places.entry(id.to_owned()).or_insert(games.len());
            if place == games.len() {
                games.push(PendingGame {
                    id: id.to_owned(),
                    line: row.line,
                    rows: Ok(GameRows::default()),
                });
            } else if place + 1 < games.len() && !is_whole_file {
                return Err(bad(
                    format!("line {}", row.line),
                    "in a file this large, each game's rows must stand together",
                ));
            }
            let rows = &mut games[place].rows;
            if let Some(Err(cause)) = rows.as_mut().ok().map(|rows| add(rows, &row)) {
                *rows = Err(cause);
            }
        }
        self.unfinished = games.pop_if(|_| !is_last);
        let judge = |rows: Result<GameRows>| claims(rows?)?.judge(self.hints);
        Ok(games.into_iter().map(|game| (game.line, judge(game.rows))).collect())
    }
}

pub fn has_header(text: &str) -> bool {
    find_table(text).is_some()
}

fn find_table(text: &str) -> Option<Table<'_>> {
    Table::find(text, |columns| columns.len() > 1 && columns.iter().any(|it| it == ID))
}

fn add(game: &mut GameRows, row: &Row<'_>) -> Result<()> {
    game.add_facts(row, &GAME_COLUMNS)?;
    game.add_facts(row, &LINK_COLUMNS)?;
    if EDGE_COLUMNS.iter().any(|column| row.get(column).is_some()) {
        game.add_move(row)
    } else {
        game.add_facts(row, &SCORE_COLUMNS)
    }
}

fn claims(game: GameRows) -> Result<Claims> {
    let link = ClaimedLink {
        record_id: game.fact(ID).1,
        players: [game.fact("player_id_1").text()?, game.fact("player_id_2").text()?],
        rated: game.fact("rated").flag()?,
        ..ClaimedLink::default()
    };
    let score = |column| Ok(game.fact(column).number()?.map(|score| (column, score)));
    let (scores, ended_at) =
        ([score(SCORE_COLUMNS[0])?, score(SCORE_COLUMNS[1])?], game.fact("ended_at").time()?);
    Ok(Claims { scores, ended_at, link: Some(link), ..game.into_claims()? })
}
