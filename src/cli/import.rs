use super::database::DatabaseArgs;
use super::{counted, print, progress, records};
use crate::record::{self, Format, Hints};
use crate::service::records::{Records, Unfinished};
use crate::service::{self, Service};
use crate::startup::Failure;
use clap::value_parser;
use indicatif::ProgressBar;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    #[command(flatten)]
    database: DatabaseArgs,
}

struct Importer {
    records: Arc<Records>,
    hints: Hints,
    bar: ProgressBar,
    new: i64,
    known: i64,
    refused: i64,
}

pub async fn run(args: Args) -> Result<(), Failure> {
    let database = args.database.open().await?;
    let mut importer = Importer {
        records: Service::start(&database.store, service::Settings::default()).records,
        hints: Hints { format: args.format, box_rows: args.box_rows, box_cols: args.box_cols },
        bar: progress::bar("{spinner} importing {wide_bar} {bytes} of {total_bytes} {elapsed}"),
        new: 0,
        known: 0,
        refused: 0,
    };
    importer
        .bar
        .set_length(args.files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).sum());
    for file in &args.files {
        importer.import_file(file).await?;
    }
    let Importer { new, known, refused, bar, .. } = importer;
    bar.finish_and_clear();
    print(&format!(
        "{} imported, {known} already there, {refused} refused\n",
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

impl Importer {
    /// Fails only if the database does: a bad file or line is reported and passed over.
    async fn import_file(&mut self, path: &Path) -> Result<(), Failure> {
        let opened: io::Result<Box<dyn Read>> = if path == "-" {
            Ok(Box::new(io::stdin()))
        } else {
            File::open(path).map(|file| Box::new(file) as _)
        };
        let found = opened.and_then(|file| records::in_file(self.bar.wrap_read(file)));
        for found in found.unwrap_or_else(|error| Box::new(std::iter::once(Err(error)))) {
            let (line, bytes) = match found {
                Ok(found) => found,
                Err(error) => {
                    self.refuse(&path.display().to_string(), &error);
                    break;
                }
            };
            let place = format!(
                "{}{}",
                path.display(),
                line.map(|line| format!(":{line}")).unwrap_or_default()
            );
            match record::read(&bytes, self.hints) {
                Ok(record) => {
                    let answer = self.records.import(record, Unfinished::SameGame, None).await?;
                    *(if answer.created { &mut self.new } else { &mut self.known }) += 1;
                    if line.is_none() {
                        let (id, [one, two]) =
                            (answer.visible.game.id, answer.visible.game.position.scores());
                        let status = <&str>::from(answer.visible.game.state.status());
                        self.bar.suspend(|| {
                            print(&format!("{place}: game {id}, {status}, {one}-{two}\n"))
                        })?;
                    }
                }
                Err(cause) => self.refuse(&place, &cause),
            }
        }
        Ok(())
    }

    fn refuse(&mut self, place: &str, cause: &dyn std::error::Error) {
        self.refused += 1;
        self.bar.suspend(|| {
            drop(io::Write::write_all(&mut io::stderr(), format!("{place}: {cause}\n").as_bytes()))
        });
    }
}
