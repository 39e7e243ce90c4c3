//! Reading the custom properties of a style sheet, since a picture must carry its colours with it.

use crate::record::picture::Palette;
use std::collections::HashMap;

/// The palette of one theme, after all these style sheets.
pub fn palette(sheets: &[&str], is_dark: bool) -> Result<Palette, String> {
    let properties: HashMap<_, _> =
        sheets.iter().flat_map(|sheet| properties(sheet, is_dark)).collect();
    let colour = |name: &str| {
        let given = properties.get(name).map_or("", String::as_str);
        let other = given
            .strip_prefix("var(")
            .and_then(|it| properties.get(it.trim_end_matches(')').trim()));
        let value = other.map_or(given, String::as_str);
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "#(),.%/ -".contains(it);
        if value.is_empty()
            || !value.chars().all(is_plain)
            || value.contains("var(")
            || value.contains("url(")
        {
            return Err(format!("{name}: must be a colour such as #0f766e, or var() of one"));
        }
        Ok(value.to_owned())
    };
    Ok(Palette {
        paper: colour("--card")?,
        line: colour("--line")?,
        ink: colour("--ink")?,
        glow: colour("--glow")?,
        seats: [colour("--seat-1")?, colour("--seat-2")?],
    })
}

/// Those that are set on the root, in their order. A rule whose selector or media query says "dark" is for that theme alone.
fn properties(sheet: &str, is_dark: bool) -> Vec<(String, String)> {
    let mut parts = sheet.split("/*");
    let start = parts.next();
    let code: String =
        start.into_iter().chain(parts.filter_map(|it| Some(it.split_once("*/")?.1))).collect();
    let rules = code.split('}').filter_map(|rule| rule.rsplit_once('{'));
    let is_for_root = |selector: &str| selector.contains(":root") || selector.contains("html");
    rules
        .filter(|(selector, _)| is_for_root(selector) && (is_dark || !selector.contains("dark")))
        .flat_map(|(_, declarations)| declarations.split(';').filter_map(|it| it.split_once(':')))
        .map(|(name, value)| {
            (name.trim().to_owned(), value.replace("!important", "").trim().to_owned())
        })
        .collect()
}
