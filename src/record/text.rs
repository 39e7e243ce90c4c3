//! Words and numbers as people's programs save them.

/// The ASCII form of a Persian, Arabic or full-width character of a number.
pub fn plain(character: char) -> char {
    let from = |first: char, ascii: char| {
        char::from_u32(u32::from(character) - u32::from(first) + u32::from(ascii))
    };
    let ascii = match character {
        '۰'..='۹' => from('۰', '0'),
        '٠'..='٩' => from('٠', '0'),
        '！'..='～' => from('！', '!'),
        '٫' => Some('.'),
        '،' => Some(','),
        '؛' => Some(';'),
        _ => None,
    };
    ascii.unwrap_or(character)
}

/// Without the spaces and invisible marks around it.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{061C}' | '\u{FEFF}')
    })
}

/// Trimmed, and in plain, lower-case characters.
pub fn word(text: &str) -> String {
    trimmed(text).chars().map(plain).collect::<String>().to_lowercase()
}

/// Whether it is what a database or a spreadsheet writes for no value.
pub fn is_null(text: &str) -> bool {
    matches!(trimmed(text), "" | "NULL" | "null" | "\\N" | "#N/A" | "N/A" | "<NA>" | "NaN")
}

/// An id as it was before a spreadsheet took it for a number, or why it cannot be known.
pub fn id(text: &str) -> Result<String, String> {
    /// A spreadsheet's numbers have no more digits that are exact.
    const EXACT_DIGITS: usize = 15;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let plain = word(text);
    if plain.starts_with('#') && plain.ends_with(['!', '?']) {
        return Err(format!("{} is a spreadsheet's error, and no id", quoted(text)));
    }
    let parts: Vec<_> = plain.split(['.', ',']).collect();
    let is_rounded = match parts[..] {
        [whole] if is_digits(whole) => return Ok(plain),
        [first, ref groups @ ..]
            if (1..=3).contains(&first.len())
                && parts.iter().all(|it| is_digits(it))
                && groups.iter().all(|it| it.len() == 3) =>
        {
            true
        }
        [whole, zeros]
            if is_digits(whole) && is_digits(zeros) && zeros.bytes().all(|it| it == b'0') =>
        {
            if whole.len() <= EXACT_DIGITS {
                return Ok(whole.to_owned());
            }
            true
        }
        // With neither a sign nor a point, as in `12e34`, it may be hexadecimal.
        _ => {
            plain.contains('e')
                && plain.contains(['+', '.', ','])
                && plain.replace(',', ".").parse::<f64>().is_ok()
        }
    };
    if is_rounded {
        return Err(format!(
            "{} is an id that has been rewritten as a number; save that column as text",
            quoted(text)
        ));
    }
    Ok(trimmed(text).to_owned())
}

/// A whole number, also as `3.0`, `3,00` or `۳`. Not as `1.000`, which may mean a thousand.
pub fn number(text: &str) -> Option<i64> {
    let text = word(text);
    match text.split_once(['.', ',']) {
        None => text.parse().ok(),
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => {
            whole.parse().ok()
        }
        Some(_) => None,
    }
}

/// A user's text for a message: quoted, escaped, and not too long.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// Names from a user's file, for a message.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names = names.into_iter().filter(|name| !name.is_empty()).take(30);
    names.map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
}
