//! JSON values, read as forgivingly as tables.

use super::text::{plain, trimmed};
use super::{Result, bad};
use serde_json::Value;
use std::borrow::Cow;

/// Each value takes about a hundred bytes of memory. A whole 32x32 game has under half as many.
const MAX_VALUES: usize = 100_000;
/// serde_json may round a whole number that has more.
const EXACT_DIGITS: usize = 18;

/// The value in `text`, which begins on `line` of its file.
pub fn parse(text: &str, line: usize) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        bad(
            format!("line {}", (line + error.line()).saturating_sub(1)),
            format!("is not one JSON record: {cause}"),
        )
    })
}

/// Makes Persian and Arabic digits outside strings into JSON's, puts quotes around numbers that
/// would be rounded, and refuses too many values.
pub fn with_plain_numbers(json: &str) -> Result<Cow<'_, str>> {
    // A number with more than `EXACT_DIGITS` digits must include one of every `EXACT_DIGITS` bytes, so only
    // the digits around those bytes are counted.
    let bytes = json.as_bytes();
    let has_long_number = (0..bytes.len()).step_by(EXACT_DIGITS).any(|place| {
        let (before, after) = bytes.split_at(place);
        let is_digit = |it: &&u8| it.is_ascii_digit();
        before.iter().rev().take_while(is_digit).count() + after.iter().take_while(is_digit).count()
            > EXACT_DIGITS
    });
    if json.len() <= MAX_VALUES
        && !has_long_number
        && (json.is_ascii() || json.chars().all(|it| plain(it) == it))
    {
        return Ok(json.into());
    }
    let (mut strings, mut values, mut digits) = (Strings::default(), 0, 0);
    let mut converted = String::with_capacity(json.len());
    for character in json.chars() {
        let in_string = strings.holds(character);
        let character = if in_string { character } else { plain(character) };
        let start = converted.len() - digits;
        let is_in_number = |it: char| matches!(it, '.' | 'e' | 'E' | '-');
        if !in_string && character.is_ascii_digit() {
            digits += 1;
        } else if std::mem::take(&mut digits) > EXACT_DIGITS
            && !is_in_number(character)
            && !converted[..start].ends_with(is_in_number)
        {
            converted.insert(start, '"');
            converted.push('"');
        }
        values += usize::from(!in_string && matches!(character, ',' | '[' | '{'));
        converted.push(character);
    }
    if values > MAX_VALUES {
        return Err(bad("the record", format!("must have at most {MAX_VALUES} JSON values")));
    }
    Ok(converted.into())
}

/// Follows JSON text into and out of its strings.
#[derive(Default)]
pub struct Strings {
    is_inside: bool,
    is_escaped: bool,
}

impl Strings {
    /// Whether the text's next character is inside one.
    pub fn holds(&mut self, character: char) -> bool {
        self.is_inside ^= character == '"' && !self.is_escaped;
        self.is_escaped = character == '\\' && !self.is_escaped;
        self.is_inside
    }
}

pub fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A field in any letter case. `null` counts as absent.
pub fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let in_any_case =
        || Some(fields(object).find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?.1);
    object.get(name).or_else(in_any_case).filter(|value| !value.is_null())
}

/// The text of a string or of a number at `path`, unless it is absent or empty.
pub fn text_at(object: &Value, path: &[&str]) -> Option<String> {
    text_of(path.iter().try_fold(object, |object, name| field(object, name))?)
}

pub fn text_of(value: &Value) -> Option<String> {
    Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        .filter(|it| !value.is_null() && !trimmed(it).is_empty())
}
