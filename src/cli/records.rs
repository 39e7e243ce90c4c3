//! The records in a file: the file itself, each line of NDJSON, or each game of a history's CSV.

use crate::game::Imported;
use crate::record::{self, BadRecord, Hints, History, MAX_BYTES};
use crate::view::Replay;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// A record, and its line if the file has several.
pub type Found = (Option<usize>, Result<Imported, BadRecord>);

/// Hands `take` each record, until it returns false. It holds no more than one record's greatest size at
/// a time, however large the file is.
pub fn read_each(
    mut file: impl Read,
    hints: Hints,
    mut take: impl FnMut(Found) -> bool,
) -> io::Result<()> {
    let mut start = Vec::new();
    file.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut start)?;
    let is_small = start.len() <= MAX_BYTES;
    if is_ndjson(decoded(&start[..])) {
        let mut text = decoded(Cursor::new(start).chain(file));
        for number in 1.. {
            let Some(line) = next_line(&mut text)? else { break };
            if !line.trim_ascii().is_empty() && !take((Some(number), record::read(&line, hints))) {
                break;
            }
        }
        return Ok(());
    }

    let mut text = decoded(Cursor::new(start.clone()).chain(file));
    let mut part = if is_small { start.clone() } else { next_rows(&mut text)? };
    let Some(mut history) = History::begin(&part, hints) else {
        take((None, record::read(&start, hints)));
        return Ok(());
    };
    loop {
        let next = if is_small { Vec::new() } else { next_rows(&mut text)? };
        let games = history.read(&part, next.is_empty()).map_err(io::Error::other)?;
        if !games.into_iter().all(|(line, game)| take((Some(line), game))) || next.is_empty() {
            return Ok(());
        }
        part = next;
    }
}

/// UTF-16 becomes UTF-8, and anything else is left as it is.
fn decoded(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// About a megabyte of a CSV, up to the end of a row.
fn next_rows(text: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let (mut rows, mut in_quotes) = (Vec::new(), false);
    while (rows.len() < 1 << 20 || in_quotes && rows.len() < MAX_BYTES)
        && let Some(line) = next_line(text)?
    {
        if line.len() > MAX_BYTES {
            return Err(io::Error::other(
                "a line has over 4 MiB; save the file with LF or CRLF line ends",
            ));
        }
        in_quotes ^= line.iter().filter(|byte| **byte == b'"').count() % 2 == 1;
        rows.extend(line);
    }
    Ok(rows)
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
        line.trim_ascii().ends_with(b"}")
            && [Replay::FORMAT, "\"game_id\""]
                .iter()
                .any(|mark| String::from_utf8_lossy(line).contains(mark))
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
