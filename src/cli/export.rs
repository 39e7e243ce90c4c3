use super::database::DatabaseArgs;
use super::progress;
use crate::service::{self, Service};
use crate::startup::Failure;
use crate::store::games::Filter;
use std::io::{ErrorKind, Write};

#[derive(clap::Args)]
#[group(id = "export")]
pub struct Args {
    /// Begin after the line that has this cursor
    #[arg(long)]
    cursor: Option<i64>,
    #[command(flatten)]
    database: DatabaseArgs,
}

pub async fn run(args: Args) -> Result<(), Failure> {
    let database = args.database.open_to_read().await?;
    let records = Service::start(&database.store, service::Settings::default()).records;
    let mut export = records.start_export(Filter::default(), args.cursor).await?;
    let (bar, total) =
        (progress::bar("{spinner} exporting {wide_bar} {percent}% {elapsed}"), export.left());
    bar.set_length(total);
    while let Some(lines) = records.continue_export(&mut export).await? {
        match std::io::stdout().write_all(&lines) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written.map_err(|error| format!("cannot write the export: {error}"))?,
        }
        bar.set_position(total - export.left());
    }
    Ok(())
}
