//! `dotbox import`: it reads every file, checks every record, and only then stores them.

mod checking;
mod entry;
mod reading;
mod sorter;
mod summary;

use super::database::DatabaseArgs;
use super::progress::Progress;
use super::{counted, print};
use crate::record::{self, Calendar, Counts, DateFormat, Dates, Format, Hints};
use crate::service::records::Records;
use crate::service::{self, Service};
use crate::startup::Failure;
use checking::{Checking, TURN_BYTES};
use clap::value_parser;
use entry::Entry;
use sorter::Sorter;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(id = "import")]
pub struct Args {
    /// Files of one game or of many; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// These are your own service's games: keep their players and ratings, and store all or none
    #[arg(long)]
    link_players: bool,
    /// Check everything and print the report, but store nothing
    #[arg(long)]
    dry_run: bool,
    /// With --link-players, store the good records even if some are refused
    #[arg(long)]
    skip_bad: bool,
    /// json, csv, openspiel or ccgc [default: detected]
    #[arg(long)]
    format: Option<Format>,
    /// The files' encoding, such as windows-1256, unless they have a byte-order mark [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = record::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// The strftime form of the dates, such as '%d/%m/%Y %H:%M'
    #[arg(long, value_name = "FORM")]
    date_format: Option<DateFormat>,
    /// gregorian, or persian for the Solar Hijri calendar
    #[arg(long, default_value = "gregorian")]
    calendar: Calendar,
    /// Rows of boxes, where a record does not say [default: 8, except for openspiel]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(1..=32))]
    box_rows: Option<i64>,
    /// Columns of boxes, where a record does not say [default: 8, except for openspiel]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(1..=32))]
    box_cols: Option<i64>,
    #[command(flatten)]
    database: DatabaseArgs,
}

pub async fn run(args: Args) -> Result<(), Failure> {
    let Args { files, format, encoding, box_rows, box_cols, link_players, .. } = args;
    let database = args.database.open().await?;
    let records = Service::start(&database.store, service::Settings::default()).records;
    let zone = record::time_zone(&records.time_zone().await?);
    let dates = Dates { format: args.date_format, calendar: args.calendar, zone };
    let now = Some(chrono::Utc::now());
    let hints =
        Hints { format, encoding, dates, box_rows, box_cols, link_players, now, max_games: None };
    let progress = Progress::start();

    // On a thread of its own, so that Ctrl-C is heard while it waits for a file.
    let ((sender, reading), own) =
        (tokio::sync::oneshot::channel(), (files.clone(), hints.clone(), progress.clone()));
    std::thread::spawn(move || sender.send(reading::read(&own.0, &own.1, &own.2)).is_ok());
    let reading = reading.await.map_err(|_| "reading the files failed")??;
    let Checking { to_store, mut report, settled } =
        checking::check(&records, reading, &files, &progress).await?;

    let is_held_back = link_players && !args.skip_bad && report.counts.refused > 0;
    let stores = !args.dry_run && !is_held_back;
    if stores {
        report.counts = store(&records, to_store, settled, &files, &progress).await?;
    }
    progress.bar.finish_and_clear();
    print(&summary::describe(
        &report,
        &hints,
        if stores { "imported" } else { "new and not stored" },
    ))?;
    let advice = match (report.counts.refused, is_held_back) {
        (0, _) => return Ok(()),
        (_, true) => {
            ", so nothing is stored; mend that, or leave out what was refused with --skip-bad"
        }
        (_, false) => "; mend that and import the same files again",
    };
    Err(format!("{} refused{advice}", counted(report.counts.refused as i64, "record")).into())
}

/// Stores the games, oldest first, with a commit for each batch. So a run that follows a killed one goes on where that
/// stopped.
async fn store(
    records: &Records,
    entries: Sorter,
    mut counts: Counts,
    files: &[PathBuf],
    progress: &Progress,
) -> Result<Counts, Failure> {
    progress.begin("storing", entries.count);
    let mut sorted = entries.sorted()?;
    loop {
        let mut batch = Vec::new();
        Entry::fill(&mut batch, &mut sorted, TURN_BYTES)?;
        if batch.is_empty() {
            return Ok(counts);
        }
        let (games, out_of_order) =
            records.import_some(&Vec::from_iter(batch.iter().map(|it| &it.record))).await?;
        counts.out_of_order += out_of_order;
        progress.bar.inc(batch.len() as u64);
        for (entry, (verdict, game)) in batch.iter().zip(games) {
            counts.add(verdict);
            if let Some(cause) = verdict.refusal(&entry.record) {
                progress.say(&format!("{}: {cause}", entry.place(files)));
            } else if entry.line.is_none() {
                let [one, two] =
                    game.reported_scores.unwrap_or(game.position.scores().map(i32::from));
                let status = <&str>::from(game.state.status());
                progress.bar.suspend(|| {
                    print(&format!(
                        "{}: game {}, {status}, {one}-{two}\n",
                        entry.place(files),
                        game.id
                    ))
                })?;
            }
        }
    }
}
