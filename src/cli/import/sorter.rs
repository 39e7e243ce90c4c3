//! Sorting more than fits in memory. Sorted runs go into one temporary file, which has no name and so
//! leaves nothing behind when the program is killed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

const RUN_BYTES: usize = 4 << 20;

/// Sorts entries by their bytes.
#[derive(Default)]
pub struct Sorter {
    entries: Vec<Vec<u8>>,
    bytes: usize,
    file: Option<Arc<File>>,
    runs: Vec<Range<u64>>,
    pub count: u64,
}

type Run = Box<dyn Iterator<Item = io::Result<Vec<u8>>>>;

impl Sorter {
    pub fn push(&mut self, entry: Vec<u8>) -> io::Result<()> {
        (self.bytes, self.count) =
            (self.bytes + size_of_val(&entry) + entry.capacity(), self.count + 1);
        self.entries.push(entry);
        if self.bytes < RUN_BYTES {
            return Ok(());
        }
        self.write_run().map_err(|error| {
            let folder = std::env::temp_dir();
            io::Error::other(format!(
                "cannot write in {}: {error}; set TMPDIR to a folder with room",
                folder.display()
            ))
        })
    }

    fn write_run(&mut self) -> io::Result<()> {
        let file = self.file.take().map_or_else(|| tempfile::tempfile().map(Arc::new), Ok)?;
        let mut writer = BufWriter::new(&**self.file.insert(file));
        let start = writer.stream_position()?;
        self.entries.sort_unstable();
        for entry in self.entries.drain(..) {
            writer.write_all(&entry.len().to_ne_bytes())?;
            writer.write_all(&entry)?;
        }
        self.runs.push(start..writer.stream_position()?);
        self.bytes = 0;
        Ok(())
    }

    pub fn sorted(mut self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        self.entries.sort_unstable();
        let mut runs: Vec<Run> = vec![Box::new(self.entries.into_iter().map(Ok))];
        if let Some(file) = &self.file {
            runs.extend(
                self.runs.into_iter().map(|bytes| read_run(Part { file: Arc::clone(file), bytes })),
            );
        }
        let mut heads = BinaryHeap::new();
        for (place, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next().transpose()?.map(|entry| Reverse((entry, place))));
        }
        Ok(std::iter::from_fn(move || {
            let Reverse((entry, place)) = heads.pop()?;
            let next = runs[place].next().transpose();
            Some(next.map(|next| heads.extend(next.map(|it| Reverse((it, place))))).and(Ok(entry)))
        }))
    }
}

fn read_run(part: Part) -> Run {
    let mut left = part.bytes.end - part.bytes.start;
    let mut reader = BufReader::new(part);
    Box::new(std::iter::from_fn(move || {
        (left > 0).then(|| {
            let mut length = [0; size_of::<usize>()];
            reader.read_exact(&mut length)?;
            let mut entry = vec![0; usize::from_ne_bytes(length)];
            reader.read_exact(&mut entry)?;
            left -= (length.len() + entry.len()) as u64;
            Ok(entry)
        })
    }))
}

/// Reads from a position of its own, so that all the runs can share one file.
struct Part {
    file: Arc<File>,
    bytes: Range<u64>,
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read_at(buffer, self.bytes.start)?;
        self.bytes.start += read as u64;
        Ok(read)
    }
}
