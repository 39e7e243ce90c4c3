//! CSV that opens right in a spreadsheet.

use serde_json::Value;

/// A spreadsheet would run a cell that begins with one of these as a formula.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];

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
    match value {
        Value::Null => String::new(),
        Value::String(text) if needs_apostrophe(&text) => format!("'{text}"),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Text that already has such apostrophes gets one more, so that taking one off restores it.
fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS)
}

/// The text that a cell was written from.
pub(super) fn text_of(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_apostrophe(text)).unwrap_or(cell)
}
