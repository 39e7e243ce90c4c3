//! The records in a file: the file itself, or each line of NDJSON.

use crate::record::{self, MAX_BYTES};
use crate::view::Replay;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// A record's bytes, and its line if the file has one record a line.
pub type Found = (Option<usize>, Vec<u8>);

/// Reads no more than one record's worth at a time, however large the file is.
pub fn in_file(
    mut file: impl Read + 'static,
) -> io::Result<Box<dyn Iterator<Item = io::Result<Found>>>> {
    let mut start = Vec::new();
    file.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut start)?;
    let decoded = |bytes: Box<dyn Read>| {
        BufReader::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes),
        )
    };
    if !is_ndjson(decoded(Box::new(Cursor::new(start.clone())))) {
        return Ok(Box::new(std::iter::once(Ok((None, start)))));
    }
    let mut text = decoded(Box::new(Cursor::new(start).chain(file)));
    let lines = std::iter::from_fn(move || next_line(&mut text).transpose());
    let numbered = (1..).zip(lines).map(|(number, line)| Ok((Some(number), line?)));
    Ok(Box::new(
        numbered
            .filter(|found| !found.as_ref().is_ok_and(|(_, line)| line.trim_ascii().is_empty())),
    ))
}

/// Whether a replay that ends on its own line stands beside another line that opens a record.
fn is_ndjson(start: impl BufRead) -> bool {
    let lines: Vec<Vec<u8>> = start
        .split(b'\n')
        .map_while(Result::ok)
        .filter(|line| line.starts_with(b"{"))
        .take(100)
        .collect();
    let is_replay = |line: &Vec<u8>| {
        line.trim_ascii().ends_with(b"}") && String::from_utf8_lossy(line).contains(Replay::FORMAT)
    };
    lines.len() > 1 && lines.iter().any(is_replay)
}

/// An overlong line is cut just past the limit, for [`record::read`] to refuse.
fn next_line(text: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    text.take(record::MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        text.skip_until(b'\n')?;
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}
