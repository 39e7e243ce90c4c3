use super::Timestamp;
use crate::game::Move;
use crate::rules::{Edge, Seat, Square};
use serde::Serialize;
use utoipa::ToSchema;

/// A move, with the boxes that it closed and the scores after it.
#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView {
    /// The move's number, from 1.
    ply: u16,
    seat: Seat,
    edge: Edge,
    /// The boxes that it closed: none, one or two.
    boxes: Vec<Square>,
    /// Whether the same seat moves next. False after the last edge.
    extra_turn: bool,
    /// The scores of seats 1 and 2 after it.
    #[schema(min_items = 2, max_items = 2)]
    scores: [u16; 2],
    /// When the service received it.
    #[schema(value_type = String, format = DateTime)]
    played_at: Timestamp,
}

impl From<Move> for MoveView {
    fn from(Move { played, played_at }: Move) -> Self {
        Self {
            ply: played.ply,
            seat: played.seat,
            edge: played.edge,
            boxes: played.boxes,
            extra_turn: played.extra_turn,
            scores: played.scores,
            played_at: Timestamp(played_at),
        }
    }
}
