use crate::docs::code_blocks;
use crate::support::*;
use futures_util::future::join_all;

async fn beat(app: &App, winner: &str, loser: &str) -> Value {
    app.play_and_resign(&app.create(between(winner, loser, json!({"rated": true}))).await, 2).await
}

#[tokio::test]
async fn a_first_rated_game_gives_the_known_ratings() {
    let app = App::start().await;
    let game = beat(&app, "a", "b").await;
    let rating = |value: f64| json!({"value": value, "deviation": 290.32, "provisional": true});
    assert_eq!(app.read("/v1/players/a/stats").await["rating"], rating(1662.31));
    let step = json!({"game_id": game["id"], "ended_at": game["ended_at"], "rating": rating(1337.69), "change": -162.31, "voided": false});
    assert_eq!(app.read("/v1/players/b/ratings").await["data"], json!([step]));
    assert!(items(&app.read("/v1/leaderboard").await).is_empty());
}

#[tokio::test]
async fn games_of_one_player_that_end_at_once_on_two_instances_lose_no_update() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let clients = [app.clone(), app.at(&second)];
    let opponents: Vec<String> = (0..30).map(|n| n.to_string()).collect();
    let games =
        join_all(opponents.iter().map(|id| app.create(between("a", id, json!({"rated": true})))))
            .await;
    join_all(games.iter().enumerate().map(|(n, game)| clients[n % 2].resign(game, 2))).await;
    assert_has(
        &app.read("/v1/players/a/stats").await,
        json!({"wins": 30, "current_win_streak": 30}),
    );
    app.database.verify();
}

