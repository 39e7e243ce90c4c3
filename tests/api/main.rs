//! The real program, tested through HTTP on a real Postgres.
//!
//! Tests that need more than Rust and curl are `#[ignore]`d with the reason, and `.ci/run` runs them.

mod auth;
mod bots;
mod browser;
mod conventions;
mod docs;
mod faults;
mod games;
mod jobs;
mod layers;
mod live;
mod matchmaking;
mod openapi;
mod operating;
mod pages;
mod players;
mod records;
mod released;
mod staff;
mod stats;
mod stored;
mod support;
mod tournaments;
mod webhooks;
