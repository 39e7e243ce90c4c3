//! What a record says. Every format is read into this.

use super::{Hints, Result, bad};
use crate::bot::Level;
use crate::game::{AbortReason, FinishReason, Metadata, Name, PlayerId, Time, Voiding};
use crate::rules::{Edge, Orientation, Outcome, Seat, Size};

/// Every edge of the largest board.
pub const MAX_MOVES: usize = 2112;

#[derive(Default)]
pub struct Claims {
    /// Whether dotbox wrote it.
    pub is_ours: bool,
    /// Its `game_id`.
    pub record_id: Option<String>,
    pub players: [Option<PlayerId>; 2],
    pub bots: [Option<Level>; 2],
    pub has_erased_player: bool,
    pub rated: bool,
    /// Whether having no move means that none was made, and not that they are unknown.
    pub lists_moves: bool,
    pub box_rows: Option<i64>,
    pub box_cols: Option<i64>,
    pub first_seat: Option<Seat>,
    pub names: [Option<Name>; 2],
    pub moves: Vec<ClaimedMove>,
    /// The final scores, each with the name of its field.
    pub scores: [Option<(String, i64)>; 2],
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
    pub fn size(&self, hints: &Hints) -> Result<Size> {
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

    fn may_have_any_size(&self, hints: &Hints) -> bool {
        [self.box_rows, self.box_cols, hints.box_rows, hints.box_cols] == [None; 4]
            && self.abort_reason.is_none()
            && matches!(self.reason, None | Some(FinishReason::Completed))
    }

    /// The board that has as many edges as there are moves, and reaches just as far as they do.
    pub fn filled_board(&self) -> Option<Size> {
        let rows = self.moves.iter().map(|it| it.edge.1).max()?;
        let size = Size::new(rows, self.moves.iter().map(|it| it.edge.2).max()?).ok()?;
        let has = |it: &ClaimedMove| Edge::at(size, it.edge.0, it.edge.1, it.edge.2).is_ok();
        (self.moves.len() == usize::from(size.edge_count()) && self.moves.iter().all(has))
            .then_some(size)
    }
}
