//! What a record says of its whole game, under the names of our CSV's columns. JSON is read into this too.

use super::cell::Cell;
use super::claims::Claims;
use super::text::{is_null, number, quoted, word};
use super::{BadRecord, Dates, Hints, Result, bad};
use crate::game::{Kind, PlayerId, Voiding};
use crate::rules::{Outcome, Seat};

pub const COLUMNS: [&str; 22] = [
    "game_id",
    "kind",
    "box_rows",
    "box_cols",
    "first_seat",
    "player_id_1",
    "player_id_2",
    "name_1",
    "name_2",
    "bot_1",
    "bot_2",
    "score_1",
    "score_2",
    "winner",
    "winner_id",
    "reason",
    "forfeit",
    "result_only",
    "rated",
    "ended_at",
    "voided_at",
    "void_reason",
];

#[derive(Default)]
pub struct Facts {
    /// Each column with its place in the file, and its text.
    stated: Vec<(&'static str, String, String)>,
    /// Whether dotbox wrote the record, so that its text is exact and it has all its moves.
    is_ours: bool,
}

impl Facts {
    /// A fact may be stated again, but not differently.
    pub fn add(
        &mut self,
        column: &'static str,
        text: &str,
        place: impl Fn() -> String,
    ) -> Result<()> {
        match self.stated.iter().find(|(stated, ..)| *stated == column) {
            None => self.stated.push((column, place(), text.to_owned())),
            Some((_, _, first)) if is_same(first, text) => {}
            Some((_, earlier, first)) => {
                let cause = format!(
                    "is {} here and {} in {earlier}, which must be of one game",
                    quoted(text),
                    quoted(first)
                );
                return Err(bad(place(), cause));
            }
        }
        Ok(())
    }

    fn cell(&self, column: &'static str) -> Cell<&str> {
        let stated = self
            .stated
            .iter()
            .find(|(stated, _, text)| *stated == column && (self.is_ours || !is_null(text)));
        stated.map_or(Cell(column, None), |(_, place, text)| Cell(place, Some(text.clone())))
    }

    fn id(&self, column: &'static str) -> Result<Cell<&str>> {
        if self.is_ours { Ok(self.cell(column)) } else { self.cell(column).id() }
    }

    /// Adds them to `claims`, which has the moves.
    pub fn into_claims(mut self, claims: Claims, hints: &Hints) -> Result<Claims> {
        self.is_ours = self.cell("kind").keyword::<Kind>().is_ok_and(|kind| kind.is_some())
            && self.cell("game_id").keyword::<uuid::Uuid>().is_ok_and(|id| id.is_some());
        if claims.moves.is_empty()
            && !claims.lists_moves
            && self.stated.iter().all(|it| it.0 == "game_id")
            && !hints.link_players
        {
            return Err(bad("the record", "has no move and no result"));
        }
        let our_dates = Dates { zone: hints.dates.zone, ..Dates::default() };
        let has_our_dates = self.is_ours && hints.dates.format.is_none();
        let time =
            |column| self.cell(column).time(if has_our_dates { &our_dates } else { &hints.dates });
        let players = [self.id("player_id_1")?.text()?, self.id("player_id_2")?.text()?];
        let abort_reason = self.cell("reason").keyword().unwrap_or(None);
        let record_id = self.id("game_id")?.1;
        let score = |column| {
            let cell = self.cell(column);
            Ok::<_, BadRecord>(cell.number()?.map(|score| (cell.0.to_owned(), score)))
        };
        let void_reason = self.cell("void_reason").text()?;
        Ok(Claims {
            is_ours: self.is_ours,
            lists_moves: self.is_ours || claims.lists_moves || record_id.is_none(),
            record_id,
            box_rows: self.cell("box_rows").number()?,
            box_cols: self.cell("box_cols").number()?,
            first_seat: self.cell("first_seat").seat()?,
            names: [self.cell("name_1").text()?, self.cell("name_2").text()?],
            bots: [self.cell("bot_1").keyword()?, self.cell("bot_2").keyword()?],
            scores: [score("score_1")?, score("score_2")?],
            outcome: self.outcome(&players)?,
            players,
            reason: if abort_reason.is_some() { None } else { self.cell("reason").keyword()? },
            abort_reason,
            forfeit: self.cell("forfeit").flag()?,
            result_only: self.cell("result_only").flag()?,
            rated: self.cell("rated").flag()?,
            created_at: time("created_at")?,
            started_at: time("started_at")?,
            ended_at: time("ended_at")?,
            voiding: time("voided_at")?.map(|at| Voiding { at, reason: void_reason }),
            ..claims
        })
    }

    fn outcome(&self, players: &[Option<PlayerId>; 2]) -> Result<Option<Outcome>> {
        let draw = |text: &str| (word(text) == "draw").then_some(Outcome::Draw);
        let player = |id: &str| {
            let is_seated =
                |seat: &Seat| players[seat.index()].as_ref().is_some_and(|it| it.as_str() == id);
            Seat::BOTH.into_iter().find(is_seated).map(Outcome::Win)
        };
        let seat = |text: &str| number(text)?.try_into().ok().map(Outcome::Win);
        let winner = self.cell("winner");
        let by_seat =
            winner.parse("the seat 1 or 2, or draw", |text| seat(text).or_else(|| draw(text)));
        if by_seat.is_err() && self.id("winner")?.1.is_some_and(|id| player(&id).is_some()) {
            // Then the rows where it is 1 or 2 name players too, and would be misread.
            return Err(bad(
                winner.0,
                "holds a player's id and not a seat; call that column winner_id",
            )
            .of_whole_file());
        }
        let winner_id = self.id("winner_id")?;
        let by_id = winner_id.parse("the id of one of the game's players, or draw", |id| {
            player(id).or_else(|| draw(id))
        })?;
        match (by_seat?, by_id) {
            (Some(one), Some(other)) if one != other => {
                Err(bad(winner_id.0, "does not agree with winner"))
            }
            (by_seat, by_id) => Ok(by_seat.or(by_id)),
        }
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one == other
        || word(one) == word(other)
        || number(one).is_some_and(|it| Some(it) == number(other))
}
