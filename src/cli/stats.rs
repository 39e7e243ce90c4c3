use super::database::DatabaseArgs;
use super::{print, progress};
use crate::startup::Failure;
use crate::store::stats::audit::Audit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare them with the stored figures, and exit with 1 if they differ
    Verify(DatabaseArgs),
    /// Replace the stored figures that differ
    Rebuild {
        /// Also set the time zone in which days are counted, such as Asia/Tehran
        #[arg(long, value_name = "ZONE")]
        time_zone: Option<String>,
        #[command(flatten)]
        database: DatabaseArgs,
    },
}

pub async fn run(command: Command) -> Result<(), Failure> {
    let (database, time_zone, mend) = match command {
        Command::Verify(database) => (database, None, false),
        Command::Rebuild { database, time_zone } => (database, time_zone, true),
    };
    let database = database.open().await?;
    let mut audit = Audit::start(&database.store, time_zone.as_deref()).await??;
    let time_zone = audit.time_zone().to_owned();

    let bar = progress::bar("{spinner} {msg} {wide_bar} {percent}% {elapsed}")
        .with_message("counting games");
    audit
        .catch_up(|done, total| {
            bar.set_length(total.unsigned_abs());
            bar.set_position(done.unsigned_abs());
        })
        .await?;
    bar.set_message("comparing");
    let differences = audit.compare().await?;
    if mend {
        bar.set_message("saving");
        audit.mend().await?;
    }
    audit.finish().await?;
    drop(bar);

    let verb = if mend { "replaced" } else { "wrong" };
    for difference in &differences {
        print(&format!(
            "{}: {} {verb}\n",
            difference.table,
            super::counted(difference.rows, "row")
        ))?;
    }
    if !mend && !differences.is_empty() {
        return Err(
            "the statistics differ from the games; `dotbox stats rebuild` mends them".into()
        );
    }
    Ok(print(&format!("the statistics match the games, with days in {time_zone}\n"))?)
}
