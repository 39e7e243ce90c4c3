//! Dots and Boxes as a REST service.
//!
//! The service is the `dotbox` program. As a library, the crate offers the [`rules`] of the game.

mod bot;
mod cli;
mod game;
mod http;
mod record;
pub mod rules;
mod service;
mod startup;
mod store;
mod telemetry;
mod view;
mod workers;

pub use cli::run;
