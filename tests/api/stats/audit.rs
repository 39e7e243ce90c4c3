use super::tally::play_many;
use crate::support::*;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};

#[tokio::test]
async fn verify_finds_each_kind_of_damage_and_rebuild_mends_it() {
    let app = App::start().await;
    play_many(&app, std::slice::from_ref(&app), 4, 0).await;
    let whole = app.read("/v1/leaderboard?by=wins").await;
    for (table, damage) in [
        ("game_totals", "update game_totals set draws = draws + 1 where day = 'infinity'"),
        ("opening_totals", "delete from opening_totals where orientation = 'h'"),
        (
            "player_totals",
            "insert into player_totals select 999, '2020-01-01', 1, 1, 1, 0, 0, 1, 0, true, true, true, 'human'",
        ),
        (
            "bot_totals",
            "insert into bot_totals values ('2020-01-01', 1, 1, false, 'bot', 'easy', 1, 0, 0)",
        ),
        ("active_totals", "update active_totals set players = players + 1"),
        ("metadata_entries", "update metadata_entries set hash = hash || 'x'"),
        ("pair_totals", "update pair_totals set wins = losses + 9"),
        (
            "standings",
            "update standings set best_streak = 99 where player = (select min(player) from standings)",
        ),
        (
            "ratings",
            "update ratings set rating = rating + 0.001 where player = (select min(player) from ratings)",
        ),
        (
            "leaderboard_entries",
            "update leaderboard_entries set score = 500 where player = (select min(player) from leaderboard_entries)",
        ),
        ("leaderboard_counts", "update leaderboard_counts set players = players + 1"),
    ] {
        app.database.run(damage).await;
        let found = app.database.dotbox().args(["stats", "verify"]).output().unwrap();
        assert_eq!(found.status.code(), Some(1), "{table}");
        assert!(
            String::from_utf8_lossy(&found.stdout).starts_with(&format!("{table}: ")),
            "{found:?}"
        );
        app.database.command(&["stats", "rebuild"]);
        app.database.verify();
    }
    assert_eq!(app.read("/v1/leaderboard?by=wins").await, whole);
}

#[tokio::test(flavor = "multi_thread")]
async fn verify_and_rebuild_are_right_while_games_go_on() {
    let app = App::start().await;
    let done = AtomicBool::new(false);
    let runtime = tokio::runtime::Handle::current();
    std::thread::scope(|scope| {
        let playing = scope.spawn(|| {
            for seed in (0..).step_by(10).take(300).take_while(|_| !done.load(Ordering::SeqCst)) {
                runtime.block_on(play_many(&app, std::slice::from_ref(&app), 2, seed));
            }
        });
        for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"] {
            app.database.ask(
                "select from ledger for update; update standings set rating = 900 where rating > 0",
            );
            app.database.command(&["stats", "rebuild", "--time-zone", zone]);
            app.database.verify();
        }
        done.store(true, Ordering::SeqCst);
        playing.join().unwrap();
    });
    app.database.verify();
}

#[tokio::test]
async fn an_interrupted_rebuild_leaves_the_old_figures_whole() {
    let app = App::start().await;
    play_many(&app, std::slice::from_ref(&app), 2, 0).await;
    app.database.run("update game_totals set draws = 7").await;
    let before = app.database.dump();

    // This is the last table that a rebuild writes, so it stops with the others written.
    let blocker = app.database.hold("lock table leaderboard_counts in share mode").await;
    let mut command = app.database.dotbox();
    let mut rebuild = command
        .args(["stats", "rebuild", "--time-zone", "Pacific/Kiritimati"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    app.database.wait_until_blocked().await;
    assert!(failure_of(app.database.dotbox().args(["stats", "verify"])).contains("another"));
    rebuild.kill().unwrap();
    rebuild.wait().unwrap();
    drop(blocker);

    assert_eq!(app.database.dump(), before);
    app.play(&app.guests(1, 1).await, &ONE_BOX).await;
}
