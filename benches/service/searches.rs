//! Matchmaking: what a search costs, against another build, and what a crowd does to another pool.

use crate::baseline;
use crate::cpu::CpuTimes;
use crate::load::millis_since;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, json, text};
use crate::wire::Wire;
use futures_util::future::join_all;
use std::time::{Duration, Instant};

const CROWD: usize = 2000;

pub async fn run(report: &mut Report) {
    // An older build has fair play only with the flag.
    let apps = [App::start().await, App::start_build(&baseline::program(), &["--fair-play"]).await];
    for (connections, players) in [(64, CROWD), (1, 300)] {
        let mut costs = [(); 2].map(|()| Vec::new());
        for round in 0..5 {
            for (app, costs) in apps.iter().zip(&mut costs) {
                let tokens = tokens(app, &format!("{connections}-{round}"), players).await;
                let wires = connect(app, connections).await;
                let before = CpuTimes::now(&app.database, &[&app.server]);
                search_all(wires, &tokens).await;
                costs.push(
                    CpuTimes::now(&app.database, &[&app.server]).ms_since(&before) / players as f64,
                );
            }
        }
        let [own, baseline] = costs.map(|costs| median(&costs));
        report.ratio(
            &format!("CPU of a search, {connections} at a time, against the baseline's"),
            (own, baseline),
            "ms",
            Target::AtMost(1.2),
        );
    }
    beside_a_crowd(&apps[0], report).await;
}

async fn beside_a_crowd(app: &App, report: &mut Report) {
    let mut wire = Wire::connect(&app.server.address).await;
    let (mut usual, mut crowded, mut number) = (Vec::new(), Vec::new(), 0);
    let mut lone_search = async || {
        tokio::time::sleep(Duration::from_millis(20)).await;
        number += 1;
        let request = json!({"player_id": format!("lone {number}"), "board": {"box_rows": 5}});
        let sent = Instant::now();
        assert!(wire.send("POST", "/v1/matchmaking", KEY, &request.to_string()).await.0 < 300);
        millis_since(sent)
    };
    for round in 0..5 {
        let (tokens, wires) =
            (tokens(app, &format!("crowd-{round}"), CROWD).await, connect(app, CROWD).await);
        for _ in 0..20 {
            usual.push(lone_search().await);
        }
        // On a thread of its own, so that the crowd's answers do not hold up the lone one's.
        let crowd = tokio::task::spawn_blocking(move || {
            tokio::runtime::Handle::current().block_on(search_all(wires, &tokens))
        });
        while !crowd.is_finished() {
            crowded.push(lone_search().await);
        }
        crowd.await.unwrap();
    }
    let work = "A lone search while 2,000 search another pool, against with nobody";
    report.ratio(work, (median(&crowded), median(&usual)), "ms", Target::AtMost(5.0));
    report.row("The slowest of those", "ms", crowded.into_iter().fold(0.0, f64::max), Target::None);
}

async fn connect(app: &App, connections: usize) -> Vec<Wire> {
    join_all((0..connections).map(|_| Wire::connect(&app.server.address))).await
}

async fn tokens(app: &App, group: &str, players: usize) -> Vec<String> {
    let issue = async |(first, mut wire): (usize, Wire)| {
        let mut tokens = Vec::new();
        for number in (first..players).step_by(8) {
            let request = json!({"player_id": format!("{group} {number}")});
            tokens.push(text(&wire.create("/v1/tokens", KEY, &request).await["token"]).to_owned());
        }
        tokens
    };
    join_all(connect(app, 8).await.into_iter().enumerate().map(issue)).await.concat()
}

/// Every player searches once, and every second one must be matched.
async fn search_all(wires: Vec<Wire>, tokens: &[String]) {
    let connections = wires.len();
    let search = async |(first, mut wire): (usize, Wire)| {
        let mut matched = 0;
        for token in tokens.iter().skip(first).step_by(connections) {
            let terms = r#"{"rated":true,"clock":{"move_seconds":86400}}"#;
            let (status, game) = wire.send("POST", "/v1/matchmaking", token, terms).await;
            assert!(status < 300, "{game}");
            matched += usize::from(game.contains(r#""status":"active""#));
        }
        matched
    };
    assert_eq!(
        join_all(wires.into_iter().enumerate().map(search)).await.iter().sum::<usize>(),
        tokens.len() / 2
    );
}
