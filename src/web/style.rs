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

/// Whether a rule is for the dark theme or the light one, if its selector or media query names either.
fn is_for_dark(selector: &str) -> Option<bool> {
    let (dark, light) = (selector.rfind("dark"), selector.rfind("light"));
    dark.or(light).map(|_| (dark > light) != selector.contains(":not("))
}

/// Those that are set on the root, with the ones that win last.
fn properties(sheet: &str, is_dark: bool) -> Vec<(String, String)> {
    let mut parts = sheet.split("/*");
    let start = parts.next();
    let code: String =
        start.into_iter().chain(parts.filter_map(|it| Some(it.split_once("*/")?.1))).collect();
    let rules = code.split('}').filter_map(|rule| rule.rsplit_once('{'));
    let is_for_root = |selector: &str| selector.contains(":root") || selector.contains("html");
    let mut rules: Vec<_> =
        rules.filter(|(it, _)| is_for_root(it) && is_for_dark(it) != Some(!is_dark)).collect();
    rules.sort_by_key(|(selector, _)| is_for_dark(selector).is_some());
    rules
        .into_iter()
        .flat_map(|(_, declarations)| declarations.split(';').filter_map(|it| it.split_once(':')))
        .map(|(name, value)| {
            (name.trim().to_owned(), value.replace("!important", "").trim().to_owned())
        })
        .collect()
}
