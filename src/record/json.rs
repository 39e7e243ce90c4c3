//! JSON records, read as forgivingly as tables.

use super::text::{self, plain};
use super::{Result, bad};
use serde_json::Value;

/// How many lines may stand above the record itself.
pub const MAX_TITLE_LINES: usize = 50;
/// Each value takes about a hundred bytes of memory. A whole 32x32 game has under half as many.
const MAX_VALUES: usize = 100_000;

/// The JSON that `text` holds, below a title if it has one. `None` if it is not JSON at all.
pub fn find(text: &str) -> Result<Option<Value>> {
    let mut start = 0;
    let mut titles = 0;
    for (skipped, line) in text.split_inclusive('\n').enumerate() {
        if begins_json(line) {
            // Empty lines in place of the title keep the line numbers of errors right.
            let json = "\n".repeat(skipped) + &with_plain_numbers(&text[start..])?;
            return serde_json::from_str(&json).map(Some).map_err(|error| {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                bad(format!("line {}", error.line()), format!("is not one JSON record: {cause}"))
            });
        }
        start += line.len();
        titles += usize::from(!line.trim().is_empty());
        if titles > MAX_TITLE_LINES {
            break;
        }
    }
    Ok(None)
}

/// Not every bracket does: a title may be `[Final] A against B`.
pub fn begins_json(line: &str) -> bool {
    let mut characters = line.chars().filter(|c| !c.is_whitespace());
    matches!(characters.next(), Some('{' | '['))
        && !characters.next().is_some_and(char::is_alphabetic)
}

/// Makes Persian and Arabic digits outside strings into JSON's, and refuses too many values.
fn with_plain_numbers(json: &str) -> Result<String> {
    if json.len() <= MAX_VALUES && !json.chars().any(|character| plain(character) != character) {
        return Ok(json.to_owned());
    }
    let (mut in_string, mut escaped, mut values) = (false, false, 0);
    let convert = |character: char| {
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        let character = if in_string { character } else { plain(character) };
        values += usize::from(!in_string && matches!(character, ',' | '[' | '{'));
        character
    };
    let json = json.chars().map(convert).collect();
    if values > MAX_VALUES {
        return Err(bad("the record", format!("must have at most {MAX_VALUES} JSON values")));
    }
    Ok(json)
}

/// A field in any letter case. `null` counts as absent.
pub fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let in_any_case = || {
        object
            .as_object()?
            .iter()
            .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    };
    object.get(name).or_else(in_any_case).filter(|value| !value.is_null())
}

/// The text of a string or of a number at `path`, unless it is absent or empty.
pub fn text_at(object: &Value, path: &[&str]) -> Option<String> {
    text_of(path.iter().try_fold(object, |object, name| field(object, name))?)
}

pub fn text_of(value: &Value) -> Option<String> {
    Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        .filter(|it| !value.is_null() && !text::word(it).is_empty())
}
