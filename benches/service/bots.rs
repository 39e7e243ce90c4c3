//! What the engine proves in its time, and what thinking bots cost those who play beside them.

use crate::load::Load;
use crate::report::{Report, Target, median};
use crate::support::{App, board, items, json};
use futures_util::future::join_all;
use std::time::{Duration, Instant};

const BOT_GAMES: usize = 50;

pub async fn run(report: &mut Report) {
    let app = App::start().await;
    let started = Instant::now();
    for (rows, cols, value) in [(1, 1, -1), (1, 2, 0), (2, 2, 2), (2, 3, -2), (3, 3, -3)] {
        let request = json!({"board": board(rows, cols), "time_ms": 10_000});
        let analysis = app.post("/v1/analysis", request).await.expect(200);
        assert!(analysis["exact"] == true && analysis["value"] == value, "{analysis}");
    }
    let seconds = started.elapsed().as_secs_f64();
    report.row(
        "Proving the five empty boards from 1x1 to 3x3",
        "seconds",
        seconds,
        Target::AtMost(10.0),
    );

    let human = Load { connections: 1, time: Duration::from_secs(3), ..Load::USUAL };
    let (mut alone, mut beside) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        alone.push(human.play(&app.server).await.median());
        let request = json!({"seats": [{"bot": "expert"}, {"bot": "expert"}]});
        join_all((0..BOT_GAMES).map(|_| app.create(request.clone()))).await;
        beside.push(human.play(&app.server).await.median());
        let running = app.read("/v1/games?kind=bot&status=active").await;
        assert!(
            items(&running).len() == BOT_GAMES && items(&running).iter().all(|it| it["ply"] != 0)
        );
        for game in items(&running) {
            app.act(game, "abort", json!({})).await.expect(200);
        }
    }
    let work = "A person's move beside 50 games of `expert` against itself, against beside none";
    report.ratio(work, (median(&beside), median(&alone)), "ms", Target::AtMost(2.0));
}
