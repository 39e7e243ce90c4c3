use crate::support::spec::operations;
use crate::support::*;

/// The status that each route gives each caller, in a private game of `a` (seat 1) against `b`.
/// Expired and signed-out tokens must get 401 wherever a credential is read.
#[rustfmt::skip]
const TABLE: &[(&str, [u16; 12])] = &[
    //                        none  key  a's  seat 1  spectator  another player's, seat's, spectator's  read key  staff, who may moderate, organise
    ("create_game",           [401, 201, 201, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("list_games",            [401, 200, 200, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("get_game",              [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("update_game",           [401, 200, 200, 200, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("make_move",             [401, 201, 201, 201, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("make_turn",             [401, 201, 201, 201, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("list_moves",            [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("list_legal_moves",      [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("stream_events",         [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("join_game",             [401, 200, 200, 200, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("resign_game",           [401, 200, 200, 200, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("answer_draw",           [401, 200, 200, 200, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("abort_game",            [401, 200, 200, 200, 403, 404, 404, 403, 403, 403, 200, 403]),
    ("answer_rematch",        [401, 200, 200, 200, 403, 404, 404, 403, 403, 403, 403, 403]),
    ("add_time",              [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 200, 403]),
    ("void_game",             [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 200, 403]),
    ("start_search",          [401, 201, 201, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("cancel_search",         [401, 204, 204, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("create_tournament",     [401, 201, 403, 403, 403, 403, 403, 403, 403, 403, 403, 201]),
    ("list_tournaments",      [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("get_tournament",        [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("enter_tournament",      [401, 204, 204, 403, 403, 403, 403, 403, 403, 403, 403, 204]),
    ("withdraw_from_tournament", [401, 204, 204, 403, 403, 403, 403, 403, 403, 403, 403, 204]),
    ("update_tournament",     [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 403, 200]),
    ("disqualify_player",     [401, 404, 403, 403, 403, 403, 403, 403, 403, 403, 403, 404]),
    ("start_tournament",      [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 403, 200]),
    ("cancel_tournament",     [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 403, 200]),
    ("list_standings",        [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("get_round",             [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("get_replay",            [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("get_position",          [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("get_board_picture",     [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("get_replay_picture",    [404, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("export_replays",        [401, 200, 403, 403, 403, 403, 403, 403, 200, 403, 403, 403]),
    ("import_record",         [401, 201, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("analyse_position",      [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("analyse_game",          [401, 200, 403, 403, 403, 404, 404, 404, 403, 403, 403, 403]),
    ("review_game",           [401, 200, 200, 200, 200, 404, 404, 404, 200, 200, 200, 200]),
    ("get_stats",             [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("list_daily_stats",      [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("list_board_stats",      [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("list_bot_stats",        [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("list_opening_stats",    [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("get_player_stats",      [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("get_head_to_head",      [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("list_ratings",          [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("get_leaderboard",       [401, 200, 200, 403, 403, 200, 403, 403, 200, 200, 200, 200]),
    ("create_token",          [401, 201, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("list_player_activity",  [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("list_players",          [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("suspend_player",        [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 200, 403]),
    ("lift_suspension",       [401, 204, 403, 403, 403, 403, 403, 403, 403, 403, 204, 403]),
    ("list_audit",            [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("sign_out_staff",        [401, 204, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("put_player",            [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 200, 403]),
    ("get_player",            [401, 200, 403, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("get_me",                [401, 403, 200, 403, 403, 200, 403, 403, 403, 403, 403, 403]),
    ("stream_player_events",  [401, 200, 200, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("erase_player",          [401, 204, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("sign_out_player",       [401, 204, 403, 403, 403, 403, 403, 403, 403, 403, 204, 403]),
    ("block_player",          [401, 204, 204, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("unblock_player",        [401, 204, 204, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("list_blocks",           [401, 200, 200, 403, 403, 403, 403, 403, 200, 200, 200, 200]),
    ("create_webhook",        [401, 201, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("list_webhooks",         [401, 200, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("get_webhook",           [401, 404, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("update_webhook",        [401, 404, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("rotate_webhook_secret", [401, 404, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("delete_webhook",        [401, 204, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("list_deliveries",       [401, 404, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("redeliver",             [401, 404, 403, 403, 403, 403, 403, 403, 403, 403, 403, 403]),
    ("check_live",            [200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200]),
    ("check_ready",           [200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200]),
    ("get_metrics",           [401, 200, 403, 403, 403, 403, 403, 403, 200, 403, 403, 403]),
];

/// The query and the body of a request by which player `a` would do this.
fn request_for(operation: &str, a: &str, receiver: &Receiver) -> (String, Value) {
    let body = match operation {
        "list_games" | "cancel_search" => return (format!("?player_id={a}"), json!({})),
        "create_game" => json!({"seats": [{"player_id": a}, {"open": true}]}),
        "analyse_position" => json!({"time_ms": 1}),
        "create_tournament" => json!({"name": "Cup", "format": "swiss"}),
        "import_record" => json!([0, 1, 2, 3]),
        "add_time" => json!({"seat": 1, "add_seconds": 5}),
        "create_webhook" => json!({"url": receiver.url, "events": ["game.invited"]}),
        "update_game" => json!({"visibility": "public"}),
        "make_move" => json!({"seat": 1, "edge": h(0, 0)}),
        "make_turn" => json!({"seat": 1, "edges": [h(0, 0)], "ply": 1}),
        "join_game" | "create_token" => json!({"player_id": a}),
        "start_search" => {
            json!({"player_id": a, "clock": {"move_seconds": a.parse::<u32>().unwrap()}})
        }
        "answer_draw" => json!({"seat": 1, "action": "offer"}),
        "resign_game" | "answer_rematch" => json!({"seat": 1}),
        _ => json!({}),
    };
    (String::new(), body)
}

#[tokio::test]
async fn every_route_answers_every_kind_of_caller_as_the_table_says() {
    let flags = [Receiver::ALLOW, &["--read-key", READ_KEY]].concat();
    let (app, receiver) = (App::start_with(&flags).await, Receiver::start());
    let other_game = app.guests(1, 1).await;
    let others = [
        app.player("other").await,
        app.token(json!({"game_id": other_game["id"], "seat": 1})).await,
        app.token(json!({"game_id": other_game["id"]})).await,
        app.with_bearer(READ_KEY),
        app.token(json!({"staff": "reader"})).await,
        app.token(json!({"staff": "moderator", "allow": ["moderate"]})).await,
        app.token(json!({"staff": "organiser", "allow": ["organise"]})).await,
    ];
    let dead = [app.player("expired").await, app.player("signed-out").await];
    app.database.run("update tokens set expires_at = now() where player = (select key from players where id = 'expired')").await;
    app.delete("/v1/players/signed-out/tokens").await.expect(204);
    assert_eq!(TABLE.len(), operations().count());

    let running = app.tournament("swiss", 2, json!({})).await;
    app.begin(&running).await;
    let mut players = 1000..;
    for operation in operations() {
        let id = operation.id();
        let (_, statuses) =
            TABLE.iter().find(|(row, _)| *row == id).unwrap_or_else(|| panic!("{id} has no row"));
        let open = app.tournament("swiss", 2, json!({})).await;
        let when_dead = if operation.spec["security"] == json!([]) { statuses[0] } else { 401 };
        for (column, expected) in statuses.iter().chain(&[when_dead; 2]).enumerate() {
            let a = players.next().unwrap().to_string();
            let seats = json!([{"player_id": a, "open": id == "join_game"}, {"player_id": "b"}]);
            let game =
                app.create(json!({"seats": seats, "first_seat": 1, "board": board(2, 2), "clock": {"move_seconds": 600}})).await;
            if matches!(id, "answer_rematch" | "void_game" | "stream_events" | "review_game") {
                app.resign(&game, 2).await;
            }
            let caller = match column {
                0 => app.anonymous(),
                1 => app.clone(),
                2 => app.player(&a).await,
                3 => app.token(json!({"game_id": game["id"], "seat": 1})).await,
                4 => app.token(json!({"game_id": game["id"]})).await,
                5..12 => others[column - 5].clone(),
                _ => dead[column - 12].clone(),
            };
            let address = (operation.template.replace("players/{id}", &format!("players/{a}")))
                .replace(
                    "/v1/tournaments/{id}",
                    &under(if id == "get_round" { &running } else { &open }, ""),
                )
                .replace("{player_id}", &a)
                .replace("{name}", "nobody")
                .replace("{round}", "1")
                .replace("{id}", text(&game["id"]))
                .replace("{other}", "b")
                .replace("{delivery_id}", text(&game["id"]))
                .replace("{ply}", "0");
            let (query, body) = request_for(id, &a, &receiver);
            let body = if operation.spec.get("requestBody").is_some() {
                body.to_string()
            } else {
                String::new()
            };
            // This stream never ends, so only its head is asked for.
            let method = if id == "stream_player_events" { "HEAD" } else { &operation.method };
            let reply = caller.send(method, &format!("{address}{query}"), body).await;
            assert_eq!(reply.status, *expected, "{id}, column {column}: {}", reply.text);
        }
    }
}

#[tokio::test]
async fn outsiders_see_no_ids_and_no_metadata_and_cannot_act() {
    let app = App::start().await;
    let seats = json!([{"player_id": "id-a", "name": "Sara"}, {"player_id": "id-b"}]);
    let game = app
        .create(json!({"seats": seats, "metadata": {"note": "id-table"}, "first_seat": 1}))
        .await;
    let (stranger, seated) = (app.player("c").await, app.player("id-b").await);
    seated.share(&game, "public").await.expect(200);

    for outsider in
        [app.anonymous(), stranger.clone(), app.token(json!({"game_id": game["id"]})).await]
    {
        for rest in ["", "/replay"] {
            let reply = outsider.get(&path(&game, rest)).await;
            assert!(reply.text.contains("Sara") && !reply.text.contains("id-"), "{}", reply.text);
        }
    }
    let (inside, outside) =
        (seated.get(&path(&game, "")).await, stranger.get(&path(&game, "")).await);
    assert_ne!(inside.header("etag"), outside.header("etag"));
    assert_has(&inside.body, json!({"seats": seats}));
    stranger.draw(&game, h(0, 0)).await.refused("forbidden");
    stranger.share(&game, "private").await.refused("forbidden");

    seated.share(&game, "private").await.expect(200);
    app.anonymous().get(&path(&game, "")).await.refused("game_not_found");
}

#[tokio::test]
async fn no_answer_and_no_stream_shows_a_token_the_metadata() {
    let app = App::start().await;
    let notes = json!({"note": "the owner's own"});
    let seats = json!([{"player_id": "a", "open": true}, {"player_id": "b"}]);
    let game = app.create(json!({"seats": seats, "first_seat": 1, "metadata": notes})).await;
    let (a, seat) =
        (app.player("a").await, app.token(json!({"game_id": game["id"], "seat": 1})).await);
    let (mut of_player, mut of_key) = (
        a.open_stream("/v1/players/a/events").await,
        app.open_stream("/v1/players/a/events").await,
    );
    let mut of_game = a.follow(&game).await;
    let search = a.search(json!({})).await.expect(201);
    app.send("PATCH", &path(&search, ""), json!({"metadata": notes}).to_string()).await.expect(200);

    let moved = json!({"edge": h(0, 0), "ply": 1});
    let replies = [
        a.search(json!({})).await,
        a.act(&game, "join", json!({})).await,
        a.act(&game, "moves", moved.clone()).await,
        seat.act(&game, "moves", moved).await,
        a.act(&game, "draw", json!({"action": "offer"})).await,
        a.share(&game, "public").await,
        seat.act(&game, "resign", json!({})).await,
        a.act(&game, "rematch", json!({})).await,
        a.get(&path(&game, "")).await,
        seat.get(&path(&game, "/replay")).await,
        a.get("/v1/games").await,
    ];
    let mut seen: Vec<_> = replies.into_iter().map(|reply| reply.text).collect();
    for _ in 0..2 {
        seen.push(of_game.next().await.unwrap().to_string());
        seen.push(of_player.next_of_player().await.unwrap().to_string());
    }
    for text in seen {
        assert!(text.contains(r#""metadata":{}"#) && !text.contains("owner"), "{text}");
    }
    assert_eq!(of_key.next_of_player().await.unwrap()["games"][0]["metadata"], notes);
    assert_eq!(app.refresh(&game).await["metadata"], notes);
}

#[tokio::test]
async fn a_token_registers_no_player() {
    let app = App::start().await;
    let a = app.player("a").await;
    app.player("erased").await;
    app.delete("/v1/players/erased").await.expect(204);
    for id in ["unknown", "erased"] {
        a.invite("a", id).await.refused("player_not_found");
        a.block("a", id).await.expect(204);
        app.get(&format!("/v1/players/{id}")).await.refused("player_not_found");
    }
    assert_eq!(a.read("/v1/games").await["data"], json!([]));
    app.invite("a", "unknown").await.expect(201);
}

#[tokio::test]
async fn a_token_acts_only_as_itself() {
    let app = App::start().await;
    let a = app.player("a").await;
    let game = app.create(between("b", "a", json!({}))).await;
    a.draw(&game, h(0, 0)).await.refused("forbidden");
    a.act(&game, "moves", json!({"edge": h(0, 0)})).await.refused("not_your_turn");
    a.act(&game, "resign", json!({"seat": 1})).await.refused("forbidden");

    let open = json!([{"player_id": "a"}, {"open": true}]);
    for request in [
        json!({}),
        json!({"seats": [{"player_id": "a"}, {"player_id": "b"}]}),
        json!({"seats": [{"player_id": "a"}, {}]}),
        json!({"seats": [{"player_id": "a", "open": true}, {"open": true}]}),
        json!({"seats": [{"player_id": "a", "name": "Admin"}, {"open": true}]}),
        json!({"seats": open, "first_seat": 1}),
        json!({"seats": open, "metadata": {}}),
        json!({"seats": open, "rated": true}),
        json!({"seats": open, "strict": true}),
    ] {
        a.post("/v1/games", request).await.refused("forbidden");
    }
    let waiting = app.create(json!({"seats": [{}, {"open": true}]})).await;
    a.act(&waiting, "join", json!({"name": "Admin"})).await.refused("forbidden");
    a.act(&waiting, "join", json!({"player_id": "b"})).await.refused("forbidden");

    a.post("/v1/matchmaking", json!({"rated": true, "board": board(1, 1)}))
        .await
        .refused("forbidden");
}

#[tokio::test]
async fn a_tokens_rated_rematches_follow_only_matchmaking_on_the_default_board() {
    let app = App::start().await;
    let (a, b) = (app.player("a").await, app.player("b").await);
    let matched = async |side| {
        let terms = |id| json!({"player_id": id, "rated": true, "board": board(side, side)});
        app.post("/v1/matchmaking", terms("a")).await.expect(201);
        app.post("/v1/matchmaking", terms("b")).await.expect(200)
    };
    for game in [matched(1).await, app.create(between("a", "b", json!({"rated": true}))).await] {
        a.act(&app.resign(&game, 1).await, "rematch", json!({})).await.refused("forbidden");
    }
    let mut game = matched(8).await;
    for _ in 0..2 {
        a.act(&app.play_and_resign(&game, 1).await, "rematch", json!({})).await.expect(200);
        game = b.act(&game, "rematch", json!({})).await.expect(201);
        assert_eq!(game["rated"], true);
    }
    // A rematch is no search.
    a.delete("/v1/matchmaking").await.expect(204);
    a.search(rated_terms()).await.expect(201);
}

#[tokio::test]
async fn whoever_loses_an_open_seat_to_a_stranger_learns_only_that() {
    let app = App::start().await;
    let (late, stranger) = (app.player("late").await, app.player("stranger").await);
    let token_for = async |game: &Value| app.token(json!({"game_id": game["id"], "seat": 2})).await;
    let game = app.create(json!({"seats": [{}, {"open": true}]})).await;
    let search = app.post("/v1/matchmaking", json!({"player_id": "a"})).await.expect(201);
    let guests = [(token_for(&game).await, &game), (token_for(&search).await, &search)];
    stranger.act(&game, "join", json!({})).await.expect(200);
    stranger.post("/v1/matchmaking", json!({})).await.expect(200);
    for (guest, game) in guests {
        guest.get(&path(game, "")).await.refused("unauthorized");
    }

    // As a guest's join whose token was checked just before the stranger's landed.
    token_for(&game).await.act(&game, "join", json!({})).await.refused("game_full");
    let refusal = late.act(&game, "join", json!({"version": 1})).await.refused("game_full");
    assert_has(&refusal, json!({"ply": null, "turn": null}));
}

#[tokio::test]
async fn an_open_seats_token_dies_when_the_key_seats_a_player_and_not_a_guest() {
    let app = App::start().await;
    for (joiner, status) in [(json!({"player_id": "other"}), 401), (json!({"name": "Guest"}), 201)]
    {
        let game = app.create(json!({"seats": [{}, {"open": true}], "first_seat": 2})).await;
        let guest = app.token(json!({"game_id": game["id"], "seat": 2})).await;
        let game = app.act(&game, "join", joiner).await.expect(200);
        guest.draw(&game, h(0, 0)).await.expect(status);
    }
}

#[tokio::test]
async fn only_the_key_is_told_what_an_edge_gives_away_in_a_rated_or_strict_game() {
    let app = App::start().await;
    let a = app.player("a").await;
    for (term, for_token) in [("rated", json!(null)), ("strict", json!(null)), ("", json!(0))] {
        let terms = json!({"rated": term == "rated", "strict": term == "strict"});
        let legal = path(&app.create(between("a", "b", terms)).await, "/legal-moves");
        assert_eq!(a.read(&legal).await["data"][0]["gives_away"], for_token);
        assert_eq!(app.read(&legal).await["data"][0]["gives_away"], 0);
    }
}

#[tokio::test]
async fn the_token_parameter_reads_one_game_and_never_takes_a_key() {
    let app = App::start().await;
    let game = app.create(between("a", "b", json!({}))).await;
    let (token, anyone) = (app.player("a").await.bearer.unwrap(), app.anonymous());
    anyone.read(&path(&game, &format!("/moves?after=0&token={token}"))).await;
    anyone.get(&path(&game, &format!("?token={KEY}"))).await.refused("unauthorized");
    anyone
        .post(&path(&game, &format!("/resign?token={token}")), json!({}))
        .await
        .refused("unauthorized");
    anyone.get(&format!("/v1/games?token={token}")).await.refused("unauthorized");
}

#[tokio::test]
async fn tokens_are_stored_hashed_and_outlive_a_change_of_key() {
    let app = App::start().await;
    let a = app.player("a").await;
    let secret = &a.bearer.as_ref().unwrap()[4..];
    let in_hex: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
    assert!(!app.database.dump().contains(secret) && !app.database.dump().contains(&in_hex));

    let rekeyed = Server::start(app.database.dotbox().args(["--api-key", "another-key-for-tests"]));
    a.at(&rekeyed).read("/v1/games").await;
    app.at(&rekeyed).get("/v1/games").await.refused("unauthorized");
    for (request, words) in [
        (json!({}), "player_id"),
        (json!({"player_id": "a", "seat": 1}), "player_id"),
        (json!({"player_id": "a", "ttl_seconds": 2_592_001}), "ttl_seconds"),
        (json!({"player_id": "a", "ttl_seconds": 0}), "ttl_seconds"),
    ] {
        app.post("/v1/tokens", request).await.invalid(words);
    }
    app.post("/v1/tokens", json!({"game_id": "nonsense"})).await.refused("game_not_found");
}

#[tokio::test]
async fn a_read_key_sees_what_the_key_sees_but_no_advice() {
    let app = App::start_with(&["--read-key", READ_KEY]).await;
    let reader = app.with_bearer(READ_KEY);
    let game = app.create(between("a", "b", json!({"rated": true, "metadata": {"t": "7"}}))).await;
    assert_eq!(reader.refresh(&game).await, game);
    assert_eq!(
        reader.read(&path(&game, "/legal-moves")).await["data"][0]["gives_away"],
        json!(null)
    );
    reader.read(&path(&app.resign(&game, 1).await, "/analysis?time_ms=1")).await;
    app.anonymous().get(&path(&game, &format!("?token={READ_KEY}"))).await.refused("unauthorized");

    assert!(failure_of(dotbox().args(["--read-key", KEY])).contains("also an API key"));
}

#[tokio::test]
async fn a_token_with_allow_plays_its_games_and_does_only_what_is_listed() {
    let app = App::start().await;
    for (allow, creates, searches) in [
        (json!([]), false, false),
        (json!(["create_games"]), true, false),
        (json!(["matchmaking", "tournaments"]), false, true),
        (json!(null), true, true),
    ] {
        let a = app.token(json!({"player_id": "a", "allow": allow})).await;
        let status = |allowed, success| if allowed { success } else { 403 };
        a.post("/v1/games", json!({"seats": [{"player_id": "a"}, {"open": true}]}))
            .await
            .expect(status(creates, 201));
        let open = app.create(json!({"seats": [{}, {"open": true}]})).await;
        a.act(&open, "join", json!({})).await.expect(status(creates, 200));
        a.post("/v1/matchmaking", json!({})).await.expect(status(searches, 201));
        a.delete("/v1/matchmaking").await.expect(status(searches, 204));

        let invited = app
            .create(json!({"seats": [{"player_id": "a", "open": true}, {}], "first_seat": 1}))
            .await;
        a.play(&a.act(&invited, "join", json!({})).await.expect(200), &[h(0, 0)]).await;
    }
    app.post("/v1/tokens", json!({"player_id": "a", "allow": ["all"]})).await.invalid("allow");
    app.post("/v1/tokens", json!({"game_id": "x", "allow": []})).await.invalid("allow");
}
