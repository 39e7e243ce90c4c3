//! Cutting a JSON file into its records: one, one on each line, or an array of any size.

use super::json::Strings;
use super::{MAX_BYTES, MAX_TITLE_LINES, Result, bad, too_large};
use serde::de::IgnoredAny;
use std::io::{self, BufRead, Read};

/// Where a file's JSON begins, below its title if it has one.
pub struct Start {
    pub byte: usize,
    pub line: usize,
}

impl Start {
    pub fn find(text: &str) -> Option<Self> {
        let starts = text
            .split_inclusive('\n')
            .scan(0, |byte, line| Some((std::mem::replace(byte, *byte + line.len()), line)));
        let filled = (1..).zip(starts).filter(|(_, (_, line))| !line.trim().is_empty());
        let (line, (byte, _)) =
            filled.take(MAX_TITLE_LINES + 1).find(|(_, (_, line))| begins_json(line))?;
        Some(Self { byte, line })
    }
}

/// Not every bracket does: a title may be `[Final] A against B`.
fn begins_json(line: &str) -> bool {
    let mut characters = line.chars().filter(|c| !c.is_whitespace());
    matches!(characters.next(), Some('{' | '['))
        && !characters.next().is_some_and(char::is_alphabetic)
}

pub enum Shape {
    /// An object on each line, so that a damaged one harms no other.
    Lines,
    /// One object or several, laid out in any way.
    Objects,
    ArrayOfObjects,
    ArrayOfActions,
}

impl Shape {
    /// `json` is the start of the file's JSON.
    pub fn of(json: &str) -> Self {
        let is_whole =
            |line: &str| line.starts_with('{') && serde_json::from_str::<IgnoredAny>(line).is_ok();
        match json.trim_start().strip_prefix('[').map(str::trim_start) {
            Some(items) if items.starts_with(['{', ']']) => Self::ArrayOfObjects,
            Some(_) => Self::ArrayOfActions,
            None if json.lines().filter(|line| !line.trim().is_empty()).take(2).any(is_whole) => {
                Self::Lines
            }
            None => Self::Objects,
        }
    }
}

/// The file has been decoded already, so this cannot fail.
fn as_text(bytes: &[u8]) -> Result<&str> {
    Ok(str::from_utf8(bytes).map_err(io::Error::other)?)
}

/// Hands `take` each line that is not empty, with its number.
pub fn each_line(
    mut text: impl BufRead,
    first_line: usize,
    mut take: impl FnMut(usize, Result<&str>) -> Result<()>,
) -> Result<()> {
    let mut line = Vec::new();
    for number in first_line.. {
        line.clear();
        if (&mut text).take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
            text.skip_until(b'\n')?;
            take(number, Err(too_large()))?;
        } else if let Some(line) = Some(as_text(&line)?.trim()).filter(|it| !it.is_empty()) {
            take(number, Ok(line))?;
        }
    }
    Ok(())
}

/// Hands `take` each outermost object, with its first line. It only counts braces, and leaves the rest to the parser.
pub fn each_object(
    text: impl BufRead,
    mut line: usize,
    mut take: impl FnMut(usize, Result<&str>) -> Result<()>,
) -> Result<()> {
    let (mut object, mut strings, mut depth, mut first_line, mut in_array) =
        (Vec::new(), Strings::default(), 0, line, false);
    for byte in text.bytes() {
        let byte = byte?;
        line += usize::from(byte == b'\n');
        match (depth, byte) {
            (0, b'{') => first_line = line,
            (0, b'[' | b']') if in_array == (byte == b']') => {
                in_array = !in_array;
                continue;
            }
            (0, b',' | b' ' | b'\t' | b'\n') => continue,
            (0, _) => {
                return Err(bad(
                    format!("line {line}"),
                    "has something between its JSON records that is no record",
                ));
            }
            _ if object.len() == MAX_BYTES => return Err(too_large()),
            _ => {}
        }
        object.push(byte);
        if !strings.holds(byte.into()) {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        }
        if depth == 0 {
            take(first_line, as_text(&object))?;
            object.clear();
        }
    }
    if depth > 0 || in_array {
        return Err(bad(
            format!("line {line}"),
            "is not one JSON record: the file ends before its last bracket",
        ));
    }
    Ok(())
}
