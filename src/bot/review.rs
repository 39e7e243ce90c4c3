//! Where a game was lost. Positions are solved from the last one back, for as long as time lasts.

use super::budget::Budget;
use super::coins::Coins;
use super::engine::Engine;
use super::line::Line;
use crate::rules::{Edge, Position, Seat};
use serde::Serialize;
use utoipa::ToSchema;

/// The moves of a game that are proven to have cost boxes.
#[derive(Debug, Serialize, ToSchema)]
pub struct Review {
    /// In the order that they were made.
    pub data: Vec<Mistake>,
    /// Every move from this ply on was checked; earlier ones are too hard to prove in the time.
    /// Null if none was.
    #[schema(required)]
    pub from_ply: Option<u16>,
    /// The last mistake with which the loser turned a won or drawn game into a lost one. Null if
    /// there is no such move among those checked.
    #[schema(required)]
    pub losing_ply: Option<u16>,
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

/// `edges` are the moves made from `start`, and any from the first illegal one on are left out.
pub fn review(start: Position, edges: &[Edge], loser: Option<Seat>, budget: Budget<'_>) -> Review {
    let mut positions = vec![start.clone()];
    let mut position = start;
    positions
        .extend(edges.iter().map_while(|edge| position.play(*edge).ok().map(|_| position.clone())));

    let mut engine = Engine::new(0);
    let mut solved = positions.iter().rev().map_while(|position| {
        budget.check().ok()?;
        let line = Line::of(Coins::of(position));
        let (best, value) = line.outcome(engine.solve(&line.rest, budget)?);
        let [own, other] = [position.mover(), position.mover().other()]
            .map(|seat| position.scores()[seat.index()].cast_signed());
        Some((position, best, own - other + value))
    });

    let (mut data, mut from_ply) = (Vec::new(), None);
    let mut later = solved.next();
    while let Some((after, _, margin)) = later
        && let Some(earlier @ (before, Some(better_edge), margin_before)) = solved.next()
    {
        let (ply, seat) = (before.ply() + 1, before.mover());
        let margin_after = if after.mover() == seat { margin } else { -margin };
        if margin_after < margin_before {
            let edge = edges[usize::from(before.ply() - positions[0].ply())];
            let boxes_lost = (margin_before - margin_after) / 2;
            data.push(Mistake {
                ply,
                seat,
                edge,
                better_edge,
                boxes_lost,
                margin_before,
                margin_after,
            });
        }
        (from_ply, later) = (Some(ply), Some(earlier));
    }
    let lost_it =
        |it: &&Mistake| Some(it.seat) == loser && it.margin_before >= 0 && it.margin_after < 0;
    let losing_ply = data.iter().find(lost_it).map(|mistake| mistake.ply);
    data.reverse();
    Review { data, from_ply, losing_ply }
}
