//! Finding the games to export, and the records that have been imported before.

pub mod exports;
pub mod imports;
