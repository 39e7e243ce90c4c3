//! Putting things right at scale: the start after an outage, voiding, and erasure.

use crate::load::millis_since;
use crate::report::{Report, Target, median};
use crate::support::{App, Value, between, board, eventually, json};
use std::time::{Duration, Instant};

pub async fn run(report: &mut Report) {
    after_an_outage(report).await;
    voiding(report).await;
    a_long_history(report).await;
}

async fn after_an_outage(report: &mut Report) {
    let mut first_answers = Vec::new();
    for copies in [50_000, 0] {
        let mut app = App::start().await;
        let game = app.create(json!({"clock": {"move_seconds": 600}})).await;
        app.server.kill();
        app.database.run(&format!(
                "insert into games select copy.* from games g, generate_series(1, {copies}) as n,
                     jsonb_populate_record(g, jsonb_build_object('id', md5(n::text))) as copy;
                 insert into seats select id, player, null, seat, open, entry from games, seats where id <> game_id;
                 analyze"
            )).await;
        tokio::time::sleep(Duration::from_secs(3)).await;

        let started = Instant::now();
        let server = app.database.serve(&[]);
        assert_ne!(server.client().refresh(&game).await["clock"]["credited_ms"], 0);
        first_answers.push(millis_since(started));
        if copies > 0 {
            let sweeping = "select count(sweep_from) from outages";
            eventually("the sweep ends", async || app.database.number(sweeping).await == 0).await;
            report.row(
                "Crediting 50,000 games that nobody asks for",
                "seconds",
                started.elapsed().as_secs_f64(),
                Target::None,
            );
        }
    }
    let work = "From the start to the first answer with 50,000 running clocks, against with one";
    report.ratio(work, (first_answers[0], first_answers[1]), "ms", Target::None);
    report.row("The difference", "ms", first_answers[0] - first_answers[1], Target::AtMost(2000.0));
}

async fn rated_game(app: &App, player: &str, loser: u8) -> Value {
    let request =
        between(player, &format!("{player}'s rival"), json!({"rated": true, "board": board(1, 1)}));
    app.play_and_resign(&app.create(request).await, loser).await
}

async fn voiding(report: &mut Report) {
    let app = App::start().await;
    for (player, games) in [("veteran", 100_000), ("newcomer", 10)] {
        app.database.copy_game(&rated_game(&app, player, 1).await, games - 1).await;
    }
    app.database.run("update games set winner = 1 + (hashint8(end_seq) & 1)").await;
    app.database.command(&["stats", "rebuild"]);
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..30 {
        for (player, times) in ["veteran", "newcomer"].iter().zip(&mut times) {
            let game = rated_game(&app, player, 2).await;
            let sent = Instant::now();
            app.act(&game, "void", json!({})).await.expect(200);
            times.push(millis_since(sent));
        }
    }
    let work = "Voiding a game of a player with 100,000, against one with 10";
    report.ratio(work, (median(&times[0]), median(&times[1])), "ms", Target::AtMost(2.0));
}

async fn a_long_history(report: &mut Report) {
    let app = App::start().await;
    let game = rated_game(&app, "veteran", 1).await;
    for _ in 0..10 {
        app.database.copy_game(&game, 50_000).await;
    }
    let behind = "select last_end_seq - end_seq from ledger, followers where task = 'player_games'";
    while app.database.number(behind).await > 0 {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..30 {
        for (filter, times) in ["&status=aborted", ""].iter().zip(&mut times) {
            let sent = Instant::now();
            app.read(&format!("/v1/games?player_id=veteran&limit=1{filter}")).await;
            times.push(millis_since(sent));
        }
    }
    let work = "A list that none of a player's 500,000 games passes, against one with no filter";
    report.ratio(work, (median(&times[0]), median(&times[1])), "ms", Target::AtMost(2.0));

    let started = Instant::now();
    app.delete("/v1/players/veteran").await.expect(204);
    report.row(
        "Erasing that player, until the answer",
        "seconds",
        started.elapsed().as_secs_f64(),
        Target::None,
    );
    while app.database.number("select count(*) from erasures").await > 0 {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    report.row(
        "The same, until every game is rewritten",
        "seconds",
        started.elapsed().as_secs_f64(),
        Target::None,
    );
}
