//! Tables as spreadsheets save them: with any separator, and perhaps a title above the header.

use super::text::{trimmed, word};
use super::{BadRecord, MAX_TITLE_LINES, Result, bad};
use csv_core::ReadRecordResult;
use std::io::{BufRead, Read};

/// As many as a spreadsheet has, since some save all their empty cells.
const MAX_COLUMNS: usize = 16_384;
/// A longer row is refused before it is split into cells, each of which takes memory.
const MAX_ROW_BYTES: usize = 64 << 10;

pub struct Header {
    /// The names as they are written.
    pub names: Vec<String>,
    /// The same in lower case, and with `_` for a space.
    pub columns: Vec<String>,
    pub line: usize,
    /// The byte at which the rows begin.
    pub end: usize,
    separator: u8,
    /// Spaces around a cell are its own, unless the header is padded too.
    is_padded: bool,
}

impl Header {
    /// The first line of `text` that passes `is_header` with some separator.
    pub fn find(text: &str, is_header: impl Fn(&Self) -> bool) -> Option<Self> {
        let ends = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((line, *end))
        });
        let filled = (1..).zip(ends).filter(|(_, (line, _))| !line.trim().is_empty());
        filled.take(MAX_TITLE_LINES + 1).find_map(|(line, (text, end))| {
            b",;\t|".iter().find_map(|&separator| {
                let mut reader = csv::ReaderBuilder::new()
                    .delimiter(separator)
                    .has_headers(false)
                    .from_reader(text.as_bytes().take(MAX_ROW_BYTES as u64));
                let cells = reader.records().next()?.ok()?;
                let names: Vec<_> =
                    cells.iter().map(|it| trimmed(it).trim_matches('"').to_owned()).collect();
                let columns = names.iter().map(|it| word(it).replace([' ', '-'], "_")).collect();
                let is_padded = cells.iter().any(|cell| cell != cell.trim_matches(' '));
                Some(Self { names, columns, line, end, separator, is_padded }).filter(&is_header)
            })
        })
    }

    pub fn place(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|it| it == column)
    }

    /// Refuses a header that lacks one of `needed`, or has one of `read` twice.
    pub fn check(&self, needed: &[&str], read: &[&str]) -> Result<()> {
        let count = |name: &str| self.columns.iter().filter(|column| *column == name).count();
        let place = format!("line {}", self.line);
        if self.columns.len() > MAX_COLUMNS {
            return Err(too_wide(self.line));
        }
        match (
            needed.iter().find(|name| count(name) == 0),
            read.iter().find(|name| count(name) > 1),
        ) {
            (Some(name), _) => Err(bad(place, format!("the header has no column {name}"))),
            (_, Some(name)) => Err(bad(place, format!("the header has two columns {name}"))),
            _ => Ok(()),
        }
    }

    /// The rows in `text`, which is what follows the header.
    pub fn rows<R: BufRead>(&self, text: R) -> Rows<'_, R> {
        Rows {
            header: self,
            text,
            line: self.line,
            splitter: csv_core::ReaderBuilder::new().delimiter(self.separator).build(),
            cell_bytes: vec![0; MAX_ROW_BYTES + 1],
            cell_ends: vec![0; MAX_COLUMNS + 1],
        }
    }
}

pub struct Rows<'a, R> {
    header: &'a Header,
    text: R,
    /// The last line that has been read.
    line: usize,
    splitter: csv_core::Reader,
    cell_bytes: Vec<u8>,
    cell_ends: Vec<usize>,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// A cell, unless it is empty or there is no such column.
    pub fn get(&self, place: Option<usize>) -> Option<&str> {
        Some(self.cells.get(place?)?.as_str()).filter(|cell| !trimmed(cell).is_empty())
    }
}

impl<R: BufRead> Rows<'_, R> {
    /// The next row that is neither empty nor the header again. An error is one of the whole file.
    pub fn next(&mut self) -> Result<Option<Row>> {
        while let Some(row) = self.split_row()? {
            let cells = || row.cells.iter().map(|cell| trimmed(cell));
            if !cells().all(str::is_empty) && !cells().eq(&self.header.names) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn split_row(&mut self) -> Result<Option<Row>> {
        let (mut written, mut bytes, mut ends, mut line) = (Vec::new(), 0, 0, self.line + 1);
        loop {
            let start = written.len();
            let room = (MAX_ROW_BYTES + 1).saturating_sub(start) as u64;
            let is_over = (&mut self.text).take(room).read_until(b'\n', &mut written)? == 0;
            self.line += 1;
            match (start, is_over, written.len() > MAX_ROW_BYTES) {
                (0, true, _) => return Ok(None),
                (0, _, true) => return Err(too_wide(line)),
                (_, true, _) | (.., true) => return Err(unclosed_quote(line)),
                _ if written == b"\n" => {
                    written.clear();
                    line += 1;
                    continue;
                }
                _ if !written.ends_with(b"\n") => written.push(b'\n'),
                _ => {}
            }
            let (outcome, _, new_bytes, new_ends) = self.splitter.read_record(
                &written[start..],
                &mut self.cell_bytes[bytes..],
                &mut self.cell_ends[ends..],
            );
            (bytes, ends) = (bytes + new_bytes, ends + new_ends);
            match outcome {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record if ends <= MAX_COLUMNS => break,
                _ => return Err(too_wide(line)),
            }
        }
        let (mut cells, mut start) = (Vec::with_capacity(ends), 0);
        for &end in &self.cell_ends[..ends] {
            let cell = String::from_utf8_lossy(&self.cell_bytes[start..end]);
            if cell.contains('\n') && self.has_swallowed_rows(&cell, &written) {
                return Err(unclosed_quote(line));
            }
            cells.push(if self.header.is_padded { cell.trim() } else { &cell }.to_owned());
            start = end;
        }
        Ok(Some(Row { line, cells }))
    }

    /// Whether a cell of several lines runs from one stray quote to another. It then ends in the middle of a
    /// cell, or has a line with as many cells as the header.
    fn has_swallowed_rows(&self, cell: &str, written: &[u8]) -> bool {
        let (separator, width) = (char::from(self.header.separator), self.header.columns.len());
        !String::from_utf8_lossy(written).contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
            || cell.split('\n').skip(1).any(|line| line.split(separator).count() == width)
    }
}

fn too_wide(line: usize) -> BadRecord {
    bad(
        format!("line {line}"),
        format!("must have at most {MAX_COLUMNS} columns and {} KiB", MAX_ROW_BYTES >> 10),
    )
}

fn unclosed_quote(line: usize) -> BadRecord {
    let cause = format!(
        "has a \" that is not closed in its cell, or within the {} KiB that a row may have; inside quotes, write it twice",
        MAX_ROW_BYTES >> 10
    );
    bad(format!("line {line}"), cause)
}
