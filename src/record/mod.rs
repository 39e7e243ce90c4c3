//! Games and figures as files. No I/O.

pub mod spreadsheet;
