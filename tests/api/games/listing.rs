use crate::support::*;

type Passes<'a> = &'a dyn Fn(&Value) -> bool;

#[tokio::test]
async fn every_filter_agrees_with_a_plain_look_at_the_games() {
    let app = App::start().await;
    let mut games = Vec::new();
    for n in 0..24_u8 {
        let (a, b) =
            [("a", "b"), ("b", "a"), ("a", "c"), ("c", "b"), ("c", "a")][usize::from(n % 5)];
        let seats = json!([{"player_id": a}, {"player_id": b, "open": n % 7 == 0}]);
        let game = app
            .create(
                json!({"seats": seats, "board": board(n % 2 + 1, n % 3 + 1), "rated": n % 3 == 0}),
            )
            .await;
        match n % 4 {
            1 => drop(app.act(&game, "resign", json!({"seat": 1})).await),
            2 if n > 12 => drop(app.act(&game, "abort", json!({})).await),
            _ => {}
        }
        games.insert(0, app.refresh(&game).await);
    }
    let seat_of = |game: &Value, id: &str| {
        (0..2).find(|seat| game["seats"][seat]["player_id"] == id).map(|seat| seat + 1)
    };
    let on_turn = |game: &Value| game["turn"] == json!(seat_of(game, "a"));
    let middle = text(&games[10]["created_at"]);
    let filters: [(String, Passes); 13] = [
        ("kind=HUMAN".into(), &|_| true),
        ("status=waiting".into(), &|game| game["status"] == "waiting"),
        ("status=active".into(), &|game| game["status"] == "active"),
        ("status=finished".into(), &|game| game["status"] == "finished"),
        ("status=aborted".into(), &|game| game["status"] == "aborted"),
        ("rated=true".into(), &|game| game["rated"] == true),
        ("rated=false&box_rows=2".into(), &|game| {
            game["rated"] == false && game["board"]["box_rows"] == 2
        }),
        ("box_cols=3".into(), &|game| game["board"]["box_cols"] == 3),
        (format!("since={middle}"), &|game| text(&game["created_at"]) >= middle),
        (format!("until={}", middle.replace('Z', "+00:00")), &|game| {
            text(&game["created_at"]) < middle
        }),
        ("opponent_id=c".into(), &|game| seat_of(game, "c").is_some()),
        ("to_move=true".into(), &on_turn),
        ("to_move=false".into(), &|game| !on_turn(game)),
    ];
    for (index, (query, passes)) in filters.iter().enumerate() {
        let mut expected: Vec<Value> = games.iter().filter(|game| passes(game)).cloned().collect();
        if index < 10 {
            assert_eq!(
                app.all_pages(&format!("/v1/games?limit=3&{query}")).await,
                expected,
                "{query}"
            );
        }
        expected.retain(|game| seat_of(game, "a").is_some());
        assert_eq!(
            app.all_pages(&format!("/v1/games?limit=3&player_id=a&{query}")).await,
            expected,
            "{query}"
        );
    }
    for nothing in [
        "kind=bot",
        "player_id=a&kind=bot",
        "player_id=x",
        "player_id=a&opponent_id=x",
        "until=2001-01-01",
        "since=9999-12-31",
    ] {
        assert_eq!(
            app.read(&format!("/v1/games?{nothing}")).await,
            json!({"data": [], "next_cursor": null})
        );
    }
    assert_eq!(app.all_pages("/v1/games?since=0001-01-01&until=9999-12-31").await, games);
}

#[tokio::test]
async fn paging_is_not_disturbed_by_new_games() {
    let app = App::start().await;
    let (older, newer) = (app.guests(1, 1).await, app.guests(1, 1).await);
    let first = app.read("/v1/games?limit=1").await;
    app.guests(1, 1).await;
    let second =
        app.read(&format!("/v1/games?limit=1&cursor={}", text(&first["next_cursor"]))).await;
    assert_eq!(
        (&first["data"], second),
        (&json!([newer]), json!({"data": [older], "next_cursor": null}))
    );
}

#[tokio::test]
async fn a_bad_filter_is_refused_by_name() {
    let app = App::start().await;
    for query in [
        "limit=0",
        "limit=201",
        "limit=x",
        "cursor=nonsense",
        "status=over",
        "rated=maybe",
        "box_rows=33",
        "to_move=true",
        "opponent_id=a",
        "player_id=",
        "since=2026-02-30",
        "until=yesterday",
        "since=2026-02-02&until=2026-02-01",
    ] {
        app.get(&format!("/v1/games?{query}"))
            .await
            .invalid(&format!("{}:", query.split('=').next().unwrap()));
    }
}

