//! This build against another, which `BASELINE` names, in alternating rounds.

use crate::load::Load;
use crate::moves::FLAGS;
use crate::report::{Report, Target};
use crate::support::App;
use std::time::Duration;

pub fn program() -> String {
    std::env::var("BASELINE").expect("set BASELINE to another dotbox program")
}

pub async fn run(report: &mut Report) {
    let apps = [App::start_with(FLAGS).await, App::start_build(&program(), FLAGS).await];
    let alone = Load { connections: 1, time: Duration::from_secs(2), ..Load::USUAL };
    for (work, load) in [
        ("Durable moves, against the baseline's", Load::USUAL),
        ("The same with players' tokens and clocks", Load { as_apps: true, ..Load::USUAL }),
        ("The same from one client", alone),
    ] {
        report.ratio(work, load.by_turns(apps.each_ref()).await, "a second", Target::AtLeast(0.85));
    }
}
