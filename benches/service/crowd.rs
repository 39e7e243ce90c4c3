//! A tournament's crowd: what one open page costs, and everyone entering at once.

use crate::distance::far_url;
use crate::load::millis_since;
use crate::moves::FLAGS;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, json, serve_at, text, under};
use crate::wire::Wire;
use futures_util::future::join_all;
use std::cell::Cell;
use std::time::{Duration, Instant};

const FIELDS: [usize; 2] = [1000, 100];
/// What an entrant's page asks for, every few seconds.
const PAGE: [&str; 4] =
    ["", "/standings?limit=1&around=p50", "/standings?limit=20", "/rounds/1?limit=20"];
const RUSH: Duration = Duration::from_secs(3);

pub async fn run(report: &mut Report) {
    watching(report).await;
    for players in FIELDS {
        entering(report, players).await;
    }
}

async fn watching(report: &mut Report) {
    let app = App::start_with(FLAGS).await;
    let mut cups = Vec::new();
    for players in FIELDS {
        cups.push(app.begin(&app.tournament("swiss", players, json!({})).await).await);
    }
    let token = app.post("/v1/tokens", json!({"player_id": "p50"})).await.expect(201);
    let mut wire = Wire::connect(&app.server.address).await;
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..300 {
        for (cup, times) in cups.iter().zip(&mut times) {
            let sent = Instant::now();
            for rest in PAGE {
                let (status, answer) =
                    wire.send("GET", &under(cup, rest), text(&token["token"]), "").await;
                assert_eq!(status, 200, "{answer}");
            }
            times.push(millis_since(sent));
        }
    }
    let work = "One refresh of an entrant's page among 1,000 players, against among 100";
    report.ratio(work, (median(&times[0]), median(&times[1])), "ms", Target::AtMost(1.5));
}

async fn entering(report: &mut Report, players: usize) {
    let app = App::start_with(FLAGS).await;
    let cup = app.tournament("swiss", 0, json!({})).await;
    let mut tokens = Vec::new();
    for number in 0..players {
        let request = json!({"player_id": format!("p{number}")});
        tokens.push(app.post("/v1/tokens", request).await.expect(201));
    }
    let far = serve_at(&far_url(&app.database), FLAGS);
    let (cup, address, entered) = (&cup, &far.address, &Cell::new(0));
    let crowd = join_all(tokens.iter().enumerate().map(async |(number, token)| {
        tokio::time::sleep(RUSH.mul_f64(number as f64 / players as f64)).await;
        let (mut wire, entry) =
            (Wire::connect(address).await, under(cup, &format!("/players/p{number}")));
        let (status, answer) = wire.send("PUT", &entry, text(&token["token"]), "").await;
        assert_eq!(status, 204, "{answer}");
        entered.set(entered.get() + 1);
        wire.shed
    }));
    let bystander = async {
        let (mut wire, mut slowest) = (Wire::connect(address).await, 0.0_f64);
        while entered.get() < players {
            let sent = Instant::now();
            assert_eq!(wire.send("GET", "/v1/games", KEY, "").await.0, 200);
            slowest = slowest.max(millis_since(sent));
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        slowest
    };
    let (shed, slowest) = tokio::join!(crowd, bystander);
    assert_eq!(app.read(&under(cup, "")).await["players"], players);
    let work = format!("503s as {players} players enter in 3 s, with Postgres 2 ms away");
    report.row(&work, "", shed.iter().sum::<usize>() as f64, Target::AtMost(0.0));
    report.row("A bystander's slowest list meanwhile", "ms", slowest, Target::None);
}
