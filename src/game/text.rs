//! The text that users give us, checked once on the way in.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The integrator's own id of a player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PlayerId(String);

/// What a player or a seat is called, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// Free text of 1 to `MAX_CHARS` characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX_CHARS: usize>(String);

/// The integrator's own name for a pool of matchmaking.
pub type PoolName = Text<128>;

pub type TournamentName = Text<200>;

/// The integrator's own name for a member of its staff.
pub type StaffName = Text<64>;

/// Why a game was voided, or anything else that staff have done.
pub type Reason = Text<1000>;

/// The integrator's own notes on a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Option<String>>")]
pub struct Metadata(BTreeMap<String, String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("must have 1 to {most} characters, not {found}")]
    Length { most: usize, found: usize },
    #[error("must not contain the control character U+{:04X}", u32::from(*.0))]
    Control(char),
    #[error("must not be `.` or `..`, which cannot stand in a URL's path")]
    DotSegment,
    #[error("must have at most {most} keys, not {0}", most = Metadata::MAX_KEYS)]
    TooManyKeys(usize),
    #[error("must have at most {most} bytes of keys and values, not {0}", most = Metadata::MAX_BYTES)]
    TooManyBytes(usize),
}

impl PlayerId {
    const MAX_CHARS: usize = 128;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for PlayerId {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        check_length(&text, Self::MAX_CHARS)?;
        check_no_nul(&text)?;
        if text == "." || text == ".." {
            return Err(TextError::DotSegment);
        }
        Ok(Self(text))
    }
}

impl Name {
    const MAX_CHARS: usize = 64;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        check_length(&text, Self::MAX_CHARS)?;
        // These reorder the text around a name. The joiners and direction marks that Persian
        // needs (U+200C to U+200F) do not.
        let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        match text.chars().find(|c| c.is_control() || reorders(*c)) {
            Some(refused) => Err(TextError::Control(refused)),
            None => Ok(Self(text)),
        }
    }
}

impl<const MAX_CHARS: usize> Text<MAX_CHARS> {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const MAX_CHARS: usize> TryFrom<String> for Text<MAX_CHARS> {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        check_length(&text, MAX_CHARS)?;
        check_no_nul(&text)?;
        Ok(Self(text))
    }
}

impl Metadata {
    const MAX_KEYS: usize = 20;
    const MAX_BYTES: usize = 4096;

    pub const EMPTY: &Self = &Self(BTreeMap::new());

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Roughly how many bytes of memory it takes.
    pub fn memory(&self) -> usize {
        self.0.iter().map(|(key, value)| key.len() + value.len() + 256).sum()
    }
}

impl TryFrom<BTreeMap<String, Option<String>>> for Metadata {
    type Error = TextError;

    fn try_from(given: BTreeMap<String, Option<String>>) -> Result<Self, TextError> {
        let entries: BTreeMap<String, String> =
            given.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        if entries.len() > Self::MAX_KEYS {
            return Err(TextError::TooManyKeys(entries.len()));
        }
        let texts = || entries.keys().chain(entries.values());
        let bytes = texts().map(String::len).sum();
        if bytes > Self::MAX_BYTES {
            return Err(TextError::TooManyBytes(bytes));
        }
        texts().try_for_each(|text| check_no_nul(text))?;
        Ok(Self(entries))
    }
}

fn check_length(text: &str, most: usize) -> Result<(), TextError> {
    let found = text.chars().count();
    if (1..=most).contains(&found) { Ok(()) } else { Err(TextError::Length { most, found }) }
}

/// Postgres cannot store NUL in text.
fn check_no_nul(text: &str) -> Result<(), TextError> {
    if text.contains('\0') { Err(TextError::Control('\0')) } else { Ok(()) }
}
