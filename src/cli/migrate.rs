//! `dotbox migrate`.

use super::database::DatabaseArgs;
use super::{counted, print};
use crate::startup::Failure;
use crate::store::citus;

#[derive(clap::Args)]
pub struct Args {
    /// Also spread the moves of ended games over the workers of Citus
    #[arg(long)]
    distribute: bool,
    #[command(flatten)]
    database: DatabaseArgs,
}

pub async fn run(args: Args) -> Result<(), Failure> {
    let database = args.database.open().await?;
    print(&format!("{} is up to date\n", database.place()))?;
    if args.distribute {
        let workers = citus::distribute(&database.store).await??;
        print(&format!("the history is spread over {}\n", counted(workers, "worker")))?;
    }
    Ok(())
}
