//! The command line.

mod database;
mod exec;
mod export;
mod healthcheck;
mod import;
mod key;
mod limits;
mod migrate;
mod progress;
mod serve;
mod stats;

use crate::startup::{self, Failure};
use crate::telemetry::{self, LogFormat};
use clap::{Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;

/// Dots and Boxes as a REST service. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
    /// The Postgres schema for every table, which is created if it is missing [default: the first of
    /// the search path, usually public]
    #[arg(
        long,
        env = "DOTBOX_SCHEMA",
        global = true,
        value_name = "NAME",
        help_heading = "Database"
    )]
    schema: Option<String>,
    /// How to write logs; RUST_LOG chooses which
    #[arg(
        long,
        env = "DOTBOX_LOG_FORMAT",
        global = true,
        default_value = "text",
        ignore_case = true,
        help_heading = "Logs"
    )]
    log_format: LogFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database, then serve
    Serve(serve::Args),
    /// Print the API key that is kept in the data folder, after making it if need be
    Key(database::FolderArg),
    /// Migrate the database, and exit
    Migrate(migrate::Args),
    /// Print the OpenAPI document
    Openapi(serve::BasePathArg),
    /// Exit with 0 if the service at --bind is ready
    Healthcheck(serve::BindArg),
    /// Import games from files
    Import(import::Args),
    /// Write every ended game to standard output, one replay a line
    Export(export::Args),
    /// Recompute statistics and ratings from the games
    #[command(subcommand)]
    Stats(stats::Command),
    /// Run a program, such as psql or pg_dump, against the embedded Postgres
    Exec(exec::Args),
}

/// Runs the `dotbox` program with this process's arguments, and returns its exit code.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let logs = telemetry::init(cli.log_format);
    // This fails only if a provider has been chosen already.
    #[expect(deprecated, reason = "the other provider adds minutes to a cold build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let command = cli.command.unwrap_or(Command::Serve(cli.serve));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome =
        runtime.map_err(Failure::from).and_then(|runtime| runtime.block_on(command.run()));
    drop(logs);
    outcome.unwrap_or_else(|failure| {
        let _ = writeln!(std::io::stderr(), "error: {}", failure.to_string().replace('\n', " "));
        ExitCode::FAILURE
    })
}

impl Command {
    async fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Self::Serve(args) => serve::run(args).await?,
            Self::Key(folder) => key::run(&folder)?,
            Self::Migrate(args) => until_stopped(migrate::run(args)).await?,
            Self::Openapi(args) => print(&crate::http::document_text(&args.base_path()?)?)?,
            Self::Healthcheck(args) => healthcheck::run(&args.bind).await?,
            Self::Import(args) => until_stopped(import::run(args)).await?,
            Self::Export(args) => until_stopped(export::run(args)).await?,
            Self::Stats(command) => until_stopped(stats::run(command)).await?,
            Self::Exec(args) => return exec::run(args).await,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Drops `work` on Ctrl-C instead of dying, so that the embedded Postgres is stopped too.
async fn until_stopped<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let stop = startup::stop_signal()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => Err("interrupted".into()),
    }
}

/// Unlike `print!`, this does not panic when the reader has gone, as `head` does.
fn print(text: &str) -> std::io::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// The entries of a comma-separated list, however it is spaced.
fn entries<'a>(list: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    list.map(str::trim).filter(|entry| !entry.is_empty())
}

/// "1 game", "2 games".
fn counted(number: i64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
