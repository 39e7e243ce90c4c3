//! Whole 8x8 games as records, against another build: importing, fetching a replay, and exporting.

use crate::baseline;
use crate::load::Load;
use crate::report::{Report, Target, median};
use crate::support::{App, Database, json, shuffled_edges};
use dotbox::rules::{Position, Seat, Size};
use rand::prelude::*;
use std::io::Write;
use std::time::Instant;

const GAMES: usize = 3000;

pub async fn run(report: &mut Report) {
    let programs = [env!("CARGO_BIN_EXE_dotbox").to_owned(), baseline::program()];
    let apps =
        [App::start_build(&programs[0], &[]).await, App::start_build(&programs[1], &[]).await];
    let mut imports = [Vec::new(), Vec::new()];
    let mut linked = [Vec::new(), Vec::new()];
    for round in 0..3 {
        for ((app, program), rates) in apps.iter().zip(&programs).zip(&mut imports) {
            rates.push(import(&app.database, program, round, &[]));
        }
        for (program, rates) in programs.iter().zip(&mut linked) {
            // Making the tables is no part of importing.
            let database = Database::empty().await;
            assert!(database.build(program).arg("migrate").output().unwrap().status.success());
            rates.push(import(&database, program, round, &["--link-players"]));
        }
    }
    for (work, [own, baseline]) in [
        ("Importing 8x8 games, against the baseline", imports),
        ("The same, rated and with `--link-players`", linked),
    ] {
        report.ratio(work, (median(&own), median(&baseline)), "a second", Target::AtLeast(0.7));
    }

    crate::history::wait_until_indexed(&apps[0].database).await;
    let ids = apps.each_ref().map(|app| {
        &*app
            .database
            .ask("select id from games")
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
            .leak()
    });
    let (mut fetches, mut exports) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for _ in 0..3 {
        for (which, app) in apps.iter().enumerate() {
            fetches[which]
                .push(Load::USUAL.fetch(&app.server, ids[which], "/replay").await.per_second);
            let started = Instant::now();
            assert_eq!(crate::export::count_lines(app).await, 3 * GAMES);
            exports[which].push(3.0 * GAMES as f64 / started.elapsed().as_secs_f64());
        }
    }
    for (work, [own, baseline]) in
        [("Fetching an 8x8 replay", fetches), ("Exporting 8x8 games", exports)]
    {
        report.ratio(
            &format!("{work}, against the baseline"),
            (median(&own), median(&baseline)),
            "a second",
            Target::None,
        );
    }
}

/// Imports a file of new games, and returns how many that was a second.
fn import(database: &Database, program: &str, round: u64, flags: &[&str]) -> f64 {
    let mut rng = StdRng::seed_from_u64(round);
    let mut file = tempfile::NamedTempFile::new().unwrap();
    for number in 0..GAMES {
        let mut position = Position::new(Size::default(), Seat::One);
        let mut time =
            chrono::DateTime::from_timestamp_secs(1_700_000_000 + 600 * number as i64).unwrap();
        let play = |edge| {
            let it = position.play(edge).unwrap();
            time += chrono::TimeDelta::milliseconds(rng.random_range(500..9000));
            json!({"ply": it.ply, "seat": it.seat, "edge": edge, "boxes": it.boxes, "extra_turn": it.extra_turn, "scores": it.scores, "played_at": time})
        };
        let moves: Vec<_> =
            shuffled_edges(8, 8, &mut StdRng::seed_from_u64(round << 32 | number as u64))
                .into_iter()
                .map(play)
                .collect();
        let seats = ["a", "b"]
            .map(|side| json!({"player_id": format!("{side}{}", rng.random_range(0..500))}));
        let record = json!({"format": "dotbox-replay", "game_id": format!("{round}-{number}"), "seats": seats, "rated": true, "ended_at": time, "moves": moves});
        file.write_all(format!("{record}\n").as_bytes()).unwrap();
    }
    let started = Instant::now();
    let output =
        database.build(program).arg("import").args(flags).arg(file.path()).output().unwrap();
    assert!(output.stdout.starts_with(format!("{GAMES} games imported").as_bytes()), "{output:?}");
    GAMES as f64 / started.elapsed().as_secs_f64()
}
