//! The engine behind bots, analysis and reviews. No I/O: time and randomness come in as arguments.
//!
//! A position is read as [`coins`], freed of its [`captures`], and reduced to a [`graph`]. The
//! [`engine`] judges that by the [`endgame`] formula, by [`search`], by the fight for [`control`]
//! or by [`playouts`], whichever the position and the time allow.

mod analysis;
mod budget;
mod captures;
mod coins;
mod control;
mod endgame;
mod engine;
mod graph;
mod levels;
mod line;
mod nimstring;
mod playouts;
mod review;
mod search;
mod shape;
mod table;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, analyse};
pub use budget::Budget;
pub use levels::Level;
pub use review::{Review, review};
