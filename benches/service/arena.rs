//! How strong each level is, in whole 8x8 games through the service.

use crate::report::{Report, Target};
use crate::support::{App, KEY, Value, items, json, path, text};
use chrono::DateTime;
use futures_util::{StreamExt, stream};
use rand::prelude::*;
use std::process::Command;

const GAMES: u64 = 20;
const OPENSPIEL_GAMES: &str = "20";
/// A thread for each game that is being played, so that every move gets its full time.
const AT_ONCE: usize = 2;

pub async fn run(report: &mut Report) {
    let app = App::start_with(&["--bot-threads", &AT_ONCE.to_string()]).await;
    for (level, opponent, least) in [
        ("medium", Some("easy"), 0.75),
        ("hard", Some("medium"), 0.75),
        ("expert", Some("hard"), 0.75),
        ("expert", None, 0.98),
    ] {
        let play = async |number: u64| {
            let seats = json!([{"bot": level}, {"bot": opponent}]);
            let mut game = app.create(json!({"seats": seats, "first_seat": 1 + number % 2})).await;
            if opponent.is_none() {
                return app.play_carefully(game, 2, &mut StdRng::seed_from_u64(number)).await;
            }
            while game["status"] == "active" {
                game = app.changed(&game).await;
            }
            game
        };
        let games: Vec<Value> =
            stream::iter(0..GAMES).map(play).buffer_unordered(AT_ONCE).collect().await;
        let opponent = opponent.map_or("a careful player".to_owned(), |level| format!("`{level}`"));
        tally(report, &app, &format!("`{level}` against {opponent}"), &games, least).await;
    }
}

/// It needs `python3` with `pip install open-spiel`.
pub async fn against_openspiel(report: &mut Report) {
    let app = App::start().await;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/openspiel_player.py");
    let status =
        Command::new("python3").args([script, &app.base, OPENSPIEL_GAMES]).env("KEY", KEY).status();
    assert!(status.unwrap().success());
    let games = app.read("/v1/games").await;
    tally(report, &app, "`expert` against OpenSpiel's MCTS", items(&games), 0.98).await;
}

/// For seat 1.
async fn tally(report: &mut Report, app: &App, work: &str, games: &[Value], least: f64) {
    let (mut wins, mut draws, mut margin, mut slowest) = (0, 0, 0, 0);
    for game in games {
        assert_eq!(game["result"]["reason"], "completed");
        let [own, other] = [0, 1].map(|seat| game["seats"][seat]["score"].as_i64().unwrap());
        (wins, draws, margin) =
            (wins + u32::from(own > other), draws + u32::from(own == other), margin + own - other);
        let time = |made: &Value| DateTime::parse_from_rfc3339(text(&made["played_at"])).unwrap();
        let moves = app.read(&path(game, "/moves")).await;
        let own_turns = items(&moves).windows(2).filter(|pair| pair[1]["seat"] == 1);
        slowest = own_turns
            .map(|pair| (time(&pair[1]) - time(&pair[0])).num_milliseconds())
            .fold(slowest, i64::max);
    }
    let count = games.len() as f64;
    let measured = format!(
        "{wins} won and {draws} drawn of {count}; mean margin {:.0}; slowest move {slowest} ms",
        margin as f64 / count
    );
    eprintln!("{work}: {measured}");
    report.row(work, &measured, f64::from(wins) / count, Target::AtLeast(least));
}
