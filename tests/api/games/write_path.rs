use crate::support::*;
use futures_util::future::join_all;
use rand::prelude::*;

#[tokio::test]
async fn games_played_at_once_keep_every_move_and_are_each_counted_once() {
    let app = App::start().await;
    let play = async |seed| {
        let edges = shuffled_edges(2, 3, &mut StdRng::seed_from_u64(seed));
        let game = app.play(&app.guests(2, 3).await, &edges).await;
        let stored: Vec<_> = items(&app.read(&path(&game, "/moves")).await)
            .iter()
            .map(|it| it["edge"].clone())
            .collect();
        assert_eq!(json!(stored), json!(edges));
    };
    join_all((0..40).map(play)).await;
    assert_eq!(app.read("/v1/stats").await["finished"], 40);
    assert_eq!(app.database.number("select count(distinct end_seq) from games").await, 40);
}

#[tokio::test]
async fn a_locked_game_delays_no_other() {
    let app = App::start().await;
    let (stepping, ending) =
        (app.guests(1, 1).await, app.play(&app.guests(1, 1).await, &ONE_BOX[..3]).await);
    let locks = (app.database.lock_game(&stepping).await, app.database.lock_game(&ending).await);

    let others = async {
        for _ in 0..3 {
            assert_eq!(app.play(&app.guests(1, 1).await, &ONE_BOX).await["status"], "finished");
        }
        assert_eq!(app.refresh(&stepping).await["ply"], 0);
        drop(locks);
    };
    let (step, end, ()) =
        tokio::join!(app.draw(&stepping, h(0, 0)), app.draw(&ending, v(0, 1)), others);
    assert_eq!((step.status, end.status), (201, 201));
}

#[tokio::test]
async fn a_game_that_stays_locked_gives_503_and_changes_nothing() {
    let app = App::start().await;
    let game = app.guests(1, 1).await;
    let lock = app.database.lock_game(&game).await;
    let reply = app.draw(&game, h(0, 0)).await;
    assert_eq!(reply.header("retry-after"), "1");
    reply.refused("unavailable");
    drop(lock);
    app.draw(&game, h(0, 0)).await.expect(201);
}

#[tokio::test]
async fn a_statement_that_fails_for_one_game_fails_no_other_and_stores_nothing() {
    let app = App::start().await;
    app.database.run("alter table live_moves add constraint no_column_7 check (col <> 7)").await;
    let games = join_all((0..24).map(|_| app.guests(8, 8))).await;
    let replies =
        join_all(games.iter().enumerate().map(|(n, game)| app.draw(game, h(0, n as u8 % 8)))).await;
    for (n, (game, reply)) in games.iter().zip(replies).enumerate() {
        let (status, ply) = if n % 8 == 7 { (500, 0) } else { (201, 1) };
        assert!(!reply.text.contains("no_column_7"));
        assert_eq!((reply.status, &app.refresh(game).await["ply"]), (status, &json!(ply)));
    }
}

#[tokio::test]
async fn moves_and_offers_in_one_batch_all_land() {
    let app = App::start().await;
    let games = join_all((0..9).map(|_| app.guests(2, 2))).await;
    let lock = app.database.hold("lock live_moves in share mode").await;
    let act = async |(n, game): (usize, &Value)| match n % 2 {
        0 => app.draw(game, h(0, 0)).await.expect(201),
        _ => app.act(game, "draw", json!({"seat": 1, "action": "offer"})).await.expect(200),
    };
    let the_rest = async {
        app.wait_for_writer_to_get(1).await;
        let release = async {
            app.wait_for_writer_to_get(9).await;
            drop(lock);
        };
        tokio::join!(join_all(games.iter().enumerate().skip(1).map(act)), release)
    };
    tokio::join!(act((0, &games[0])), the_rest);
    assert_eq!(app.database.number("select count(*) from games where version = 2").await, 9);
    assert_eq!(app.database.number("select count(draw_offered_by) from games").await, 4);
}

#[tokio::test]
async fn ordinary_moves_change_no_indexed_column() {
    let mut app = App::start().await;
    let edges = shuffled_edges(3, 3, &mut StdRng::seed_from_u64(1));
    for clock in [
        json!(null),
        json!({"move_seconds": 600}),
        json!({"initial_seconds": 600, "increment_seconds": 2}),
    ] {
        app.play(&app.create(json!({"board": board(3, 3), "clock": clock})).await, &edges[..10])
            .await;
    }
    // A connection reports its counts when it closes.
    app.server.stop();
    let count = async |column| {
        app.database
            .number(&format!("select {column} from pg_stat_user_tables where relname = 'games'"))
            .await
    };
    eventually("the updates are reported", async || count("n_tup_upd").await == 30).await;
    assert_eq!(count("n_tup_hot_upd").await, 30);
}

#[tokio::test]
async fn the_service_outlives_a_database_outage() {
    let app = App::start().await;
    let game = app.play(&app.guests(2, 2).await, &[h(0, 0)]).await;
    app.database.set_reachable(false);
    app.draw(&game, h(0, 1)).await.refused("unavailable");
    app.get("/v1/stats").await.refused("unavailable");
    app.get("/health/ready").await.refused("unavailable");
    app.get("/health/live").await.expect(200);

    app.database.set_reachable(true);
    eventually("it is ready again", async || app.get("/health/ready").await.status == 200).await;
    eventually("the move lands", async || app.draw(&game, h(0, 1)).await.status == 201).await;
}

#[tokio::test]
async fn an_instance_never_acts_on_what_it_remembers_of_a_game() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let game = app.play(&app.guests(3, 3).await, &[h(0, 0)]).await;
    let elsewhere = app.at(&second).play(&game, &[h(0, 1), h(0, 2)]).await;

    // As the first instance last saw the game, it is seat 2's turn and this edge is free.
    app.act(&game, "moves", json!({"seat": 2, "edge": h(0, 2)}))
        .await
        .refused("edge_already_drawn");
    let game = app.play(&elsewhere, &[h(3, 0)]).await;
    assert_eq!(game["horizontal"][0], json!([1, 2, 1]));

    app.database.run("update games set deadline = deadline + interval '1 s', public = true").await;
    assert_eq!(
        app.play(&game, &[h(3, 1)]).await["visibility"],
        "public",
        "the same version, restored from elsewhere"
    );
}

#[tokio::test]
async fn an_instance_never_acts_on_what_it_remembers_of_a_token() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    for (moves, expires) in [(2, false), (2, true), (3, false)] {
        let mut game = app.create(between("a", "b", json!({"board": board(1, 1)}))).await;
        let players = [app.player("a").await, app.player("b").await];
        for ply in 0..moves {
            game = players[ply % 2].play(&game, &[ONE_BOX[ply]]).await;
        }
        if expires {
            app.database.run("update tokens set expires_at = now()").await;
        } else {
            for id in ["a", "b"] {
                app.at(&second).delete(&format!("/v1/players/{id}/tokens")).await.expect(204);
            }
        }
        // Neither the move of the seat on turn, nor the refusal that the other would get. Only a commit
        // can see an expiry that was changed behind the instance's back.
        for player in &players[..if expires { 1 } else { 2 }] {
            player
                .act(&game, "moves", json!({"edge": ONE_BOX[moves]}))
                .await
                .refused("unauthorized");
        }
        assert_eq!(app.refresh(&game).await, game);
    }
}
