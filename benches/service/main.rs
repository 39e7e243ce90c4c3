//! Measures the real program on the embedded Postgres, and prints ratios from one run.
//!
//! `cargo bench` runs the first section below, and `cargo bench -- NAME...` runs others.

mod export;
mod history;
mod load;
mod moves;
mod pgbench;
mod report;
mod stats;
#[path = "../../tests/api/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "it is shared with the tests")]
mod support;
mod wire;

use std::process::ExitCode;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let mut sections: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if sections.is_empty() {
        sections.push("moves".to_owned());
    }
    let mut report = report::Report::default();
    for section in sections {
        match section.as_str() {
            "moves" => moves::run(&mut report).await,
            "soak" => moves::soak(&mut report).await,
            "export" => export::run(&mut report).await,
            "stats" => stats::run(&mut report).await,
            other => panic!("there is no section {other}"),
        }
    }
    report.print()
}
