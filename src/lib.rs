//! Dots and Boxes as a REST service.
//!
//! The service is the `dotbox` program. As a library, the crate offers the [`rules`] of the game, and
//! with `default-features = false` it builds nothing else. Their `utoipa` impls serve the program
//! alone, and follow whichever version of that crate it uses.

#![cfg_attr(
    not(feature = "server"),
    allow(dead_code, unused_imports, reason = "the program uses them")
)]

pub mod rules;

#[cfg(feature = "server")]
mod bot;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod game;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod postgres;
#[cfg(feature = "server")]
mod record;
#[cfg(feature = "server")]
mod service;
#[cfg(feature = "server")]
mod startup;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "server")]
mod telemetry;
#[cfg(feature = "server")]
mod tournament;
#[cfg(feature = "server")]
mod view;
#[cfg(feature = "server")]
mod web;
#[cfg(feature = "server")]
mod words;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::run;
