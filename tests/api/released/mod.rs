//! A program written against a released dotbox must keep working with every later one.
//!
//! `openapi.json` and `help.txt` are what the latest release printed, and `rules.rs` is a program
//! that uses its whole library. Replace the first two, and add to the third, only at a release.

mod flags;
mod rules;
mod spec;
