//! The commands, on what the visits have stored.

use crate::load::millis_since;
use crate::report::{Report, Target};
use crate::support::{App, dotbox};
use std::time::Instant;

pub fn run(app: &App, far_url: &str, report: &mut Report) {
    let export = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&export, app.database.command(&["export"])).unwrap();
    let file = export.path().to_str().unwrap();
    for command in [
        "migrate",
        "export",
        "import FILE",
        "stats verify",
        "stats rebuild",
        "healthcheck",
        "openapi",
    ] {
        let [near, far] = [&app.database.url, far_url].map(|url| {
            let mut program = dotbox();
            program.env("DATABASE_URL", url).env("DOTBOX_BIND", &app.server.address);
            let started = Instant::now();
            let output = program
                .args(command.split(' ').map(|it| it.replace("FILE", file)))
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{command}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            millis_since(started)
        });
        report.ratio(
            &format!("`dotbox {command}` far, against near"),
            (far, near),
            "ms",
            Target::None,
        );
    }
}
