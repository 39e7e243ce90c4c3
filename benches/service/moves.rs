//! Moves and fetches, against pgbench.

use crate::history;
use crate::load::{Load, memory, peak_memory};
use crate::pgbench::Pgbench;
use crate::report::{Report, Target, figure, median};
use crate::support::App;
use std::collections::HashMap;
use std::time::Duration;

const ROUNDS: usize = 7;
/// A token is still counted, but these clients play far faster than people. An older build has fair
/// play only with the flag.
pub const FLAGS: &[&str] = &["--rate-limit", "100000", "--fair-play"];

pub async fn run(report: &mut Report) {
    let app = App::start_with(FLAGS).await;
    let pgbench = Pgbench::prepare(&app.database).await;
    let durable = "select count(*) from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'on'";
    assert_eq!(app.database.number(durable).await, 2);
    let (usual, alone) =
        (Load::USUAL, Load { connections: 1, time: Duration::from_secs(2), ..Load::USUAL });
    usual.play(&app.server).await;
    let ids = sqlx::query_scalar("select id::text from games")
        .fetch_all(&mut app.database.connect().await)
        .await;
    let ids: &[String] = ids.unwrap().leak();

    let mut rounds: HashMap<&str, Vec<f64>> = HashMap::new();
    let mut note = |name, value| {
        eprintln!("{name}: {}", figure(value));
        rounds.entry(name).or_default().push(value);
    };
    for _ in 0..ROUNDS {
        let plain = usual.play(&app.server).await;
        note("moves", plain.per_second);
        note("median", plain.median());
        note("p99", plain.p99());
        // Between the two that are held against it, as a shared machine's speed drifts.
        note("inserts", pgbench.inserts(usual));
        note("as apps", Load { as_apps: true, ..usual }.play(&app.server).await.per_second);
        note("32x32", Load { side: 32, ..usual }.play(&app.server).await.per_second);
        note("one insert", 1000.0 / pgbench.inserts(alone));
        note("one move", 1000.0 / alone.play(&app.server).await.per_second);
        let few = Load { connections: 8, ..alone };
        note("few inserts", pgbench.inserts(few));
        note("few moves", few.play(&app.server).await.per_second);
        note("selects", pgbench.selects(usual));
        note("fetches", usual.fetch(&app.server, ids, "").await.per_second);
    }

    let mut compare = |work, ours, baseline, unit, target| {
        report.ratio(work, (median(&rounds[ours]), median(&rounds[baseline])), unit, target);
    };
    compare(
        "Durable moves, against single-row INSERTs",
        "moves",
        "inserts",
        "a second",
        Target::AtLeast(1.0),
    );
    compare(
        "The same with players' tokens and clocks",
        "as apps",
        "inserts",
        "a second",
        Target::AtLeast(0.7),
    );
    compare(
        "The same on 32x32 boards, with the API key",
        "32x32",
        "inserts",
        "a second",
        Target::None,
    );
    compare("p99 of a move, against its median", "p99", "median", "ms", Target::AtMost(5.0));
    compare(
        "One client's move, against one client's INSERT",
        "one move",
        "one insert",
        "ms",
        Target::AtMost(5.0),
    );
    compare(
        "Eight clients' moves, against their INSERTs",
        "few moves",
        "few inserts",
        "a second",
        Target::None,
    );
    compare(
        "Fetching a game, against `pgbench -S`",
        "fetches",
        "selects",
        "a second",
        Target::AtLeast(0.7),
    );
    report.row("The service's peak memory", "MB", peak_memory(&app.server), Target::AtMost(50.0));
}

pub async fn with_more_games(report: &mut Report) {
    let apps = [App::start().await, App::start().await];
    for (app, games) in apps.iter().zip([200_000, 20_000]) {
        history::fill(app, games).await;
        app.database.run("vacuum").await;
        app.database.run("checkpoint").await;
    }
    let work = "Moves with 200,000 stored games, against 20,000";
    report.ratio(
        work,
        Load::USUAL.by_turns(apps.each_ref()).await,
        "a second",
        Target::AtLeast(0.85),
    );
}

/// Ten minutes at full load.
pub async fn soak(report: &mut Report) {
    let app = App::start_with(FLAGS).await;
    let (mut resident, mut live_moves, mut rates) = (Vec::new(), Vec::new(), Vec::new());
    for minute in 1..=10 {
        let sample = Load { time: Duration::from_secs(60), as_apps: true, ..Load::USUAL }
            .play(&app.server)
            .await;
        resident.push(memory(&app.server, "VmRSS:"));
        live_moves.push(
            app.database.number("select pg_total_relation_size('live_moves')").await as f64 / 1e6,
        );
        rates.push(sample.per_second);
        let [rate, resident, table] =
            [&rates, &resident, &live_moves].map(|it| figure(it[minute - 1]));
        eprintln!(
            "minute {minute}: {rate} moves a second, {resident} MB in memory, {table} MB in live_moves"
        );
    }
    report.ratio(
        "Memory after ten minutes, against after one",
        (resident[9], resident[0]),
        "MB",
        Target::AtMost(1.1),
    );
    let largest = |sizes: &[f64]| sizes.iter().copied().fold(0.0, f64::max);
    // The table holds the moves since the last vacuum, so its size follows the machine's speed, which drifts.
    let size_within =
        |minutes| 1000.0 * largest(&live_moves[..minutes]) / largest(&rates[..minutes]);
    report.ratio(
        "The most that `live_moves` took for each 1,000 moves a second, in ten minutes against five",
        (size_within(10), size_within(5)),
        "MB",
        Target::AtMost(1.5),
    );
    report.row(
        "Peak memory over ten minutes",
        "MB",
        peak_memory(&app.server),
        Target::AtMost(50.0),
    );
}
