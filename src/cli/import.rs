use super::database::DatabaseArgs;
use super::{counted, print, progress, records};
use crate::game::Imported;
use crate::record::{Format, Hints};
use crate::service::records::{CONFLICT, Import};
use crate::service::{self, Service};
use crate::startup::Failure;
use clap::value_parser;
use indicatif::ProgressBar;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tokio::sync::mpsc;

#[derive(clap::Args)]
#[group(id = "import")]
pub struct Args {
    /// Files of one game each, or exports with a game a line; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// json, csv, openspiel or ccgc [default: detected]
    #[arg(long)]
    format: Option<Format>,
    /// Rows of boxes, where a record does not say [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(1..=32))]
    box_rows: Option<i64>,
    /// Columns of boxes, where a record does not say [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(1..=32))]
    box_cols: Option<i64>,
    /// These are your own service's games: keep their game ids, players and ratings
    #[arg(long)]
    link_players: bool,
    #[command(flatten)]
    database: DatabaseArgs,
}

/// One transaction takes this many games, or fewer if they have this many moves.
const GAMES_AT_ONCE: usize = 250;
const MOVES_AT_ONCE: usize = 40_000;

/// Records that have been read, and how many have been refused since the batch before.
#[derive(Default)]
struct Batch {
    records: Vec<Imported>,
    /// Where each record is, and whether it is its file's only one.
    places: Vec<(String, bool)>,
    refused: i64,
}

#[derive(Default)]
struct Summary {
    new: i64,
    linked: i64,
    known: i64,
    refused: i64,
}

pub async fn run(args: Args) -> Result<(), Failure> {
    let Args { files, format, box_rows, box_cols, link_players, database } = args;
    let database = database.open().await?;
    let records = Service::start(&database.store, service::Settings::default()).records;
    let bar = progress::bar("{spinner} importing {wide_bar} {bytes} of {total_bytes} {elapsed}");
    bar.set_length(files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).sum());

    // One thread reads the next batch while the database stores this one.
    let (sender, mut batches) = mpsc::channel(1);
    let (hints, reader_bar) = (
        Hints { format, box_rows, box_cols, link_players, now: Some(chrono::Utc::now()) },
        bar.clone(),
    );
    let reader = std::thread::spawn(move || read_files(&files, hints, &reader_bar, &sender));
    let mut summary = Summary::default();
    while let Some(batch) = batches.recv().await {
        summary.refused += batch.refused;
        for ((place, is_alone), import) in
            batch.places.iter().zip(records.import_some(&batch.records).await?)
        {
            let (count, game) = match import {
                Import::New(game) => (&mut summary.new, Some(game)),
                Import::Linked(game) => (&mut summary.linked, Some(game)),
                Import::Known(game) => (&mut summary.known, Some(game)),
                Import::Conflict => (&mut summary.refused, None),
            };
            *count += 1;
            match game {
                None => complain(&bar, place, &CONFLICT),
                Some(game) if *is_alone => {
                    let (status, [one, two]) =
                        (<&str>::from(game.state.status()), game.position.scores());
                    bar.suspend(|| {
                        print(&format!("{place}: game {}, {status}, {one}-{two}\n", game.id))
                    })?;
                }
                Some(_) => {}
            }
        }
    }
    reader.join().map_err(|_| "reading the files failed")?;
    bar.finish_and_clear();

    let Summary { new, linked, known, refused } = summary;
    let linked =
        if linked > 0 { format!(" {linked} linked to their players,") } else { String::new() };
    print(&format!(
        "{} imported,{linked} {known} already there, {refused} refused\n",
        counted(new, "game")
    ))?;
    if refused > 0 {
        return Err(format!(
            "{} refused; mend that and import the same files again",
            counted(refused, "record")
        )
        .into());
    }
    Ok(())
}

/// A bad file or record is reported and passed over. This stops early only if the importer has.
fn read_files(files: &[PathBuf], hints: Hints, bar: &ProgressBar, batches: &mpsc::Sender<Batch>) {
    let (mut batch, mut moves) = (Batch::default(), 0);
    for path in files.iter().take_while(|_| !batches.is_closed()) {
        let take = |(line, record): records::Found| {
            let place = format!(
                "{}{}",
                path.display(),
                line.map(|line| format!(":{line}")).unwrap_or_default()
            );
            match record {
                Ok(record) => {
                    moves += record.moves.len();
                    batch.records.push(record);
                    batch.places.push((place, line.is_none()));
                }
                Err(cause) => {
                    batch.refused += 1;
                    complain(bar, &place, &cause);
                }
            }
            if batch.records.len() < GAMES_AT_ONCE && moves < MOVES_AT_ONCE {
                return true;
            }
            moves = 0;
            batches.blocking_send(std::mem::take(&mut batch)).is_ok()
        };
        let file: io::Result<Box<dyn Read>> = if path == "-" {
            Ok(Box::new(io::stdin()))
        } else {
            File::open(path).map(|file| Box::new(file) as _)
        };
        if let Err(error) = file.and_then(|file| {
            records::read_each(bar.wrap_read(file), with_size_in_name(hints, path), take)
        }) {
            batch.refused += 1;
            complain(bar, &path.display().to_string(), &error);
        }
    }
    let _ = batches.blocking_send(batch);
}

/// A download of action numbers is named like `dotbox-ID-2x7.openspiel.txt`.
fn with_size_in_name(hints: Hints, path: &Path) -> Hints {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let size = name
        .split_once(".openspiel")
        .and_then(|(start, _)| start.rsplit('-').next()?.split_once('x'));
    match size.map(|(rows, cols)| (rows.parse().ok(), cols.parse().ok())) {
        Some((rows @ Some(_), cols @ Some(_))) => {
            Hints { box_rows: hints.box_rows.or(rows), box_cols: hints.box_cols.or(cols), ..hints }
        }
        _ => hints,
    }
}

fn complain(bar: &ProgressBar, place: &str, cause: &dyn std::fmt::Display) {
    bar.suspend(|| {
        drop(io::Write::write_all(&mut io::stderr(), format!("{place}: {cause}\n").as_bytes()))
    });
}
