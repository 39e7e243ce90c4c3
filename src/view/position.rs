use crate::rules::{Grid, Orientation, Position, Seat};
use serde::Serialize;
use utoipa::ToSchema;

/// The board after one move of a game.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub struct PositionView<'a> {
    /// How many moves had been made.
    ply: u16,
    /// The seat that was to move next, or null on a full board.
    #[schema(value_type = Option<u8>, required, minimum = 1, maximum = 2)]
    turn: Option<Seat>,
    /// The scores of seats 1 and 2.
    #[schema(min_items = 2, max_items = 2)]
    scores: [u16; 2],
    /// `horizontal[row][col]` is the seat that drew the edge right of that dot, or 0.
    #[schema(value_type = Vec<Vec<u16>>)]
    horizontal: Grid<'a>,
    /// `vertical[row][col]` is the seat that drew the edge below that dot, or 0.
    #[schema(value_type = Vec<Vec<u16>>)]
    vertical: Grid<'a>,
    /// `boxes[row][col]` is the seat that owns the box, or 0.
    #[schema(value_type = Vec<Vec<u16>>)]
    boxes: Grid<'a>,
}

impl<'a> PositionView<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self {
            ply: position.ply(),
            turn: position.turn(),
            scores: position.scores(),
            horizontal: position.edge_grid(Orientation::Horizontal),
            vertical: position.edge_grid(Orientation::Vertical),
            boxes: position.box_grid(),
        }
    }
}
