//! Logs and metrics. Logs go to standard error, which leaves standard output to a command's results.

mod metrics;

pub use metrics::{Metrics, RequestLabels, in_prometheus_format};

use std::io::{self, BufWriter, IsTerminal, Write, stderr};
use std::time::Duration;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Beyond this, whoever logs waits for the reader, so that no line is dropped.
const MAX_UNWRITTEN_LINES: usize = 4096;
/// A line after a quiet spell is written at once. Those that follow gather for this long.
const GATHERING_TIME: Duration = Duration::from_millis(5);

/// Rests after each flush, so that lines gather. Under load, waking the thread for each one would cost a
/// twentieth of a move.
struct Paced<W>(W);

impl<W: Write> Write for Paced<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map(|()| std::thread::sleep(GATHERING_TIME))
    }
}

/// Lines are written by a thread of their own. Dropping the guard waits for the last of them.
pub fn init(format: LogFormat) -> WorkerGuard {
    let lines =
        NonBlockingBuilder::default().lossy(false).buffered_lines_limit(MAX_UNWRITTEN_LINES);
    let (writer, guard) = lines.finish(Paced(BufWriter::new(stderr())));
    // sqlx would report Postgres's harmless notices, and the unknown parts of a URL with their values.
    let filter = EnvFilter::try_from_default_env()
        .unwrap_or_else(|_| EnvFilter::new("warn,dotbox=info,sqlx=error"));
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false);
    // This fails only if a program that embeds us has set up logs of its own.
    let _ = match format {
        LogFormat::Text => logs
            .with_ansi(stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .try_init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).try_init(),
    };
    guard
}
