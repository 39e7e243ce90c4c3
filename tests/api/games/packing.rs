//! An ended game's moves are packed into one row, and nobody can tell.

use crate::support::*;
use rand::prelude::*;

const ALL_MOVES: &str = "select m::text from moves m order by game_id, ply";

#[tokio::test]
async fn every_move_comes_back_with_its_exact_time_by_http_and_by_sql() {
    let app = App::start().await;
    let held = app.database.hold("select from followers for update").await;
    let mut rng = StdRng::seed_from_u64(1);
    let mut games = Vec::new();
    for (side, plies) in [(1, 4), (3, 1), (3, 0), (8, 144), (32, 300)] {
        let mut edges = shuffled_edges(side, side, &mut rng);
        edges.sort_by_key(|edge| side == 32 && edge.row.min(edge.col) < 22);
        let game = app.play(&app.guests(side, side).await, &edges[..plies]).await;
        games.push(if game["turn"].is_null() { game } else { app.resign(&game, 1).await });
    }
    games.push(app.play(&app.guests(2, 2).await, &ONE_BOX).await);
    // Two weeks between moves, and a clock that was set back.
    app.database.run("update live_moves set played_at = played_at + (ply - 200) * interval '14 days 1 microsecond' where ply > 200;
              update live_moves set played_at = played_at - interval '1 hour' where ply = 3").await;
    let read_all = async || {
        let mut answers = vec![json!(app.database.ask(ALL_MOVES))];
        for game in &games {
            for rest in ["/replay", "/moves?after=2", "/positions/0"] {
                answers.push(app.read(&path(game, rest)).await);
            }
        }
        answers
    };
    let before = read_all().await;
    assert_eq!(app.database.number("select count(*) from packed_moves").await, 0);
    drop(held);
    while app.database.number("select count(*) from live_moves").await > 4 {
        assert!(read_all().await == before, "a read during packing");
    }
    assert!(read_all().await == before);
    assert_eq!(app.database.number("select count(*) from packed_moves").await, 4);

    let plan = app.database.ask(&format!(
        "set enable_seqscan = off; explain select * from moves where game_id = '{}'",
        text(&games[0]["id"])
    ));
    assert_eq!(plan.matches("Index Cond: (game_id =").count(), 2, "{plan}");
    app.act(&games[3], "void", json!({})).await.expect(200);
    app.database.verify();
}

#[tokio::test]
async fn a_released_database_is_packed_in_the_background_and_its_readers_notice_nothing() {
    let database = Database::empty().await;
    database.run(include_str!("../stored/v1.sql")).await;
    database.run("create view public.closing as select * from public.moves where closed_after; grant select on public.moves to pg_monitor").await;
    let read = || {
        [
            ALL_MOVES,
            "select count(*) from closing",
            "set role pg_monitor; select count(*) from moves",
        ]
        .map(|sql| database.ask(sql))
    };
    let before = read();
    let _server = database.serve(&[]);
    database.wait_until_packed().await;
    assert_eq!(read(), before);
    database.verify();
}
