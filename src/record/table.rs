//! Tables as spreadsheets save them: with any separator, and perhaps a title above the header.

use super::json::MAX_TITLE_LINES;
use super::text::word;
use super::{Result, bad};
use csv::{Reader, ReaderBuilder, StringRecord, Trim};

pub struct Table<'a> {
    reader: Reader<&'a [u8]>,
    /// The header's names, in lower case and with `_` for a space.
    columns: Vec<String>,
    /// How many lines stand above the header.
    above: usize,
    text: &'a str,
    /// How far lines have been counted in `text`: a byte, and its line.
    counted: (usize, usize),
}

/// A row that is not empty.
pub struct Row<'t> {
    pub line: usize,
    columns: &'t [String],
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
                    columns,
                    above,
                    text,
                    counted: (0, above + 2),
                })
            })
        })
    }

    /// Refuses a header that lacks one of `needed`, or has one of `read` twice.
    pub fn check_columns(&self, needed: &[&str], read: &[&str]) -> Result<()> {
        let count = |name: &str| self.columns.iter().filter(|column| *column == name).count();
        let place = format!("line {}", self.above + 1);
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
        while self.reader.read_record(&mut cells).map_err(|error| bad("the table", error))? {
            if cells.iter().any(|cell| !word(cell).is_empty()) {
                let line = self.line_at(cells.position().map_or(0, csv::Position::byte));
                return Ok(Some(Row { line, columns: &self.columns, cells }));
            }
        }
        Ok(None)
    }

    /// The reader's own positions point before any empty lines that it skipped.
    fn line_at(&mut self, byte: u64) -> usize {
        let (from, line) = self.counted;
        let bytes = self.text.as_bytes();
        let start = usize::try_from(byte).unwrap_or(from).clamp(from, bytes.len());
        let start = start + bytes[start..].iter().take_while(|byte| **byte == b'\n').count();
        self.counted =
            (start, line + bytes[from..start].iter().filter(|byte| **byte == b'\n').count());
        self.counted.1
    }
}

impl Row<'_> {
    /// A cell, unless it is empty or there is no such column.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells
            .get(self.columns.iter().position(|name| name == column)?)
            .filter(|cell| !word(cell).is_empty())
    }
}

fn reader(text: &str, separator: u8, trim: Trim) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .trim(trim)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn column_name(cell: &str) -> String {
    word(cell).trim_matches('"').replace([' ', '-'], "_")
}
