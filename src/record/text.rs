//! Text and numbers as people's programs save them.

use super::{Result, bad};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-8, UTF-16 or GBK, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (marked, mark_length) = Encoding::for_bom(bytes).unzip();
    let bytes = &bytes[mark_length.unwrap_or(0)..];
    // With no mark, UTF-16 shows by the zero half of its line ends, digits and Latin letters.
    let zeros_from =
        |start: usize| bytes.iter().skip(start).step_by(2).filter(|byte| **byte == 0).count();
    let candidates = match (marked, zeros_from(0), zeros_from(1)) {
        (Some(encoding), ..) => vec![encoding],
        (None, even, odd) if odd > even.max(bytes.len() / 8) => vec![UTF_16LE],
        (None, even, _) if even > bytes.len() / 8 => vec![UTF_16BE],
        (None, ..) => vec![UTF_8, GB18030],
    };
    let text = candidates
        .iter()
        .find_map(|it| it.decode_without_bom_handling_and_without_replacement(bytes));
    let text = text.ok_or_else(|| {
        let readable = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        bad(
            format!("line {}", readable.split('\n').count()),
            "is not UTF-8, UTF-16 or GBK; save the file as UTF-8",
        )
    })?;
    // Old programs end a file with Ctrl-Z.
    Ok(text.trim_end_matches(['\u{1A}', '\0']).replace("\r\n", "\n").replace('\r', "\n"))
}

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

/// In plain, lower-case characters, without the spaces and invisible marks around it.
pub fn word(text: &str) -> String {
    let invisible = |c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{061C}' | '\u{FEFF}')
    };
    text.trim_matches(invisible).chars().map(plain).collect::<String>().to_lowercase()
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
