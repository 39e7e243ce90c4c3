//! A record while it waits in a [`Sorter`](super::sorter::Sorter).

use crate::game::Imported;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::PathBuf;

/// One transaction takes this many games, or fewer if they have this many moves.
const GAMES_AT_ONCE: usize = 250;
const MOVES_AT_ONCE: usize = 40_000;

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// Its place among all the records of the command.
    pub number: u64,
    pub file: usize,
    /// `None` for a file's only record.
    pub line: Option<usize>,
    pub record: Imported,
}

impl Entry {
    /// Bytes that sort by `key`, and then in the order of the files.
    pub fn to_bytes(&self, key: &[u8]) -> io::Result<Vec<u8>> {
        let json = serde_json::to_vec(self)?;
        Ok([key, &self.number.to_be_bytes(), &json].concat())
    }

    /// Fills `batch` up from entries whose keys have `key_length` bytes.
    pub fn fill(
        batch: &mut Vec<Self>,
        sorted: &mut impl Iterator<Item = io::Result<Vec<u8>>>,
        key_length: usize,
    ) -> io::Result<()> {
        let mut moves = 0;
        while batch.len() < GAMES_AT_ONCE
            && moves < MOVES_AT_ONCE
            && let Some(bytes) = sorted.next().transpose()?
        {
            let entry: Self = serde_json::from_slice(&bytes[key_length + size_of::<u64>()..])?;
            moves += entry.record.moves.len();
            batch.push(entry);
        }
        Ok(())
    }

    pub fn place(&self, files: &[PathBuf]) -> String {
        place(&files[self.file], self.line)
    }
}

pub fn place(file: &std::path::Path, line: Option<usize>) -> String {
    format!("{}{}", file.display(), line.map(|line| format!(":{line}")).unwrap_or_default())
}
