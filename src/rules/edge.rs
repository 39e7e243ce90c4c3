use super::Size;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The way an edge runs from its dot: `h` to the right, `v` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub enum Orientation {
    /// To the right.
    #[serde(rename = "h")]
    Horizontal,
    /// Down.
    #[serde(rename = "v")]
    Vertical,
}

/// A line between two neighbouring dots, named by its top or left dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Edge {
    /// The way it runs from that dot.
    pub orientation: Orientation,
    /// The dot's row, from 0 at the top.
    pub row: u8,
    /// The dot's column, from 0 at the left.
    pub col: u8,
}

/// A box, named by the dot at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Square {
    /// The dot's row, from 0 at the top.
    pub row: u8,
    /// The dot's column, from 0 at the left.
    pub col: u8,
}

/// Why some coordinates name no edge of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EdgeError {
    /// An end of the edge is not a dot of this board.
    #[error(
        "the edge leaves the {0} board, whose dots have rows 0 to {rows} and columns 0 to {cols}",
        rows = .0.box_rows(),
        cols = .0.box_cols()
    )]
    OutOfBounds(Size),
    /// The dots share neither a row nor a column.
    #[error("the two dots share neither a row nor a column")]
    Diagonal,
    /// The dots are the same, or have another between them.
    #[error("the two dots must be neighbours: not the same dot, and with none between them")]
    NotAdjacent,
}

impl Edge {
    /// The edge that runs right from a dot.
    pub const fn horizontal(row: u8, col: u8) -> Self {
        Self { orientation: Orientation::Horizontal, row, col }
    }

    /// The edge that runs down from a dot.
    pub const fn vertical(row: u8, col: u8) -> Self {
        Self { orientation: Orientation::Vertical, row, col }
    }

    /// The edge of a board at coordinates that have not been checked yet.
    pub fn at(size: Size, orientation: Orientation, row: i64, col: i64) -> Result<Self, EdgeError> {
        let (row, col) = dot(size, (row, col))?;
        Some(Self { orientation, row, col })
            .filter(|edge| size.contains(*edge))
            .ok_or(EdgeError::OutOfBounds(size))
    }

    /// The edge of a board between two dots, each a `(row, col)`, in either order.
    pub fn between(size: Size, from: (i64, i64), to: (i64, i64)) -> Result<Self, EdgeError> {
        let (from, to) = (dot(size, from)?, dot(size, to)?);
        let (row, col) = from.min(to);
        match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
            (0, 1) => Ok(Self::horizontal(row, col)),
            (1, 0) => Ok(Self::vertical(row, col)),
            (0, _) | (_, 0) => Err(EdgeError::NotAdjacent),
            _ => Err(EdgeError::Diagonal),
        }
    }

    /// The box above or to the left.
    pub(crate) fn square_before(self) -> Option<Square> {
        let Self { row, col, .. } = self;
        Some(match self.orientation {
            Orientation::Horizontal => Square { row: row.checked_sub(1)?, col },
            Orientation::Vertical => Square { row, col: col.checked_sub(1)? },
        })
    }

    /// The box below or to the right, which may be off the board.
    pub(crate) const fn square_after(self) -> Square {
        Square { row: self.row, col: self.col }
    }
}

impl Square {
    pub(crate) const fn sides(self) -> [Edge; 4] {
        let Self { row, col } = self;
        [
            Edge::horizontal(row, col),
            Edge::horizontal(row + 1, col),
            Edge::vertical(row, col),
            Edge::vertical(row, col + 1),
        ]
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Horizontal => "h",
            Self::Vertical => "v",
        })
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}({},{})", self.orientation, self.row, self.col)
    }
}

fn dot(size: Size, (row, col): (i64, i64)) -> Result<(u8, u8), EdgeError> {
    match (u8::try_from(row), u8::try_from(col)) {
        (Ok(row), Ok(col)) if row <= size.box_rows() && col <= size.box_cols() => Ok((row, col)),
        _ => Err(EdgeError::OutOfBounds(size)),
    }
}
