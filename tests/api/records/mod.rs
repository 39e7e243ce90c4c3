//! Replays, pictures, imports and exports.

mod export;
mod history;
pub mod imports;
mod outside;
mod pictures;
