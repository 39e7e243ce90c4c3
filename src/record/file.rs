//! Finding a file's format, and its records.

use super::claims::Claims;
use super::decoding::Decoded;
use super::json_file::{self, Shape, Start};
use super::table::Header;
use super::text::{listed, word};
use super::{
    BadRecord, Format, Hints, MAX_BYTES, Result, bad, ccgc, history, json, openspiel, replay,
    too_large, unknown_format,
};
use crate::game::Imported;
use encoding_rs::UTF_8;
use std::collections::{BTreeSet, HashSet};
use std::io::{BufReader, Read};

/// A file may have any number of them, and a header or a report has room for few.
const MAX_IGNORED: usize = 50;
const MAX_IGNORED_CHARS: usize = 40;

/// A record, or what is wrong with it.
pub struct Found {
    /// Its first line, unless it is its file's only record.
    pub line: Option<usize>,
    pub record: Result<Imported>,
}

/// Hands `take` each record, until it returns an error. Memory does not grow with the file. An error is one
/// of the whole file, none of whose records should then be trusted. Names that were not read go into `ignored`.
pub fn read_each(
    file: impl Read,
    hints: &Hints,
    ignored: &mut BTreeSet<String>,
    take: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<()> {
    let mut text = Decoded::new(file, hints.encoding.unwrap_or(UTF_8));
    let mut bytes = Vec::new();
    (&mut text).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let start = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_small = bytes.len() <= MAX_BYTES;
    let from = |byte: usize| BufReader::new(bytes[byte..].chain(text));

    let mut records = Records { hints, ignored, take, count: 0, first: None };
    let may_be = |format| hints.format.is_none_or(|given| given == format);
    let json = Start::find(start).filter(|_| hints.format != Some(Format::Csv));
    // A cell may hold JSON, and begin a line with it.
    let above_json = &start[..json.as_ref().map_or(start.len(), |json| json.byte)];
    let is_history = |it: &Header| {
        history::is_header(it) && (it.place("action").is_none() || it.place("row").is_some())
    };
    match (Header::find(above_json, is_history).filter(|_| may_be(Format::Csv)), json) {
        (Some(header), _) => history::read(&header, from(header.end), is_small, &mut records)?,
        (None, Some(Start { byte, line })) => {
            let take = |line, text: Result<&str>| records.add_json(line, text);
            match Shape::of(&start[byte..]) {
                Shape::Lines => json_file::each_line(from(byte), line, take)?,
                Shape::Objects | Shape::ArrayOfObjects => {
                    json_file::each_object(from(byte), line, take)?
                }
                Shape::ArrayOfActions => records.add_json(
                    line,
                    Some(&start[byte..]).filter(|_| is_small).ok_or_else(too_large),
                )?,
            }
        }
        (None, None) if matches!(hints.format, Some(Format::Json | Format::Ccgc)) => {
            return Err(bad("the record", "must be a JSON object"));
        }
        (None, None) => match unknown_table(start).filter(|_| may_be(Format::Csv)) {
            Some(refusal) => return Err(refusal),
            None if !may_be(Format::Openspiel) => {
                return Err(bad("the record", format!("has no header; {NEEDED_COLUMNS}")));
            }
            None if !is_small => return Err(too_large()),
            None => records.add(1, openspiel::read(start, None, hints), &[])?,
        },
    }
    match records.first.take() {
        Some(only) => (records.take)(Found { line: None, ..only }),
        None if records.count == 0 => Err(bad("the record", "has a header or a list, but no game")),
        None => Ok(()),
    }
}

const NEEDED_COLUMNS: &str = "a table of moves needs the columns orientation, row and col, and one of results needs game_id, \
                              player_id_1, player_id_2, ended_at, and winner, winner_id or score_1 and score_2";

/// The refusal of a table whose header we do not know: a line of words, above lines that have as many cells.
fn unknown_table(text: &str) -> Option<BadRecord> {
    let header = Header::find(text, |header| {
        let named: Vec<_> = header.names.iter().filter(|name| !name.is_empty()).collect();
        let is_name = |name: &&String| {
            name.contains(|c: char| c.is_alphabetic() || c == '#')
                && !openspiel::is_in_words(&word(name))
        };
        let mut rows = header.rows(&text.as_bytes()[header.end..]);
        let is_as_wide = |_| match rows.next() {
            Ok(Some(row)) => {
                row.cells.len() == header.names.len() && !row.cells[0].starts_with("sep=")
            }
            _ => true,
        };
        named.len() > 1 && named.iter().all(is_name) && (0..3).all(is_as_wide)
    })?;
    let cause =
        format!("the header has the columns {}, but {NEEDED_COLUMNS}", listed(&header.names));
    (header.place("action").is_none() || header.place("game_id").is_some())
        .then(|| bad(format!("line {}", header.line), cause))
}

/// Judges the records that a format finds, and hands them on.
pub(super) struct Records<'a> {
    pub hints: &'a Hints,
    ignored: &'a mut BTreeSet<String>,
    take: &'a mut dyn FnMut(Found) -> Result<()>,
    count: usize,
    /// It waits here until it is known whether another follows.
    first: Option<Found>,
}

impl Records<'_> {
    pub fn add(&mut self, line: usize, claims: Result<Claims>, ignored: &[String]) -> Result<()> {
        self.check_count(1)?;
        self.count += 1;
        let unlinked = claims
            .iter()
            .flat_map(|it| it.unlinked_fields(self.hints))
            .map(|name| -> &str { name });
        for name in ignored.iter().map(String::as_str).chain(unlinked).take(MAX_IGNORED) {
            if self.ignored.len() < MAX_IGNORED {
                self.ignored.insert(name.chars().take(MAX_IGNORED_CHARS).collect());
            }
        }
        let found = match claims.and_then(|claims| claims.judge(self.hints, ignored)) {
            Err(cause) if cause.is_of_whole_file => return Err(cause),
            record => Found { line: Some(line), record },
        };
        if self.count == 1 {
            self.first = Some(found);
            return Ok(());
        }
        self.first.take().into_iter().chain([found]).try_for_each(&mut self.take)
    }

    /// Refuses the file if `more` games would be too many.
    pub fn check_count(&self, more: usize) -> Result<()> {
        match self.hints.max_games.filter(|most| self.count + more > *most) {
            Some(most) => Err(bad(
                "the record",
                format!("must have at most {most} games; `dotbox import` takes any number"),
            )),
            None => Ok(()),
        }
    }

    fn add_json(&mut self, line: usize, text: Result<&str>) -> Result<()> {
        let (hints, mut ignored) = (self.hints, Vec::new());
        let claims = text.and_then(|text| replay::parse(text, line)).and_then(|(json, moves)| {
            match hints.format {
                None | Some(Format::Openspiel) if json.is_array() => {
                    openspiel::read("", Some(&json), hints)
                }
                Some(Format::Openspiel) => {
                    Err(bad("the record", "must be a JSON array of actions"))
                }
                None | Some(Format::Json) if replay::is_record(&json) => {
                    replay::read(&json, moves, hints, &mut ignored)
                }
                Some(Format::Ccgc) => ccgc::read(&json, hints),
                None if json::field(&json, "game").is_some() => ccgc::read(&json, hints),
                _ => Err(unknown_format(json::fields(&json).map(|(name, _)| name))),
            }
        });
        let mut seen = HashSet::new();
        ignored.retain(|name| seen.insert(name.clone()));
        self.add(line, claims, &ignored)
    }
}