#[tokio::test]
async fn a_players_filtered_list_is_the_same_before_and_after_their_games_are_indexed() {
    let app = App::start().await;
    let mut games = Vec::new();
    let mut pause = None;
    for number in 0..36_u8 {
        if number == 24 {
            let behind =
                "select last_end_seq - end_seq from ledger, followers where task = 'player_games'";
            eventually("the index catches up", async || app.database.number(behind).await == 0)
                .await;
            pause = Some(app.database.hold("select from followers for update").await);
        }
        let opponent =
            [json!({"player_id": "b"}), json!({"player_id": "c"}), json!({"bot": "easy"})]
                [usize::from(number % 3)]
            .clone();
        let rated = number % 2 == 0 && opponent["bot"].is_null();
        let request = json!({"seats": [{"player_id": "a"}, opponent], "first_seat": 1, "rated": rated, "board": board(1 + number / 2 % 2, 1)});
        let game = app.create(request).await;
        games.insert(
            0,
            match number % 5 {
                0 => game,
                1 | 2 => app.act(&game, "abort", json!({})).await.expect(200),
                _ => app.resign(&game, 1).await,
            },
        );
    }
    let filters = [
        ("status=aborted", json!({"/status": "aborted"})),
        ("status=finished&box_rows=2", json!({"/status": "finished", "/board/box_rows": 2})),
        ("kind=bot", json!({"/kind": "bot"})),
        ("kind=bot&to_move=false", json!({"/kind": "bot", "/turn": null})),
        ("rated=true&box_cols=1", json!({"/rated": true})),
        ("opponent_id=c", json!({"/seats/1/player_id": "c"})),
        (
            "opponent_id=b&status=aborted&rated=false",
            json!({"/seats/1/player_id": "b", "/status": "aborted", "/rated": false}),
        ),
    ];
    for (query, fields) in filters {
        let passes = |game: &&Value| {
            fields.as_object().unwrap().iter().all(|(at, it)| game.pointer(at) == Some(it))
        };
        let expected: Vec<_> = games.iter().filter(passes).cloned().collect();
        assert!(expected.len() > 1, "{query}");
        assert_eq!(
            app.all_pages(&format!("/v1/games?player_id=a&limit=3&{query}")).await,
            expected,
            "{query}"
        );
    }
    assert!(items(&app.read("/v1/games?player_id=a&opponent_id=nobody").await).is_empty());
    drop(pause);
}

#[tokio::test]
async fn a_key_finds_games_by_a_metadata_entry_and_replaces_the_map() {
    let app = App::start_with(&["--read-key", READ_KEY]).await;
    let game =
        app.create(between("a", "b", json!({"metadata": {"order": "۱۲ & 3", "x": "1"}}))).await;
    app.create(json!({"metadata": {"order": "4"}})).await;
    let find = async |query: &str| {
        items(&app.with_bearer(READ_KEY).read(&format!("/v1/games?metadata_key={query}")).await)
            .len()
    };
    let by_order = format!("order&metadata_value={}", escape("۱۲ & 3"));
    assert_eq!(
        [find(&by_order).await, find(&format!("{by_order}&player_id=b&to_move=true")).await],
        [1, 0]
    );

    let (a, patch) = (app.player("a").await, json!({"metadata": {"order": "4"}}).to_string());
    a.send("PATCH", &path(&game, ""), patch.clone()).await.refused("forbidden");
    a.get("/v1/games?metadata_key=x&metadata_value=1").await.refused("forbidden");
    app.get("/v1/games?metadata_key=x").await.invalid("metadata_value");
    for _ in 0..2 {
        assert_has(
            &app.send("PATCH", &path(&game, ""), patch.clone()).await.expect(200),
            json!({"version": 2}),
        );
    }
    assert_eq!(app.play(&game, &[h(0, 0)]).await["metadata"], json!({"order": "4"}));
    assert_eq!(
        [
            find(&by_order).await,
            find("x&metadata_value=1").await,
            find("order&metadata_value=4").await
        ],
        [0, 0, 2]
    );
    app.database.verify();
}
