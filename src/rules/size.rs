use super::{Edge, Orientation, Square};
use serde::Serialize;
use std::fmt;

/// The size of a board, in boxes. It has one more row and one more column of dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "server", schema(as = Board))]
pub struct Size {
    /// Rows of boxes.
    #[cfg_attr(feature = "server", schema(minimum = 1, maximum = 32))]
    box_rows: u8,
    /// Columns of boxes.
    #[cfg_attr(feature = "server", schema(minimum = 1, maximum = 32))]
    box_cols: u8,
}

/// A side of a board that is too short or too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{side} must be from 1 to {}, not {length}", Size::MAX_SIDE)]
pub struct SizeError {
    side: &'static str,
    length: i64,
}

impl Size {
    /// The most boxes on one side of a board.
    pub const MAX_SIDE: u8 = 32;

    /// A board with 1 to [`Self::MAX_SIDE`] boxes on each side.
    pub fn new(box_rows: i64, box_cols: i64) -> Result<Self, SizeError> {
        let checked = |side, length: i64| match u8::try_from(length) {
            Ok(boxes @ 1..=Self::MAX_SIDE) => Ok(boxes),
            _ => Err(SizeError { side, length }),
        };
        Ok(Self {
            box_rows: checked("box_rows", box_rows)?,
            box_cols: checked("box_cols", box_cols)?,
        })
    }

    /// Rows of boxes.
    pub const fn box_rows(self) -> u8 {
        self.box_rows
    }

    /// Columns of boxes.
    pub const fn box_cols(self) -> u8 {
        self.box_cols
    }

    /// How many boxes the board has.
    pub const fn box_count(self) -> u16 {
        self.box_rows as u16 * self.box_cols as u16
    }

    /// How many edges the board has, which is how many moves a whole game has.
    pub const fn edge_count(self) -> u16 {
        2 * self.box_count() + self.box_rows as u16 + self.box_cols as u16
    }

    /// Whether both ends of `edge` are dots of this board.
    pub const fn contains(self, edge: Edge) -> bool {
        let (rows, cols) = self.edge_grid(edge.orientation);
        edge.row < rows && edge.col < cols
    }

    /// Every edge: the horizontal ones row by row, then the vertical ones.
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        [Orientation::Horizontal, Orientation::Vertical].into_iter().flat_map(move |orientation| {
            let (rows, cols) = self.edge_grid(orientation);
            grid(rows, cols).map(move |(row, col)| Edge { orientation, row, col })
        })
    }

    /// Every box, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        grid(self.box_rows, self.box_cols).map(|(row, col)| Square { row, col })
    }

    /// The rows and columns of edges that run one way.
    pub(crate) const fn edge_grid(self, orientation: Orientation) -> (u8, u8) {
        match orientation {
            Orientation::Horizontal => (self.box_rows + 1, self.box_cols),
            Orientation::Vertical => (self.box_rows, self.box_cols + 1),
        }
    }

    /// The place of an edge of this board in [`Self::edges`].
    pub(crate) fn edge_index(self, edge: Edge) -> usize {
        let (_, cols) = self.edge_grid(edge.orientation);
        let earlier = match edge.orientation {
            Orientation::Horizontal => 0,
            Orientation::Vertical => usize::from(self.box_count()) + usize::from(self.box_cols),
        };
        earlier + usize::from(edge.row) * usize::from(cols) + usize::from(edge.col)
    }

    /// The inverse of [`Self::edge_index`].
    pub(crate) fn edge_at(self, index: usize) -> Option<Edge> {
        let (orientation, index) = match index.checked_sub(self.edge_index(Edge::vertical(0, 0))) {
            Some(index) => (Orientation::Vertical, index),
            None => (Orientation::Horizontal, index),
        };
        let cols = usize::from(self.edge_grid(orientation).1);
        let (row, col) = (u8::try_from(index / cols).ok()?, u8::try_from(index % cols).ok()?);
        Some(Edge { orientation, row, col }).filter(|edge| self.contains(*edge))
    }

    /// The place of a box of this board in [`Self::squares`].
    pub(crate) fn square_index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.box_cols) + usize::from(square.col)
    }

    pub(crate) const fn has_square(self, square: Square) -> bool {
        square.row < self.box_rows && square.col < self.box_cols
    }

    /// The one or two boxes of this board that `edge` is a side of.
    pub(crate) fn beside(self, edge: Edge) -> impl Iterator<Item = Square> {
        [edge.square_before(), Some(edge.square_after())]
            .into_iter()
            .flatten()
            .filter(move |square| self.has_square(*square))
    }
}

/// 8x8 boxes.
impl Default for Size {
    fn default() -> Self {
        Self { box_rows: 8, box_cols: 8 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.box_rows, self.box_cols)
    }
}

fn grid(rows: u8, cols: u8) -> impl Iterator<Item = (u8, u8)> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}
