//! Tables as spreadsheets save them: with any separator, and perhaps a title above the header.

use super::json::MAX_TITLE_LINES;
use super::text::word;
use super::{BadRecord, Result, bad};
use csv::{Reader, ReaderBuilder, StringRecord, Trim};
use std::collections::HashMap;
use std::io::{Read, Take};

/// As many as a spreadsheet has, since some save all their empty cells.
const MAX_COLUMNS: usize = 16_384;
/// A longer row is refused before it is split into cells, each of which takes memory.
const MAX_ROW_BYTES: u64 = 64 << 10;

pub struct Table<'a> {
    reader: Reader<Take<&'a [u8]>>,
    /// The header's names, in lower case and with `_` for a space.
    columns: Vec<String>,
    /// Where each name first stands.
    places: HashMap<String, usize>,
    /// How many lines stand above the header.
    above: usize,
    text: &'a str,
    /// How far lines have been counted in `text`: a byte, and its line.
    counted: (usize, usize),
}

/// A row that is not empty.
pub struct Row<'t> {
    pub line: usize,
    places: &'t HashMap<String, usize>,
    cells: StringRecord,
}

impl<'a> Table<'a> {
    /// The table under the first line whose cells pass `is_header`.
    pub fn find(text: &'a str, is_header: impl Fn(&[String]) -> bool) -> Option<Self> {
        let starts = text
            .split_inclusive('\n')
            .scan(0, |start, line| Some((std::mem::replace(start, *start + line.len()), line)));
        let filled = starts.enumerate().filter(|(_, (_, line))| !line.trim().is_empty());
        filled.take(MAX_TITLE_LINES + 1).find_map(|(above, (start, line))| {
            b",;\t|".iter().find_map(|separator| {
                let header = reader(line, *separator, Trim::None).records().next()?.ok()?;
                let columns: Vec<_> = header.iter().map(column_name).collect();
                // Spaces around a name are its own, unless the header is padded too.
                let is_padded = header.iter().any(|cell| cell != cell.trim_matches(' '));
                let trim = if is_padded { Trim::Fields } else { Trim::None };
                let text = &text[start + line.len()..];
                is_header(&columns).then(|| Self {
                    reader: reader(text, *separator, trim),
                    places: columns
                        .iter()
                        .cloned()
                        .enumerate()
                        .rev()
                        .map(|(place, name)| (name, place))
                        .collect(),
                    columns,
                    above,
                    text,
                    counted: (0, above + 2),
                })
            })
        })
    }

    /// How many lines stand above the header.
    pub const fn lines_above(&self) -> usize {
        self.above
    }

    /// Numbers the rows as if `lines` more stood between the header and them.
    pub const fn skip_line_numbers(&mut self, lines: usize) {
        self.counted.1 += lines;
    }

    /// Refuses a header that lacks one of `needed`, or has one of `read` twice.
    pub fn check_columns(&self, needed: &[&str], read: &[&str]) -> Result<()> {
        let count = |name: &str| self.columns.iter().filter(|column| *column == name).count();
        let place = format!("line {}", self.above + 1);
        if self.columns.len() > MAX_COLUMNS {
            return Err(too_wide(self.above + 1));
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

    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        let mut cells = StringRecord::new();
        loop {
            // The reader skips empty lines, which are no part of the row after them.
            let start = self.skip_empty_lines(self.reader.position().byte());
            let read = self.text.len() - self.reader.get_ref().get_ref().len();
            let end = (start as u64 + MAX_ROW_BYTES + 1).saturating_sub(read as u64);
            self.reader.get_mut().set_limit(end);
            if !self.reader.read_record(&mut cells).map_err(|error| bad("the table", error))? {
                return Ok(None);
            }
            if cells.len() > MAX_COLUMNS
                || self.reader.position().byte() > start as u64 + MAX_ROW_BYTES
            {
                return Err(too_wide(self.line_at(start)));
            }
            if cells.iter().any(|cell| !word(cell).is_empty()) {
                return Ok(Some(Row { line: self.line_at(start), places: &self.places, cells }));
            }
        }
    }

    fn skip_empty_lines(&self, byte: u64) -> usize {
        let rest = self.text.as_bytes().get(byte as usize..).unwrap_or_default();
        self.text.len() - rest.len() + rest.iter().take_while(|byte| **byte == b'\n').count()
    }

    /// The line of the byte `start`, which must not be before that of the last call.
    fn line_at(&mut self, start: usize) -> usize {
        let ((from, line), bytes) = (self.counted, self.text.as_bytes());
        self.counted =
            (start, line + bytes[from..start].iter().filter(|byte| **byte == b'\n').count());
        self.counted.1
    }
}

impl Row<'_> {
    /// A cell, unless it is empty or there is no such column.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells.get(*self.places.get(column)?).filter(|cell| !word(cell).is_empty())
    }
}

fn reader(text: &str, separator: u8, trim: Trim) -> Reader<Take<&[u8]>> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .trim(trim)
        .flexible(true)
        .from_reader(text.as_bytes().take(MAX_ROW_BYTES))
}

fn too_wide(line: usize) -> BadRecord {
    bad(
        format!("line {line}"),
        format!("must have at most {MAX_COLUMNS} columns and {} KiB", MAX_ROW_BYTES >> 10),
    )
}

fn column_name(cell: &str) -> String {
    word(cell).trim_matches('"').replace([' ', '-'], "_")
}
