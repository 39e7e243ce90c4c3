//! Replays, pictures, imports and exports.

mod export;
mod history;
pub mod imports;
mod mending;
mod outside;
mod pictures;
mod whole_history;
