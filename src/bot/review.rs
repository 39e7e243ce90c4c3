//! Where a game was lost. Positions are solved from the last one back, for as long as time lasts.

use super::budget::Budget;
use super::coins::Coins;
use super::engine::Engine;
use super::line::{Line, lead};
use crate::rules::{Edge, Position, Seat};
use serde::Serialize;
use utoipa::ToSchema;

/// Each move further back costs about three times as much, and the fight for control reaches much further
/// than the score. So it may have nearly all the time, and the score has what it leaves.
const FIRST_SCORE_SHARE: f64 = 0.03;
const CONTROL_SHARE: f64 = 0.98;

/// The moves of a game that are proven to have cost boxes.
#[derive(Debug, Serialize, ToSchema)]
pub struct Review {
    /// In the order that they were made.
    pub data: Vec<Mistake>,
    /// Every move from this ply on was checked; earlier ones are too hard to prove in the time.
    /// Null if none was.
    #[schema(required)]
    pub from_ply: Option<u16>,
    pub verdict: Verdict,
    /// The move after which the loser was never again winning or drawing. Null unless the verdict is `mistake`.
    #[schema(required)]
    pub losing_ply: Option<u16>,
    /// The loser's mistake in `data` that cost the most boxes, if they have one there.
    #[schema(required)]
    pub worst_ply: Option<u16>,
    /// The loser's last move that is proven to have given away the fight for control, if one is. This
    /// reaches further back than `from_ply`.
    #[schema(required)]
    pub control_lost: Option<ControlLost>,
}

/// Where the game was lost. `mistake`: with `losing_ply`. `lost_earlier`: the loser was already lost at
/// `from_ply`. `lost_from_start`: the board is lost for that seat, and the winner never let go.
/// `not_lost_on_board`: the loser resigned or ran out of time in a position that is not proven lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ReviewVerdict)]
pub enum Verdict {
    Mistake,
    LostEarlier,
    LostFromStart,
    NotLostOnBoard,
    Draw,
}

/// A move after which the other seat could make this one open the first long chain, and not before.
#[derive(Debug, Serialize, ToSchema)]
pub struct ControlLost {
    /// The move's number.
    pub ply: u16,
    pub edge: Edge,
    pub better_edge: Edge,
}

/// A move that another would have beaten, with best play after both.
#[derive(Debug, Serialize, ToSchema)]
pub struct Mistake {
    /// The move's number.
    pub ply: u16,
    pub seat: Seat,
    pub edge: Edge,
    pub better_edge: Edge,
    /// How many boxes it cost. The opponent gets each, so the margin falls by twice this.
    pub boxes_lost: i16,
    /// The seat's final margin with best play, before the move.
    pub margin_before: i16,
    /// The same after the move.
    pub margin_after: i16,
}

/// `edges` are the moves made from the empty board `start`. Any from the first illegal one on are left out.
pub fn review(start: Position, edges: &[Edge], loser: Option<Seat>, budget: Budget<'_>) -> Review {
    let mut positions = vec![start.clone()];
    let mut position = start;
    positions
        .extend(edges.iter().map_while(|edge| position.play(*edge).ok().map(|_| position.clone())));
    let mut reviewer = Reviewer { positions, edges, engine: Engine::new(0), solved: Vec::new() };

    // Each search keeps what it has learned, so the score goes on where it stopped.
    reviewer.solve(budget.share(FIRST_SCORE_SHARE));
    let control_lost =
        loser.and_then(|loser| reviewer.control_lost(loser, budget.share(CONTROL_SHARE)));
    reviewer.solve(budget);

    let checked = reviewer.positions.len() - reviewer.solved.len()..reviewer.positions.len() - 1;
    let data: Vec<_> = checked.clone().filter_map(|index| reviewer.mistake(index)).collect();
    let lost_it =
        |it: &&Mistake| Some(it.seat) == loser && it.margin_before >= 0 && it.margin_after < 0;
    let losing_ply = data.iter().rfind(lost_it).map(|mistake| mistake.ply);
    let verdict = match loser {
        None => Verdict::Draw,
        Some(loser) if !reviewer.ends_lost_for(loser) => Verdict::NotLostOnBoard,
        Some(_) if losing_ply.is_some() => Verdict::Mistake,
        Some(_) if checked.start == 0 => Verdict::LostFromStart,
        Some(_) => Verdict::LostEarlier,
    };
    let of_loser = data.iter().filter(|it| Some(it.seat) == loser);
    Review {
        worst_ply: of_loser.min_by_key(|it| -it.boxes_lost).map(|it| it.ply),
        data,
        from_ply: checked.clone().next().map(ply_of),
        verdict,
        losing_ply: losing_ply.filter(|_| verdict == Verdict::Mistake),
        // The score may since have been proven further back, and that move to be the best.
        control_lost: control_lost.filter(|it| {
            usize::from(it.ply) <= checked.start
                || reviewer.mistake(usize::from(it.ply) - 1).is_some()
        }),
    }
}

