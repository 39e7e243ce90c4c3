//! Runs the tests in `tests/browser`, each file against a service of its own.

use crate::support::*;
use std::process::Command;

async fn run(file: &str) {
    // The origin of a page that frames ours. The tests serve it on this port.
    let portal = format!("http://localhost:{}", free_port());
    let brand = crate::pages::made_up_brand();
    let app = App::start_with(
        &[
            Receiver::ALLOW,
            &[
                "--pages",
                if file == "brand" { brand.path().to_str().unwrap() } else { "" },
                "--read-key",
                READ_KEY,
                "--cors-origin",
                &portal,
                "--cors-origin",
                if file == "host" { "*" } else { "" },
            ],
        ]
        .concat(),
    )
    .await;
    let mut node = Command::new("node");
    node.current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "--test",
        "--test-reporter=spec",
        &format!("tests/browser/{file}.test.mjs"),
    ]);
    node.env("API", &app.base).env("KEY", KEY).env("READ_KEY", READ_KEY).env("PORTAL", portal);
    let output = node
        .env("SCREENSHOTS", concat!(env!("CARGO_TARGET_TMPDIR"), "/screenshots"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && !report.contains("pass 0"),
        "{report}{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

macro_rules! files {
    ($($file:ident),+) => {$(
        #[tokio::test]
        #[ignore = "needs Chromium, and `npm ci` in .ci"]
        async fn $file() {
            run(stringify!($file)).await;
        }
    )+};
}

files!(
    accessibility,
    bot,
    brand,
    calls,
    client,
    console,
    docs,
    fingers,
    home,
    host,
    learn,
    network,
    play,
    replay,
    stats,
    telling,
    tournament
);
