//! The second step: holding the records against each other and against the stored games.

use super::entry::Entry;
use super::reading::Reading;
use super::sorter::Sorter;
use crate::cli::progress::Progress;
use crate::record::{Counts, Report};
use crate::service::records::{Matcher, Records};
use crate::startup::Failure;
use std::path::PathBuf;

/// The length of a key in [`Checking::to_store`].
pub const TURN_BYTES: usize = size_of::<u64>();
const HASH_BYTES: usize = 32;

pub struct Checking {
    /// Oldest first.
    pub to_store: Sorter,
    /// What would happen to all the records.
    pub report: Report,
    /// The counts of the records that need no storing: those refused, and those already there.
    pub settled: Counts,
}

pub async fn check(
    records: &Records,
    reading: Reading,
    files: &[PathBuf],
    progress: &Progress,
) -> Result<Checking, Failure> {
    progress.begin("checking", reading.records.count);
    let Reading { records: sorter, refused_files, mut report } = reading;
    let (mut sorted, mut settled, mut matcher) =
        (sorter.sorted()?, report.counts, Matcher::default());
    let [mut to_store, mut players, mut refusals] = <[Sorter; 3]>::default();
    let mut batch: Vec<Entry> = Vec::new();
    loop {
        let carried = batch.len();
        Entry::fill(&mut batch, &mut sorted, HASH_BYTES)?;
        if batch.len() == carried {
            break;
        }
        progress.bar.inc((batch.len() - carried) as u64);
        batch.retain(|entry| !refused_files.contains(&entry.file));
        let checked =
            records.check(&Vec::from_iter(batch.iter().map(|it| &it.record)), &mut matcher).await?;
        for (entry, checked) in batch.iter().zip(checked).skip(carried) {
            report.add(&entry.record, checked.verdict, checked.is_out_of_order);
            if let Some(cause) = checked.verdict.refusal(&entry.record) {
                let message = format!("{}: {cause}", entry.place(files));
                refusals.push([&entry.number.to_be_bytes(), message.as_bytes()].concat())?;
                settled.add(checked.verdict);
                continue;
            }
            for player in entry.record.linked_players().into_iter().flatten() {
                players.push(player.as_str().into())?;
            }
            // The game of a file's only record is named, even if it is there already.
            if checked.changes_something || entry.line.is_none() {
                to_store.push(entry.to_bytes(&entry.record.turn_to_be_counted().to_be_bytes())?)?;
            } else {
                settled.add(checked.verdict);
            }
        }
        // The last game may have more records in the next batch, which must meet its first.
        let last = batch.last().map(|entry| entry.record.identity());
        batch.retain(|entry| Some(entry.record.identity()) == last);
        batch.truncate(1);
    }
    for refusal in refusals.sorted()? {
        progress.say(&String::from_utf8_lossy(&refusal?[size_of::<u64>()..]));
    }
    let mut previous = Vec::new();
    for player in players.sorted()? {
        let player = player?;
        report.players += usize::from(player != previous);
        previous = player;
    }
    Ok(Checking { to_store, report, settled })
}
