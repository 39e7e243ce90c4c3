//! The report in words.

use crate::cli::counted;
use crate::record::{Counts, Hints, Report, listed};

/// `verb` says what has happened to the new games.
pub fn describe(report: &Report, hints: &Hints, verb: &str) -> String {
    let Counts { new, linked, already_there, with_other_details, refused, out_of_order } =
        report.counts;
    let count = |number: usize, noun| counted(number as i64, noun);
    let linked =
        if linked > 0 { format!(" {linked} linked to their players,") } else { String::new() };
    let mut lines = vec![format!(
        "{} {verb},{linked} {already_there} already there, {refused} refused",
        count(new, "game")
    )];
    if let Some(dates) = report.dates {
        let zone = hints.dates.zone.unwrap_or_default();
        let [first, last] = dates.map(|time| time.with_timezone(&zone).format("%F %R"));
        lines.push(format!("Dates:   {first} to {last} ({zone})"));
    }
    let [one, two] = report.wins.map(|wins| count(wins, "win"));
    lines.push(format!(
        "Results: {one} for seat 1, {two} for seat 2, {}",
        count(report.draws, "draw")
    ));
    lines.push(format!("Players: {}", report.players));
    lines.push(format!(
        "Ignored: {}",
        if report.ignored.is_empty() { "nothing".to_owned() } else { listed(&report.ignored) }
    ));
    if out_of_order > 0 {
        let games = count(out_of_order, "game");
        lines.push(format!("Late:    {games} older than a player's last counted game: in every figure, but in no rating and no streak"));
    }
    if with_other_details > 0 {
        let games = count(with_other_details, "game");
        lines.push(format!("Kept:    {games} already there with another ended_at or rated; to change one, void it and import again"));
    }
    lines.join("\n") + "\n"
}
