//! What a record says, and holding that against the rules. Every format is read into this.

use super::calendar::{self, check_calendar};
use super::link::ClaimedLink;
use super::text::{number, quoted, word};
use super::{Hints, Result, bad};
use crate::game::{AbortReason, Ending, FinishReason, Imported, Metadata, Name, Time, Voiding};
use crate::rules::{Edge, Orientation, Outcome, Played, Position, Seat, Size};
use chrono::TimeDelta;
use std::str::FromStr;

/// Every edge of the largest board.
pub const MAX_MOVES: usize = 2112;

#[derive(Default)]
pub struct Claims {
    pub box_rows: Option<i64>,
    pub box_cols: Option<i64>,
    pub first_seat: Option<Seat>,
    pub names: [Option<Name>; 2],
    pub moves: Vec<ClaimedMove>,
    /// The final scores, each with the name of its field.
    pub scores: [Option<(&'static str, i64)>; 2],
    /// Whether it says itself that its moves are unknown, as a replay can.
    pub result_only: bool,
    pub outcome: Option<Outcome>,
    pub reason: Option<FinishReason>,
    pub forfeit: bool,
    pub abort_reason: Option<AbortReason>,
    pub voiding: Option<Voiding>,
    pub metadata: Metadata,
    pub created_at: Option<Time>,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    /// Read only when players are to be linked.
    pub link: Option<ClaimedLink>,
}

pub struct ClaimedMove {
    /// Where it stands in the file, if that is more than its ply.
    pub line: Option<usize>,
    pub ply: Option<i64>,
    pub seat: Option<Seat>,
    pub edge: (Orientation, i64, i64),
    pub scores: [Option<i64>; 2],
    pub played_at: Option<Time>,
}

impl ClaimedMove {
    pub const fn new(seat: Option<Seat>, edge: (Orientation, i64, i64)) -> Self {
        Self { line: None, ply: None, seat, edge, scores: [None; 2], played_at: None }
    }

    fn play(&self, position: &mut Position) -> std::result::Result<Played, String> {
        let (orientation, row, col) = self.edge;
        let next = position.ply() + 1;
        let turn = position.turn().ok_or("the board is already full")?;
        if let Some(ply) = self.ply.filter(|ply| *ply != i64::from(next)) {
            return Err(format!(
                "it is numbered {ply}, so a move is missing, repeated or out of order"
            ));
        }
        let edge =
            Edge::at(position.size(), orientation, row, col).map_err(|cause| cause.to_string())?;
        if let Some(seat) = self.seat.filter(|seat| *seat != turn) {
            return Err(format!("it names seat {seat} as the mover, but it is seat {turn}'s turn"));
        }
        let played = position.play(edge).map_err(|cause| cause.to_string())?;
        if self
            .scores
            .iter()
            .zip(played.scores)
            .any(|(stated, real)| stated.is_some_and(|it| it != i64::from(real)))
        {
            return Err(format!(
                "its scores differ from the {}-{} that the moves give",
                played.scores[0], played.scores[1]
            ));
        }
        Ok(played)
    }
}

impl Claims {
    pub fn add(&mut self, claimed: ClaimedMove) -> Result<()> {
        if self.moves.len() == MAX_MOVES {
            return Err(bad(format!("ply {}", MAX_MOVES + 1), "no board has so many edges"));
        }
        self.moves.push(claimed);
        Ok(())
    }

    /// The board, which is 8x8 if nothing says otherwise.
    pub fn size(&self, hints: Hints) -> Result<Size> {
        let usual =
            self.filled_board().filter(|_| self.may_have_any_size(hints)).unwrap_or_default();
        let side = |name: &str, stated: Option<i64>, hinted: Option<i64>, usual: u8| match (
            stated, hinted,
        ) {
            (Some(stated), Some(hinted)) if stated != hinted => {
                Err(bad(name, format!("the record has {stated}, not the {hinted} that was given")))
            }
            _ => Ok(stated.or(hinted).unwrap_or(usual.into())),
        };
        let rows = side("box_rows", self.box_rows, hints.box_rows, usual.box_rows())?;
        let cols = side("box_cols", self.box_cols, hints.box_cols, usual.box_cols())?;
        Size::new(rows, cols).map_err(|cause| bad("board", cause))
    }

    fn may_have_any_size(&self, hints: Hints) -> bool {
        [self.box_rows, self.box_cols, hints.box_rows, hints.box_cols] == [None; 4]
            && self.abort_reason.is_none()
            && matches!(self.reason, None | Some(FinishReason::Completed))
    }

    /// The board that has as many edges as there are moves, and reaches just as far as they do.
    fn filled_board(&self) -> Option<Size> {
        let rows = self.moves.iter().map(|it| it.edge.1).max()?;
        let size = Size::new(rows, self.moves.iter().map(|it| it.edge.2).max()?).ok()?;
        let has = |it: &ClaimedMove| Edge::at(size, it.edge.0, it.edge.1, it.edge.2).is_ok();
        (self.moves.len() == usize::from(size.edge_count()) && self.moves.iter().all(has))
            .then_some(size)
    }

    pub fn judge(self, hints: Hints) -> Result<Imported> {
        let bare_result = self.bare_result()?;
        let first_seat = self.first_seat.or_else(|| self.moves.first()?.seat).unwrap_or(Seat::One);
        let mut position = Position::new(self.size(hints)?, first_seat);
        let mut moves = Vec::with_capacity(self.moves.len());
        for (ply, claimed) in (1..).zip(&self.moves) {
            let place = || {
                claimed
                    .line
                    .map_or_else(|| format!("ply {ply}"), |line| format!("line {line}, ply {ply}"))
            };
            moves.push((
                claimed.play(&mut position).map_err(|cause| bad(place(), cause))?,
                claimed.played_at,
            ));
        }
        for (stated, real) in
            self.scores.into_iter().zip(position.scores()).filter(|_| bare_result.is_none())
        {
            if let Some((field, stated)) = stated.filter(|(_, stated)| *stated != i64::from(real)) {
                return Err(bad(
                    field,
                    format!("the record says {stated}, but the moves give {real}"),
                ));
            }
        }
        let ending = if bare_result.is_some() { bare_result } else { self.ending(&position)? };
        if self.link.is_some() && self.ended_at.is_some() && ending.is_none() {
            return Err(bad(
                "winner",
                "is missing, though the game has ended and its board is not full",
            ));
        }
        // A day allows for a time that is in another zone, and does not say so.
        let is_future = |(ended_at, now): (Time, Time)| ended_at - now > TimeDelta::days(1);
        if self.link.is_some() && self.ended_at.zip(hints.now).is_some_and(is_future) {
            return Err(bad("ended_at", "is in the future"));
        }
        let link = match self.link {
            None if hints.link_players => Some(ClaimedLink::default()),
            link => link,
        };
        let link = link.map(|link| link.judge(ending)).transpose()?;
        if self.voiding.is_some() && !matches!(ending, Some(Ending::Finished(..))) {
            return Err(bad("voided_at", "only a finished game can be voided"));
        }
        let is_given_up = matches!(
            ending,
            Some(Ending::Finished(
                Outcome::Win(_),
                FinishReason::Resignation | FinishReason::Timeout
            ))
        );
        if self.forfeit && !(is_given_up && moves.len() < 2) {
            return Err(bad(
                "forfeit",
                "only a game that was resigned or lost on time before its second move is one",
            ));
        }
        let Self { names, forfeit, voiding, metadata, created_at, started_at, ended_at, .. } = self;
        Ok(Imported {
            position,
            first_seat,
            names,
            moves,
            ending,
            result_only: bare_result.is_some(),
            forfeit,
            voiding,
            metadata,
            created_at,
            started_at,
            ended_at,
            link,
        })
    }

    fn ending(&self, position: &Position) -> Result<Option<Ending>> {
        use FinishReason::{Agreement, Completed, Resignation, Timeout};
        let [one, two] = position.scores();
        let (outcome, reason) = match (
            position.outcome(),
            self.outcome,
            self.reason,
            self.abort_reason,
        ) {
            (None, None, None, aborted) => return Ok(aborted.map(Ending::Aborted)),
            (.., Some(_)) => {
                return Err(bad("reason", "a game with a result or a full board was not aborted"));
            }
            (Some(real), Some(stated), ..) if real != stated => {
                let stated = stated
                    .winner()
                    .map_or_else(|| "a draw".to_owned(), |seat| format!("that seat {seat} won"));
                return Err(bad(
                    "winner",
                    format!("the record says {stated}, but the moves give {one}-{two}"),
                ));
            }
            (Some(real), _, None | Some(Completed), _) => (real, Completed),
            (Some(_), ..) => {
                return Err(bad("reason", "the board is full, so it must be completed"));
            }
            (None, _, Some(Completed), _) => {
                return Err(bad(
                    "reason",
                    format!(
                        "the game is not completed: {} edges are undrawn",
                        position.edges_left()
                    ),
                ));
            }
            (None, None | Some(Outcome::Draw), None | Some(Agreement), _) => {
                (Outcome::Draw, Agreement)
            }
            (None, None | Some(Outcome::Draw), Some(Timeout), _)
                if position.cannot_lose(position.mover()) =>
            {
                (Outcome::Draw, Timeout)
            }
            (None, Some(win @ Outcome::Win(_)), None | Some(Resignation | Timeout), _) => {
                (win, self.reason.unwrap_or(Resignation))
            }
            (None, ..) => {
                return Err(bad(
                    "winner",
                    "a resignation has one, and an agreement has none; a timeout has one unless the seat on turn has half of all the boxes",
                ));
            }
        };
        Ok(Some(Ending::Finished(outcome, reason)))
    }
}

/// A field or a cell that may be absent, and its name for messages.
pub struct Cell<P>(pub P, pub Option<String>);

impl<P: std::fmt::Display> Cell<P> {
    pub fn parse<T>(
        &self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = &self.1 else { return Ok(None) };
        parse(text)
            .map(Some)
            .ok_or_else(|| bad(&self.0, format!("must be {expected}, not {}", quoted(text))))
    }

    pub fn number(&self) -> Result<Option<i64>> {
        self.parse("a whole number", number)
    }

    pub fn seat(&self) -> Result<Option<Seat>> {
        self.parse("1 or 2", |text| number(text)?.try_into().ok())
    }

    pub fn keyword<T: FromStr>(&self) -> Result<Option<T>> {
        self.parse("one of dotbox's words for it", |text| word(text).parse().ok())
    }

    pub fn flag(&self) -> Result<bool> {
        let parse = |text: &str| match word(text).as_str() {
            "true" | "t" | "yes" | "y" => Some(true),
            "false" | "f" | "no" | "n" => Some(false),
            _ => number(text).filter(|it| (0..=1).contains(it)).map(|it| it == 1),
        };
        Ok(self.parse("true or false", parse)? == Some(true))
    }

    pub fn time(&self) -> Result<Option<Time>> {
        self.1.as_deref().map(check_calendar).transpose().map_err(|cause| bad(&self.0, cause))?;
        match self.parse("a date with its year first, or an RFC 3339 time", calendar::time)? {
            Some(time) if time < Time::UNIX_EPOCH => Err(bad(&self.0, "must be in 1970 or later")),
            time => Ok(time),
        }
    }

    pub fn text<T: TryFrom<String, Error: std::fmt::Display>>(self) -> Result<Option<T>> {
        self.1.map(T::try_from).transpose().map_err(|cause| bad(self.0, cause))
    }

    pub fn required<T>(&self, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| bad(&self.0, "is missing"))
    }

    pub fn voiding(at: Self, reason: Self) -> Result<Option<Voiding>> {
        at.time()?.map(|at| Ok(Voiding { at, reason: reason.text()? })).transpose()
    }

    /// An edge from its orientation, row and column.
    pub fn edge([way, row, col]: [Self; 3]) -> Result<(Orientation, i64, i64)> {
        Ok((
            way.required(way.parse("h or v", orientation)?)?,
            row.required(row.number()?)?,
            col.required(col.number()?)?,
        ))
    }
}

pub fn orientation(text: &str) -> Option<Orientation> {
    match word(text).as_str() {
        "h" | "horizontal" => Some(Orientation::Horizontal),
        "v" | "vertical" => Some(Orientation::Vertical),
        _ => None,
    }
}
