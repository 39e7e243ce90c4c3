//! Importing a history of results, and one that is ten times as long.

use crate::load::process_memory;
use crate::report::{Report, Target};
use crate::support::Database;
use rand::prelude::*;
use std::io::{BufWriter, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

pub async fn run(report: &mut Report) {
    let (small, large) = (import(100_000).await, import(1_000_000).await);
    report.ratio(
        "Importing a million results, against 100,000",
        (large.0, small.0),
        "seconds",
        Target::AtMost(12.0),
    );
    report.ratio(
        "The command's peak memory for each",
        (large.1, small.1),
        "MB",
        Target::AtMost(1.2),
    );
}

/// The seconds and the megabytes that it takes. The rows are in no order of time, and half are rated.
async fn import(games: u32) -> (f64, f64) {
    let (database, mut rng) = (Database::create().await, StdRng::seed_from_u64(games.into()));
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rows = BufWriter::new(&file);
    writeln!(rows, "game_id,player_id_1,player_id_2,ended_at,rated,score_1,score_2").unwrap();
    for id in 0..games {
        let (one, step, score) =
            (rng.random_range(0..5000), rng.random_range(1..5000), rng.random_range(0..=64));
        let ended_at =
            chrono::DateTime::from_timestamp_secs(rng.random_range(1_600_000_000..1_700_000_000))
                .unwrap();
        writeln!(
            rows,
            "{id},{one},{},{},{},{score},{}",
            (one + step) % 5000,
            ended_at.naive_utc(),
            id % 2,
            64 - score
        )
        .unwrap();
    }
    drop(rows);
    let (started, mut peak) = (Instant::now(), 0.0);
    let mut command = database.dotbox();
    let mut child = command
        .args(["import", "--link-players"])
        .arg(file.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = process_memory(child.id(), "VmHWM:").unwrap_or(peak);
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    assert!(child.wait().unwrap().success());
    (started.elapsed().as_secs_f64(), peak)
}
