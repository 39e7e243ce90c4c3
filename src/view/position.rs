use crate::rules::{Edge, Orientation, Position, Seat, Square};
use serde::{Serialize, Serializer};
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
            horizontal: Grid::Edges(position, Orientation::Horizontal),
            vertical: Grid::Edges(position, Orientation::Vertical),
            boxes: Grid::Boxes(position),
        }
    }
}

/// Rows of seat numbers, written straight from the position, as every move's answer has three.
#[derive(Clone, Copy)]
pub(super) enum Grid<'a> {
    Edges(&'a Position, Orientation),
    Boxes(&'a Position),
}

struct Row<'a>(Grid<'a>, u8);

impl Grid<'_> {
    fn rows_and_cols(self) -> (u8, u8) {
        match self {
            Self::Edges(position, orientation) => position.size().edge_grid(orientation),
            Self::Boxes(position) => (position.size().box_rows(), position.size().box_cols()),
        }
    }

    fn cell(self, row: u8, col: u8) -> u8 {
        let seat = match self {
            Self::Edges(position, orientation) => position.drawn_by(Edge { orientation, row, col }),
            Self::Boxes(position) => position.owner(Square { row, col }),
        };
        seat.map_or(0, u8::from)
    }
}

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.rows_and_cols().0).map(|row| Row(*self, row)))
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(grid, row) = *self;
        serializer.collect_seq((0..grid.rows_and_cols().1).map(|col| grid.cell(row, col)))
    }
}
