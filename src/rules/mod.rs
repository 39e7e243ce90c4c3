//! The rules of Dots and Boxes, with no I/O.
//!
//! Two seats take turns to draw an edge between neighbouring dots. Whoever draws the fourth side
//! of a box owns it and moves again. When the board is full, the seat with more boxes wins.
//!
//! Rows and columns count from 0 at the top left.
//!
//! ```
//! use dotbox::rules::{Edge, Outcome, Position, Seat, Size};
//!
//! let mut position = Position::new(Size::new(1, 1)?, Seat::One);
//! position.play(Edge::horizontal(0, 0))?;
//! position.play(Edge::horizontal(1, 0))?;
//! position.play(Edge::vertical(0, 0))?;
//! let last = position.play(Edge::vertical(0, 1))?;
//!
//! assert_eq!(last.seat, Seat::Two);
//! assert_eq!(last.scores, [0, 1]);
//! assert_eq!(position.outcome(), Some(Outcome::Win(Seat::Two)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod edge;
mod legal_moves;
mod position;
mod seat;
mod size;
#[cfg(test)]
mod tests;

pub(crate) use cells::Grid;
pub use edge::{Edge, EdgeError, Orientation, Square};
pub use legal_moves::LegalMove;
pub use position::{IllegalMove, Outcome, Played, Position};
pub use seat::{Seat, SeatError};
pub use size::{Size, SizeError};
