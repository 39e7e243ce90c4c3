//! Starting a round of a large Swiss beside other play, and the standings of a large season.

use crate::load::{Load, millis_since};
use crate::moves::FLAGS;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, Value, board, json, text, under};
use crate::wire::Wire;
use futures_util::future::join_all;
use std::time::{Duration, Instant};

pub async fn run(report: &mut Report) {
    swiss(report).await;
    seasons(report).await;
}

async fn swiss(report: &mut Report) {
    let app = App::start_with(FLAGS).await;
    let cup = app.begin(&app.tournament("swiss", 1000, json!({"board": board(8, 8)})).await).await;
    let mut slowest = 0.0_f64;
    for round in 2..=10 {
        let games = app.games_of(&cup, "active").await;
        assert_eq!(games.len(), 500);
        let resign =
            async |game: &Value| app.resign(game, 1 + text(&game["id"]).as_bytes()[35] % 2).await;
        for games in games[1..].chunks(16) {
            join_all(games.iter().map(resign)).await;
        }
        let last_result = async {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let started = Instant::now();
            resign(&games[0]).await;
            app.wait_until(&cup, "round", json!(round)).await;
            slowest = slowest.max(started.elapsed().as_secs_f64());
        };
        // The load fails if any of its moves gets a 503.
        tokio::join!(
            Load { time: Duration::from_secs(3), as_apps: true, ..Load::USUAL }.play(&app.server),
            last_result
        );
    }
    report.row(
        "The slowest of nine rounds of a 1,000-player Swiss to begin, beside full load",
        "seconds",
        slowest,
        Target::AtMost(3.0),
    );
}

async fn seasons(report: &mut Report) {
    let app = App::start().await;
    let seasons = [season(&app, 100_000).await, season(&app, 100).await];
    let mut wire = Wire::connect(&app.server.address).await;
    for (place, query) in [("top", ""), ("middle", "?around=1")] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..300 {
            for (season, times) in seasons.iter().zip(&mut times) {
                let sent = Instant::now();
                let (status, page) =
                    wire.send("GET", &under(season, &format!("/standings{query}")), KEY, "").await;
                times.push(millis_since(sent));
                assert_eq!((status, page.matches("rank").count()), (200, 50));
            }
        }
        let work = format!("A page at the {place} of a season of 100,000, against one of 100");
        report.ratio(&work, (median(&times[0]), median(&times[1])), "ms", Target::AtMost(2.0));
    }
}

/// An arena whose entrants have had up to 450 games. Player `1` is near its middle.
async fn season(app: &App, entrants: u32) -> Value {
    let arena = app.tournament("arena", 0, json!({})).await;
    let id = text(&arena["id"]);
    let fill = format!(
        "insert into players (id) select generate_series(1, {entrants}) on conflict do nothing;
         insert into entrants (tournament_id, player, entered_at, wins, losses, draws)
         select '{id}', key, now(), case id when '1' then 25 else 200 * random() ^ 3 end, 200 * random() ^ 3, 50 * random() ^ 3
         from players where id::int <= {entrants};
         update tournaments set players = {entrants} where id = '{id}';
         analyze"
    );
    app.database.run(&fill).await;
    for (table, columns) in
        [("arena_point_counts", "half_points"), ("arena_game_counts", "half_points, games")]
    {
        let count = format!(
            "insert into {table} select tournament_id, {columns}, count(*) from entrants where tournament_id = '{id}' and games > 0 group by 1, {columns}"
        );
        app.database.run(&count).await;
    }
    arena
}
