//! The real program, tested through HTTP on a real Postgres.
//!
//! Tests that need more than Rust and curl are `#[ignore]`d with the reason, and `.ci/run` runs them.

mod access;
mod analysis;
mod blocks;
mod bots;
mod browser;
mod clocks;
mod conventions;
mod docs;
mod download;
mod embedded;
mod export;
mod fair_play;
mod faults;
mod games;
mod history;
mod home_screen;
mod imports;
mod keyless;
mod layers;
mod lifecycle;
mod limits;
mod listing;
mod live;
mod matchmaking;
mod metrics;
mod moves;
mod openapi;
mod operating;
mod outages;
mod packing;
mod pictures;
mod players;
mod program;
mod races;
mod records;
mod released;
mod repeats;
mod stats;
mod stored;
mod supervision;
mod support;
mod voiding;
mod webhooks;
mod write_path;
