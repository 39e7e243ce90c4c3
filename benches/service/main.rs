//! Measures the real program on the embedded Postgres, and prints ratios from one run.
//!
//! `cargo bench` runs the first two sections below, and `cargo bench -- NAME...` runs others.

mod arena;
mod baseline;
mod bots;
mod cpu;
mod crowd;
mod distance;
mod engine;
mod export;
mod history;
mod imports;
mod live;
mod load;
mod long_proofs;
mod moves;
mod names;
mod neighbours;
mod overload;
mod pgbench;
mod records;
mod repairs;
mod report;
mod searches;
mod site;
mod size;
mod stats;
#[path = "../../tests/api/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "it is shared with the tests")]
mod support;
mod sweep;
mod tournaments;
mod traffic;
mod turns;
mod webhooks;
mod wire;

// The engine itself, for proofs that take longer than the service allows.
#[path = "../../src/bot/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only its analysis is used")]
mod bot;
#[path = "../../src/rules/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the engine uses it")]
mod rules;

use std::process::ExitCode;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let mut sections: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if sections.is_empty() {
        sections = ["moves", "growth"].map(str::to_owned).into();
    }
    support::allow_many_connections();
    support::spec::SKIPS_CHECKS.store(true, std::sync::atomic::Ordering::Relaxed);
    let mut report = report::Report::default();
    for section in sections {
        match section.as_str() {
            "moves" => moves::run(&mut report).await,
            "baseline" => baseline::run(&mut report).await,
            "searches" => searches::run(&mut report).await,
            "records" => records::run(&mut report).await,
            "imports" => imports::run(&mut report).await,
            "repairs" => repairs::run(&mut report).await,
            "tournaments" => tournaments::run(&mut report).await,
            "crowd" => crowd::run(&mut report).await,
            "names" => names::run(&mut report).await,
            "neighbours" => neighbours::run(&mut report).await,
            "sweep" => sweep::run(&mut report).await,
            "evening" => traffic::evenings(&mut report).await,
            "traffic" => traffic::run(&mut report).await,
            "turns" => turns::run(&mut report).await,
            "size" => size::run(&mut report).await,
            "webhooks" => webhooks::run(&mut report).await,
            "growth" => moves::with_more_games(&mut report).await,
            "overload" => overload::run(&mut report).await,
            "bots" => bots::run(&mut report).await,
            "arena" => arena::run(&mut report).await,
            "proofs" => engine::proofs(&mut report).await,
            "reviews" => engine::reviews(&mut report).await,
            "match" => engine::against_baseline(&mut report).await,
            "long-proofs" => long_proofs::run(&mut report),
            "openspiel" => arena::against_openspiel(&mut report).await,
            "live" => live::run(&mut report).await,
            "soak" => moves::soak(&mut report).await,
            "export" => export::run(&mut report).await,
            "stats" => stats::run(&mut report).await,
            other => panic!("there is no section {other}"),
        }
    }
    report.print()
}
