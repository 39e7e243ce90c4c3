//! What one player, within the default limits, can cost another.

use crate::distance::far_url;
use crate::load::{millis_since, peak_memory};
use crate::report::{Report, Target};
use crate::support::{
    App, Server, Value, between, board, json, path, serve_at, shuffled_edges, text,
};
use crate::wire::Wire;
use futures_util::future::join_all;
use rand::prelude::*;
use std::time::{Duration, Instant};

const AT_ONCE: usize = 200;

pub async fn run(report: &mut Report) {
    let app = App::start().await;
    let large = app.create(between("hog", "other", json!({"board": board(32, 32)}))).await;
    app.play(&large, &shuffled_edges(32, 32, &mut StdRng::seed_from_u64(1))).await;
    let far = serve_at(&far_url(&app.database), &[]);
    for (method, address, server) in [
        ("GET", "GAME/replay.svg", &app.server),
        ("GET", "GAME/board.svg", &app.server),
        ("GET", "GAME/replay", &app.server),
        ("GET", "GAME/replay?format=csv", &app.server),
        ("GET", "GAME/moves", &app.server),
        ("GET", "GAME", &app.server),
        ("GET", "GAME?wait=30", &app.server),
        ("GET", "GAME/positions/2000", &app.server),
        ("GET", "/v1/games", &app.server),
        ("GET", "/v1/players/hog/stats", &far),
        ("GET", "/v1/leaderboard?by=wins&since=YEAR-01-01", &app.server),
        ("PUT", "/v1/players/hog/blocks/other", &far),
    ] {
        let work = format!("{AT_ONCE} at once of `{method} {address}`");
        let (address, token) =
            (address.replace("GAME", &path(&large, "")), token(&app, "hog").await);
        let wires = join_all((0..AT_ONCE).map(|_| Wire::connect(&server.address))).await;
        let flood = async move {
            let with_gzip = format!("{token}\r\naccept-encoding: gzip");
            let ask = async |(number, mut wire): (usize, Wire)| {
                let address = address.replace("YEAR", &(1980 + number % 45).to_string());
                for _ in 0..2 {
                    assert!(wire.send(method, &address, &with_gzip, "").await.0 < 300, "{address}");
                }
            };
            join_all(wires.into_iter().enumerate().map(ask)).await;
        };
        beside(&app, server, &work, flood, report).await;
    }
    bots(&app, report).await;
    unread_streams(&app, report).await;
}

async fn token(app: &App, player: &str) -> String {
    text(&app.post("/v1/tokens", json!({"player_id": player})).await.expect(201)["token"])
        .to_owned()
}

/// The mean time of a bystander's move and list during `flood`, against before it.
async fn beside(
    app: &App,
    server: &Server,
    work: &str,
    flood: impl Future<Output = ()> + Send + 'static,
    report: &mut Report,
) {
    let name = uuid::Uuid::now_v7().to_string();
    let (token, mut wire) = (token(app, &name).await, Wire::connect(&server.address).await);
    let game = app
        .create(between(&name, "partner", json!({"board": board(16, 16), "first_seat": 1})))
        .await;
    let (partner, moves) = (self::token(app, "partner").await, path(&game, "/moves"));
    let mut edges = (0..=16)
        .flat_map(|row| (0..16).map(move |col| crate::support::h(row, col)))
        .zip([&token, &partner].into_iter().cycle());
    let mut play = async || {
        tokio::time::sleep(Duration::from_millis(25)).await;
        let ((edge, mover), sent) = (edges.next().unwrap(), Instant::now());
        wire.create(&moves, mover, &json!({"edge": edge})).await;
        assert_eq!(wire.send("GET", "/v1/games", &token, "").await.0, 200);
        millis_since(sent)
    };
    let mut times = [Vec::new(), Vec::new()];
    play().await;
    for _ in 0..30 {
        times[0].push(play().await);
    }
    // On a thread of its own, so that reading its answers does not hold up the bystander's.
    let flood = tokio::task::spawn_blocking(|| tokio::runtime::Handle::current().block_on(flood));
    while times[1].is_empty() || !flood.is_finished() && times[1].len() < 200 {
        times[1].push(play().await);
    }
    flood.await.unwrap();
    let [usual, flooded] = times.map(|it| it.iter().sum::<f64>() / it.len() as f64);
    report.ratio(
        &format!("A bystander beside {work}"),
        (flooded, usual),
        "ms",
        Target::AtMost(5.0),
    );
}

async fn bots(app: &App, report: &mut Report) {
    let against_expert = |player: &str, more: Value| {
        let seats = json!([{"player_id": player}, {"bot": "expert"}]);
        app.create(crate::support::merged(json!({"seats": seats, "first_seat": 2}), more))
    };
    let mut answer_times = Vec::new();
    for hogs_games in [AT_ONCE, 0] {
        let mut total = 0.0;
        for _ in 0..4 {
            let size = json!({"board": board(4, 4)});
            let hogs = join_all((0..hogs_games).map(|_| against_expert("hog", size.clone()))).await;
            let sent = Instant::now();
            let terms = json!({"board": board(4, 4), "clock": {"move_seconds": 1}});
            assert_eq!(app.changed(&against_expert("lone", terms).await).await["ply"], 1);
            total += millis_since(sent);
            join_all(hogs.iter().map(|game| app.changed(game))).await;
        }
        answer_times.push(total / 4.0);
    }
    let work = "A bot's answer beside one player's 200 games against `expert`";
    report.ratio(work, (answer_times[0], answer_times[1]), "ms", Target::AtMost(5.0));
}

async fn unread_streams(app: &App, report: &mut Report) {
    let seats = json!([{"player_id": "host"}, {"player_id": "guest", "open": true}]);
    for _ in 0..10 {
        join_all((0..100).map(|_| app.create(json!({"seats": seats, "board": board(32, 32)}))))
            .await;
    }
    let token = token(app, "guest").await;
    let mut wires = join_all((0..100).map(|_| Wire::connect(&app.server.address))).await;
    let streams = wires
        .iter_mut()
        .map(|wire| wire.send_for_head("GET", "/v1/players/guest/events", &token, ""));
    join_all(streams).await;
    tokio::time::sleep(Duration::from_secs(10)).await;
    let work =
        "Peak memory after all that, and 100 unread streams of a player with 1,000 games of 32x32";
    report.row(work, "MB", peak_memory(&app.server), Target::AtMost(150.0));
}
