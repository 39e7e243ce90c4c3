use super::database::{EmbeddedArgs, schema};
use crate::postgres::Embedded;
use crate::startup::Failure;
use crate::store::Schema;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;
use tokio::signal::unix::{SignalKind, signal};

#[derive(clap::Args)]
#[group(id = "exec")]
pub struct Args {
    /// The program, which gets DATABASE_URL, the PG* variables, and Postgres's programs on its PATH
    program: OsString,
    /// Its arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
    #[arg(from_global)]
    schema: Option<String>,
    #[command(flatten)]
    embedded: EmbeddedArgs,
}

pub async fn run(args: Args) -> Result<ExitCode, Failure> {
    args.embedded.folder.require_embedded("exec", "run the program itself with that URL")?;
    let schema = schema(args.schema.as_deref())?;
    let settings = args.embedded.settings()?;
    // This also keeps Ctrl-C from ending us later, when it is meant for psql.
    let postgres = super::until_stopped(async { Ok(Embedded::open(&settings).await?) }).await?;
    let mut terminate = signal(SignalKind::terminate())?;

    let inherited = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths(postgres.program_dirs().into_iter().chain(env::split_paths(&inherited)))?;
    let mut child = tokio::process::Command::new(&args.program)
        .args(args.arguments)
        .envs(postgres.client_variables())
        .env("DATABASE_URL", postgres.url())
        .envs(schema.map(|schema| ("PGOPTIONS", search_path_option(&schema))))
        .env("PATH", path)
        .spawn()
        .map_err(|error| {
            let advice = postgres
                .advice_on_missing(&args.program)
                .filter(|_| error.kind() == ErrorKind::NotFound);
            format!(
                "cannot run {}: {}",
                args.program.display(),
                advice.unwrap_or_else(|| error.to_string())
            )
        })?;
    let pid = child.id().map(|pid| Pid::from_raw(pid.cast_signed()));
    let status = tokio::select! {
        status = child.wait() => status?,
        _ = terminate.recv() => {
            pid.map(|pid| kill(pid, Signal::SIGTERM));
            child.wait().await?
        }
    };
    Ok(status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}

/// libpq splits its options at spaces, unless a backslash escapes them.
fn search_path_option(schema: &Schema) -> String {
    let inherited = env::var("PGOPTIONS").unwrap_or_default();
    let name = schema.quoted().replace('\\', r"\\").replace(' ', r"\ ");
    format!("{inherited} -c search_path={name}")
}
