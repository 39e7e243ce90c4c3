//! Exporting some games, and ten times as many.

use crate::history;
use crate::load::peak_memory;
use crate::report::{Report, Target, median};
use crate::support::App;
use std::time::Instant;

pub async fn run(report: &mut Report) {
    let mut sites = Vec::new();
    for games in [20_000, 200_000] {
        let app = App::start().await;
        history::fill(&app, games).await;
        sites.push((app, games, Vec::new()));
    }
    for _ in 0..3 {
        for (app, games, seconds) in &mut sites {
            let started = Instant::now();
            assert_eq!(count_lines(app).await, *games as usize);
            seconds.push(started.elapsed().as_secs_f64());
        }
    }
    let [(small, _, small_seconds), (large, _, large_seconds)] = &sites[..] else { unreachable!() };
    let times = (median(large_seconds), median(small_seconds));
    report.ratio("Exporting 200,000 games, against 20,000", times, "seconds", Target::AtMost(12.0));
    let peaks = (peak_memory(&large.server), peak_memory(&small.server));
    report.ratio("The service's peak memory for each", peaks, "MB", Target::AtMost(1.2));
}

/// Exports every game, and returns how many there were.
pub async fn count_lines(app: &App) -> usize {
    let (mut response, mut lines) = (app.request("GET", "/v1/replays").send().await.unwrap(), 0);
    while let Some(chunk) = response.chunk().await.unwrap() {
        lines += chunk.iter().filter(|byte| **byte == b'\n').count();
    }
    lines
}
