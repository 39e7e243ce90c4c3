//! Every statistics route, and a player's lists, at ten thousand games and at ten times that, or at `GAMES`.

use crate::history;
use crate::load::millis_since;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, between, json, path};
use crate::wire::Wire;
use chrono::{TimeDelta, Utc};
use std::time::Instant;

const ROUNDS: usize = 300;

struct Site {
    app: App,
    /// What stands for each placeholder of [`ROUTES`] in this database.
    fillers: [(&'static str, String); 5],
}

const ROUTES: [&str; 29] = [
    "GAME",
    "/v1/stats",
    "/v1/stats?since=WEEK&rated=true",
    "/v1/stats/daily",
    "/v1/stats/daily?rated=true&box_cols=2",
    "/v1/stats/bots",
    "/v1/stats/bots?since=WEEK",
    "/v1/stats/boards",
    "/v1/stats/players",
    "/v1/stats/openings?box_rows=1&box_cols=2",
    "/v1/stats/openings?box_rows=1&box_cols=2&since=WEEK",
    "/v1/players/1/stats",
    "/v1/players/1/stats?since=WEEK",
    "/v1/players/1/versus/2",
    "/v1/players/1/versus/2?since=WEEK",
    "/v1/players/1/ratings",
    "/v1/players/1/ratings?until=HALF_YEAR",
    "/v1/leaderboard?by=rating",
    "/v1/leaderboard?by=rating&around=LOW_RATING",
    "/v1/leaderboard?by=wins",
    "/v1/leaderboard?by=wins&around=LOW_WINS",
    "/v1/leaderboard?by=wins&since=WEEK",
    "/v1/leaderboard?by=wins&rated=true&around=LOW_WINS",
    "/v1/games?player_id=1",
    "/v1/games?player_id=1&to_move=true",
    "/v1/games",
    "/v1/games?player_id=1&order=ended",
    "/v1/games?metadata_key=order&metadata_value=5000",
    "/v1/games?metadata_key=region&metadata_value=3",
];

impl Site {
    async fn with(games: u32, report: &mut Report) -> Self {
        let app = App::start().await;
        history::fill(&app, games).await;
        for command in ["rebuild", "verify"] {
            let started = Instant::now();
            app.database.command(&["stats", command]);
            report.row(
                &format!("`stats {command}` of {games} games"),
                "seconds",
                started.elapsed().as_secs_f64(),
                Target::None,
            );
        }
        app.database.run("vacuum analyze").await;
        let mut game = json!(null);
        for first_seat in [1, 2].repeat(5) {
            game = app.create(between("1", "2", json!({"first_seat": first_seat}))).await;
        }
        let near_bottom = async |board: &str| {
            let sql = format!(
                "select player from leaderboard_entries e where board = '{board}'
                 and exists (select from ratings where player = e.player) order by score, player offset 25 limit 1"
            );
            app.database.number(&sql).await.to_string()
        };
        let ago = |days| (Utc::now() - TimeDelta::days(days)).date_naive().to_string();
        let fillers = [
            ("GAME", path(&game, "")),
            ("WEEK", ago(7)),
            ("HALF_YEAR", ago(182)),
            ("LOW_RATING", near_bottom("rating").await),
            ("LOW_WINS", near_bottom("wins").await),
        ];
        Self { app, fillers }
    }
}

pub async fn run(report: &mut Report) {
    let many = std::env::var("GAMES").map_or(100_000, |games| games.parse().unwrap());
    let sites = [Site::with(10_000, report).await, Site::with(many, report).await];
    let mut wires = [
        Wire::connect(&sites[0].app.server.address).await,
        Wire::connect(&sites[1].app.server.address).await,
    ];
    let mut plain_fetch = None;
    for route in ROUTES {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for ((site, wire), times) in sites.iter().zip(&mut wires).zip(&mut times) {
                let address = site
                    .fillers
                    .iter()
                    .fold(route.to_owned(), |route, (name, value)| route.replace(name, value));
                let sent = Instant::now();
                let (status, answer) = wire.send("GET", &address, KEY, "").await;
                times.push(millis_since(sent));
                assert!(status == 200 && !answer.contains(r#""data":[]"#), "{address}: {answer}");
            }
        }
        let [small, large] = times.each_ref().map(|times| median(times));
        let fetches = large / *plain_fetch.get_or_insert(large);
        // Twice the time at ten thousand games is allowed, or else five plain fetches.
        let target = if fetches < 5.0 { Target::None } else { Target::AtMost(2.0) };
        let measured = format!(
            "{large:.2} / {small:.2} ms; {fetches:.1} fetches; first {:.0} ms",
            times[1][0]
        );
        report.row(
            &format!("`{}`", route.replace("GAME", "/v1/games/{id}")),
            &measured,
            large / small,
            target,
        );
        if route == "/v1/leaderboard?by=wins&since=WEEK" {
            report.row(
                "Its first request, with nothing cached",
                "ms",
                times[1][0],
                Target::AtMost(200.0),
            );
        }
    }

    let started = Instant::now();
    sites[1].app.delete("/v1/players/1").await.expect(204);
    report.row(
        &format!("Erasing the player with {} games", many / 20),
        "seconds",
        started.elapsed().as_secs_f64(),
        Target::None,
    );
}