/// The move from the position `index`.
const fn ply_of(index: usize) -> u16 {
    index as u16 + 1
}

struct Reviewer<'a> {
    positions: Vec<Position>,
    edges: &'a [Edge],
    engine: Engine,
    /// For the last position, the one before it and so on: the best edge, and the mover's final margin.
    solved: Vec<(Option<Edge>, i16)>,
}

impl Reviewer<'_> {
    fn solve(&mut self, budget: Budget<'_>) {
        while let Some(index) = self.positions.len().checked_sub(self.solved.len() + 1)
            // However short the time, the last move is tried, so that a verdict has a ply to name.
            && (self.solved.len() < 2 || budget.check().is_ok())
        {
            let position = &self.positions[index];
            let line = Line::of(Coins::of(position));
            let guess = self
                .margin(index + 1, position.mover())
                .filter(|_| line.is_quiet())
                .map_or(0, |it| it - lead(position));
            let Some(verdict) = self.engine.solve(&line.rest, guess, budget) else { return };
            let (best, value) = line.outcome(verdict);
            self.solved.push((best, lead(position) + value));
        }
    }

    fn solution(&self, index: usize) -> Option<(Option<Edge>, i16)> {
        self.solved.get(self.positions.len().checked_sub(index + 1)?).copied()
    }

    /// A seat's final margin with best play from the position `index`, if that is solved.
    fn margin(&self, index: usize, seat: Seat) -> Option<i16> {
        let (_, margin) = self.solution(index)?;
        Some(if self.positions[index].mover() == seat { margin } else { -margin })
    }

    fn ends_lost_for(&self, seat: Seat) -> bool {
        let has_too_few =
            |last: &Position| 2 * last.scores()[seat.other().index()] > last.size().box_count();
        self.margin(self.positions.len() - 1, seat).is_some_and(|it| it < 0)
            || self.positions.last().is_some_and(has_too_few)
    }

    fn mistake(&self, index: usize) -> Option<Mistake> {
        let (seat, (better_edge, margin_before)) =
            (self.positions[index].mover(), self.solution(index)?);
        let margin_after = self.margin(index + 1, seat).filter(|it| *it < margin_before)?;
        Some(Mistake {
            ply: ply_of(index),
            seat,
            edge: self.edges[index],
            better_edge: better_edge?,
            boxes_lost: (margin_before - margin_after) / 2,
            margin_before,
            margin_after,
        })
    }

    /// The last move with which `seat` gave control away, and gained nothing by it.
    fn control_lost(&mut self, seat: Seat, budget: Budget<'_>) -> Option<ControlLost> {
        let mut holder_after = None;
        for index in (0..self.positions.len()).rev() {
            budget.check().ok()?;
            let (line, mover) =
                (Line::of(Coins::of(&self.positions[index])), self.positions[index].mover());
            let may_have_slipped = mover == seat && holder_after == Some(seat.other());
            if holder_after == Some(mover) || line.has_choice() && !may_have_slipped {
                holder_after = Some(mover);
                continue;
            }
            let fight = self.engine.control.fight(&line.rest, budget);
            fight.is_won()?;
            let better_edge = line.edge_for_control(fight.winners.first().copied());
            holder_after = Some(if better_edge.is_some() { mover } else { mover.other() });
            if let Some(better_edge) = better_edge
                && may_have_slipped
                && !self.is_no_better(index, better_edge, budget)
            {
                return Some(ControlLost {
                    ply: ply_of(index),
                    edge: self.edges[index],
                    better_edge,
                });
            }
        }
        None
    }

    /// Whether `edge` is proven to gain no more than the move that was made. Late in a game, control
    /// may cost more than it is worth.
    fn is_no_better(&mut self, index: usize, edge: Edge, budget: Budget<'_>) -> bool {
        let (seat, mut other) = (self.positions[index].mover(), self.positions[index].clone());
        let Some(played) = self.margin(index + 1, seat).filter(|_| other.play(edge).is_ok()) else {
            return false;
        };
        let (line, sign) =
            (Line::of(Coins::of(&other)), if other.mover() == seat { 1 } else { -1 });
        let verdict = self.engine.solve(&line.rest, 0, budget.share(0.5));
        verdict.is_some_and(|it| sign * (lead(&other) + line.outcome(it).1) <= played)
    }
}
