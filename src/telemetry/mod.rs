//! Logs and metrics. Logs go to standard error, which leaves standard output to a command's results.

mod lines;
mod metrics;

pub use lines::flush;
pub use metrics::{Metrics, RequestLabels, in_prometheus_format};

use std::io::{IsTerminal, stderr};
use tracing_subscriber::EnvFilter;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn init(format: LogFormat) {
    // sqlx would report Postgres's harmless notices, and the unknown parts of a URL with their values.
    let filter = EnvFilter::try_from_default_env()
        .unwrap_or_else(|_| EnvFilter::new("warn,dotbox=info,sqlx=error"));
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(lines::start())
        .with_target(false)
        .log_internal_errors(false);
    // This fails only if a program that embeds us has set up logs of its own.
    let _ = match format {
        LogFormat::Text => logs
            .with_ansi(stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .try_init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).try_init(),
    };
}
