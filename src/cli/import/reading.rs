//! The first step: reading every file, and holding each record against the rules.

use super::entry::{self, Entry};
use super::sorter::Sorter;
use crate::cli::progress::Progress;
use crate::record::{self, Found, Hints, Report};
use crate::service::auth::sha256;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Reading {
    /// Sorted by the hash of their identity, so that the records of one game meet.
    pub records: Sorter,
    /// None of their records is to be trusted.
    pub refused_files: HashSet<usize>,
    pub report: Report,
}

/// A bad file or record is reported and passed over.
pub fn read(files: &[PathBuf], hints: &Hints, progress: &Progress) -> io::Result<Reading> {
    progress
        .begin("reading", files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).sum());
    let mut reading = Reading::default();
    let Reading { records, refused_files, report: Report { counts, ignored, .. } } = &mut reading;
    for (file, path) in files.iter().enumerate() {
        let mut failure = None;
        let mut take = |Found { line, record }| match record {
            Ok(record) => {
                let entry = Entry { number: records.count, file, line, record };
                let pushed = entry
                    .to_bytes(&sha256(&entry.record.identity()))
                    .and_then(|it| records.push(it));
                pushed.map_err(|error| io::Error::from(failure.insert(error).kind()).into())
            }
            Err(cause) => {
                counts.refused += 1;
                progress.say(&format!("{}: {cause}", entry::place(path, line)));
                Ok(())
            }
        };
        let read = open(path).map_err(Into::into).and_then(|bytes| {
            record::read_each(
                progress.bar.wrap_read(bytes),
                &with_size_in_name(hints, path),
                ignored,
                &mut take,
            )
        });
        failure.map_or(Ok(()), Err)?;
        if let Err(cause) = read {
            counts.refused += 1;
            refused_files.insert(file);
            progress.say(&format!("{}: {cause}", path.display()));
        }
    }
    Ok(reading)
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// A download of action numbers is named like `dotbox-ID-2x7.openspiel.txt`.
fn with_size_in_name(hints: &Hints, path: &Path) -> Hints {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let size = name
        .split_once(".openspiel")
        .and_then(|(start, _)| start.rsplit('-').next()?.split_once('x'));
    let (rows, cols) =
        size.and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok())).unzip();
    Hints { box_rows: hints.box_rows.or(rows), box_cols: hints.box_cols.or(cols), ..hints.clone() }
}
