//! A program written against a released dotbox must keep working with every later one, but for
//! the breaks that `CHANGELOG.md` names.
//!
//! `openapi.json` and `help.txt` are what the latest release, `e23fe6a`, printed, and `rules.rs` is a program
//! that uses its whole library. Replace the first two, and add to the third, only at a release.

mod flags;
mod rules;
mod spec;
