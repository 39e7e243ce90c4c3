//! CSV that opens right in a spreadsheet.

use serde_json::Value;
use std::borrow::Cow;

/// A spreadsheet would run a cell that begins with one of these as a formula.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n'];
/// A spreadsheet that expects another separator takes no notice of our quotes, and begins a cell after these.
const OTHER_SEPARATORS: [char; 5] = [';', '|', '\t', '\r', '\n'];

/// The start of a file: a byte-order mark, without which Excel misreads Persian, and the columns' names.
pub fn header(names: impl IntoIterator<Item = impl Into<Value>>) -> Vec<u8> {
    ["\u{FEFF}".into(), rows([names.into_iter().map(Into::into).collect()])].concat()
}

pub fn rows(rows: impl IntoIterator<Item = Vec<Value>>) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        // Writing to memory fails only on a row of the wrong length.
        let _ = writer.write_record(row.into_iter().map(cell));
    }
    writer.into_inner().unwrap_or_default()
}

fn cell(value: Value) -> String {
    let guard = |part: &str| format!("{}{part}", if needs_apostrophe(part) { "'" } else { "" });
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.split_inclusive(OTHER_SEPARATORS).map(guard).collect(),
        other => other.to_string(),
    }
}

/// Text that already has such apostrophes gets one more, so that taking one off restores it.
fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches(['\'', '"', ' ', '\u{A0}', '\u{3000}']).starts_with(FORMULA_STARTS)
}

/// The text that a cell was written from.
pub(super) fn text_of(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return cell.into();
    }
    let parts = cell.split_inclusive(OTHER_SEPARATORS);
    parts
        .map(|part| part.strip_prefix('\'').filter(|it| needs_apostrophe(it)).unwrap_or(part))
        .collect()
}