#[tokio::test]
async fn ranks_are_exact_among_ties_near_ties_and_lapsed_ratings() {
    let app = App::start().await;
    app.database.run("
        insert into players (id) select n::text from generate_series(1, 8) n;
        insert into standings
        select n, 1, 0, 0, 0, 0, (array[1700, 1600.9, 1600.5, 1600.5, 1600.501, 1600.1, 1599.99, -3.5])[n], 60, 0.06, now(), now() + '1 day'
        from generate_series(1, 8) n;
        insert into leaderboard_entries table leaderboard_due;
        insert into leaderboard_counts select board, floor(score), count(*) from leaderboard_entries group by 1, 2
    ").await;
    let ranks = async |limit: u8| -> Value {
        app.all_pages(&format!("/v1/leaderboard?limit={limit}"))
            .await
            .iter()
            .map(|row| row["rank"].clone())
            .collect()
    };
    for limit in [1, 2, 3, 8] {
        assert_eq!(ranks(limit).await, json!([1, 2, 3, 3, 3, 6, 7, 8]));
    }
    app.database
        .run(
            "
        update standings set ranked_until = now() where player in (1, 4);
        update leaderboard_entries set until = now() where player in (1, 4) and board = 'rating'
    ",
        )
        .await;
    assert!(items(&app.read("/v1/leaderboard?around=4").await).is_empty());
    for limit in [1, 2, 8] {
        assert_eq!(ranks(limit).await, json!([1, 2, 2, 4, 5, 6]));
    }
    let _restarted = app.database.serve(&[]);
    let entries = "select count(*) from leaderboard_entries where board = 'rating'";
    eventually("lapsed entries are deleted", async || app.database.number(entries).await == 6)
        .await;
    assert_eq!(ranks(1).await, json!([1, 2, 2, 4, 5, 6]));
}

#[tokio::test]
async fn a_large_filtered_leaderboard_lags_but_has_a_new_first_as_soon_as_its_leader_is_erased() {
    let app = App::start().await;
    app.database.run("
        insert into players (id) select n::text from generate_series(1, 600) n;
        insert into standings select n, n, 0, 0, 0, 0 from generate_series(1, 600) n;
        insert into player_totals select n, '2026-01-01', 8, 8, n, 0, 0, 0, 0, true, true, true, 'human' from generate_series(1, 600) n
    ").await;
    let top =
        async || app.read("/v1/leaderboard?by=wins&since=2026-01-01&limit=2").await["data"].take();
    assert_has(&top().await, json!([{"player_id": "600", "wins": 600}, {"player_id": "599"}]));
    beat(&app, "599", "1").await;
    assert_has(&top().await, json!([{"player_id": "600"}, {"player_id": "599", "wins": 599}]));
    app.delete("/v1/players/600").await.expect(204);
    assert_has(&top().await, json!([{"rank": 1, "player_id": "599", "wins": 600}, {"rank": 2}]));
}

#[tokio::test]
async fn days_follow_a_time_zone_with_summer_time() {
    let app = App::start().await;
    app.database.command(&["stats", "rebuild", "--time-zone", "Europe/Berlin"]);
    // Berlin's 30 March 2025 has 23 hours, and its 26 October has 25.
    for time in [
        "03-29 22:59",
        "03-29 23:00",
        "03-30 21:59",
        "03-30 22:00",
        "10-25 22:00",
        "10-26 22:59",
        "10-26 23:00",
    ] {
        let game = app
            .play(&app.create(between("a", "b", json!({"rated": true}))).await, &ONE_BOX[..2])
            .await;
        let deadline = format!("timestamptz '2025-{time}Z'");
        app.database.run(&format!("update games set deadline = {deadline}, started_at = {deadline} - interval '90 s' where ended_at is null")).await;
        app.refresh(&game).await;
    }
    let days = [("03-29", 1), ("03-30", 2), ("03-31", 1), ("10-26", 2), ("10-27", 1)];
    let days = days.map(|(day, games)| json!({"date": format!("2025-{day}"), "finished": games, "average_duration_seconds": 90.0}));
    assert_has(&app.read("/v1/stats/daily").await, json!({"data": days}));
    assert_eq!(
        items(&app.read("/v1/players/a/ratings?since=2025-10-26&until=2025-10-27").await).len(),
        2
    );
    assert!(
        failure_of(app.database.dotbox().args(["stats", "rebuild", "--time-zone", "Asia/Teheran"]))
            .contains("Asia/Tehran")
    );
    assert!(app.database.command(&["stats", "verify"]).contains("Europe/Berlin"));
}

#[tokio::test]
async fn csv_opens_in_a_spreadsheet_with_names_as_text() {
    let app = App::start().await;
    let header = "\u{FEFF}rank,player_id,name,games,wins,losses,draws,rating_value,rating_deviation,rating_provisional\r\n";
    assert_eq!(app.get("/v1/leaderboard?format=csv").await.text, header);
    let seats =
        json!([{"player_id": "@a", "name": "=1+1"}, {"player_id": "b", "name": "سارا, \"S\""}]);
    app.play(
        &app.create(json!({"seats": seats, "board": board(1, 1), "first_seat": 2, "rated": true}))
            .await,
        &ONE_BOX,
    )
    .await;

    let reply = app.get("/v1/leaderboard?by=wins&format=CSV").await;
    assert_eq!(reply.header("content-type"), "text/csv; charset=utf-8");
    assert_eq!(
        reply.text,
        format!(
            "{header}1,'@a,'=1+1,1,1,0,0,1662.31,290.32,true\r\n2,b,\"سارا, \"\"S\"\"\",1,0,1,0,1337.69,290.32,true\r\n"
        )
    );
    let cursor = app
        .get("/v1/leaderboard?by=wins&format=csv&limit=1")
        .await
        .header("x-next-cursor")
        .to_owned();
    assert_eq!(
        app.read(&format!("/v1/leaderboard?by=wins&cursor={cursor}")).await["data"][0]["rank"],
        2
    );

    for (route, column, cell) in [
        ("stats?", "by_reason_completed", "1"),
        ("stats/daily?", "second_mover_wins", "1"),
        ("stats/boards?", "box_cols", "1"),
        ("stats/openings?box_rows=1&box_cols=1&", "edge_orientation", "h"),
        ("players/b/stats?", "as_second_win_rate", ""),
        ("players/b/versus/%40a?", "losses", "1"),
        ("players/b/ratings?", "change", "-162.31"),
    ] {
        let text = app.get(&format!("/v1/{route}format=csv")).await.text;
        let rows: Vec<std::collections::HashMap<String, String>> =
            csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
        assert_eq!((rows.len(), rows[0][column].as_str()), (1, cell), "{route}");
    }
}

#[tokio::test]
async fn empty_and_impossible_questions_get_clear_answers() {
    let app = App::start().await;
    app.player("a").await;
    assert_has(
        &app.read("/v1/players/a/stats").await,
        json!({"games": 0, "win_rate": null, "rating": null, "best_win_streak": 0}),
    );
    assert_eq!(app.read("/v1/players/a/versus/a").await["games"], 0);
    for unknown in
        ["players/x/stats", "players/x/ratings", "players/a/versus/x", "leaderboard?around=x"]
    {
        app.get(&format!("/v1/{unknown}")).await.refused("player_not_found");
    }
    app.get("/v1/leaderboard?since=2026-01-01").await.invalid("by=wins");
    for route in [
        "stats?",
        "stats/daily?",
        "stats/boards?",
        "stats/openings?",
        "players/a/stats?",
        "players/a/versus/a?",
        "players/a/ratings?",
        "leaderboard?by=wins&",
    ] {
        for dates in
            ["", "until=0001-01-01", "since=9999-12-31", "since=2026-01-01&until=2026-01-01"]
        {
            assert!(
                app.read(&format!("/v1/{route}{dates}"))
                    .await
                    .get("data")
                    .is_none_or(|data| *data == json!([]))
            );
        }
        for bad in [
            "since=2026-02-02&until=2026-02-01",
            "since=2026-02-30",
            "since=2026-01-01T00:00:00Z",
            "until=0000-01-01",
            "box_rows=0",
            "format=xml",
        ] {
            app.get(&format!("/v1/{route}{bad}")).await.invalid(bad.split('=').next().unwrap());
        }
    }
}

#[tokio::test]
async fn the_documented_queries_run_and_find_the_games() {
    let app = App::start().await;
    app.play(
        &app.create(between("42", "43", json!({"board": board(1, 1), "rated": true}))).await,
        &ONE_BOX,
    )
    .await;
    let queries = code_blocks(include_str!("../../../docs/statistics.md"), "sql");
    let expected = [
        json!({"finished": 1, "draws": 0}),
        json!({"player_id": "43", "wins": 1, "rating": 1662}),
        json!({"ply": 1, "seat": 1, "orientation": "h", "boxes": 0}),
    ];
    assert_eq!(queries.len(), expected.len());
    for (query, expected) in queries.into_iter().zip(expected) {
        let sql = sqlx::AssertSqlSafe(format!(
            "select to_jsonb(found) from ({}) as found",
            query.trim_end().trim_end_matches(';')
        ));
        assert_has(
            &sqlx::query_scalar(sql).fetch_one(&mut app.database.connect().await).await.unwrap(),
            expected,
        );
    }
}
