//! Each rule of fair play holds by default and across two instances, and is off with `--fair-play=false`.

use crate::support::*;
use futures_util::future::join_all;

/// Runs `check` with fair play and without, on the tokens of `a` and `b` at different instances.
async fn with_and_without(check: impl AsyncFn(&App, [&Client; 2], bool)) {
    for flags in [&[][..], &["--fair-play=false"]] {
        let app = App::start_with(flags).await;
        let second = app.database.serve(flags);
        let (a, b) = (app.player("a").await, app.player("b").await.at(&second));
        check(&app, [&a, &b], flags.is_empty()).await;
    }
}

/// Whether two searches meet. Both are cancelled if they do not.
async fn meet([a, b]: [&Client; 2], terms: Value) -> Option<Value> {
    a.search(terms.clone()).await.expect(201);
    let game = b.search(terms).await.body;
    if game["status"] == "active" {
        return Some(game);
    }
    for player in [a, b] {
        player.delete("/v1/matchmaking").await.expect(204);
    }
    None
}

async fn pass_minutes(app: &App, minutes: u32) {
    let back = |column| format!("{column} = {column} - interval '{minutes} minutes'");
    let (started, ended) = (back("started_at"), back("ended_at"));
    app.database
        .run(&format!("update games set {started}, {ended}; update matchmade_aborts set {ended}"))
        .await;
}

#[tokio::test]
async fn a_player_has_one_invitation_to_each_other_and_twenty_in_all() {
    with_and_without(async |app, [a, b], fair| {
        let mut elsewhere = b.clone();
        elsewhere.bearer = a.bearer.clone();
        let made = async |targets: Vec<String>| {
            let sent = targets
                .iter()
                .zip([a, &elsewhere].into_iter().cycle())
                .map(|(to, client)| client.invite("a", to));
            let (made, refused): (Vec<_>, Vec<_>) =
                join_all(sent).await.into_iter().partition(|it| it.status == 201);
            refused.into_iter().for_each(|it| drop(it.refused("too_many_invitations")));
            made.len()
        };
        for number in 0..25 {
            app.player(&number.to_string()).await;
        }
        app.invite("a", "b").await.expect(201);
        assert_eq!(made(vec!["b".to_owned(); 6]).await, if fair { 1 } else { 6 });
        assert_eq!(
            made((0..25).map(|n| n.to_string()).collect()).await,
            if fair { 19 } else { 25 }
        );
        b.invite("b", "a").await.expect(201);
        app.invite("a", "b").await.expect(201);
    })
    .await;
}

#[tokio::test]
async fn a_declined_seat_must_move_before_it_offers_a_draw_again() {
    with_and_without(async |app, [a, b], fair| {
        let game = app.create(between("b", "a", json!({}))).await;
        let send = async |who: &Client, action: &str| {
            who.act(&game, "draw", json!({"action": action})).await
        };
        for (offerer, decliner) in [(a, b), (b, a)] {
            send(offerer, "offer").await.expect(200);
            send(decliner, "decline").await.expect(200);
        }
        let moved = app.play(&game, &[h(0, 0)]).await;
        if fair {
            send(a, "offer").await.refused("draw_offer_too_soon");
            app.play(&moved, &[h(4, 4)]).await;
        }
        send(a, "offer").await.expect(200);
    })
    .await;
}

#[tokio::test]
async fn a_rematch_offer_lapses_by_itself_after_two_minutes() {
    with_and_without(async |app, [a, b], fair| {
        let game = app.resign(&app.create(between("a", "b", json!({}))).await, 1).await;
        let offered = a.act(&game, "rematch", json!({})).await.expect(200);
        let pass = |seconds| format!("update games set wake_at = wake_at - interval '{seconds} s', rematch_lapses_at = rematch_lapses_at - interval '{seconds} s'");
        app.database.run(&pass(100)).await;
        assert_eq!(app.refresh(&game).await, offered);
        app.database.run(&pass(19)).await;
        if fair {
            assert_eq!(b.changed(&offered).await["rematch_offered_by"], json!(null));
        }
        b.act(&game, "rematch", json!({})).await.expect(if fair { 200 } else { 201 });
    })
    .await;
}

#[tokio::test]
async fn two_players_have_five_rated_games_a_day() {
    with_and_without(async |app, players @ [a, b], fair| {
        let mut last = meet(players, rated_terms()).await.unwrap();
        for played in 1..=5 {
            app.play_and_resign(&last, 1).await;
            if fair && played == 5 {
                a.act(&last, "rematch", json!({})).await.refused("pair_limit_reached");
            } else {
                a.act(&last, "rematch", json!({})).await.expect(200);
                last = b.act(&last, "rematch", json!({})).await.expect(201);
            }
        }
        if !fair {
            app.play_and_resign(&last, 1).await;
        }
        assert_eq!(meet(players, rated_terms()).await.is_none(), fair);
        app.play_and_resign(&meet(players, json!({})).await.unwrap(), 1).await;
        if fair {
            app.resign(&app.act(&last, "rematch", json!({})).await.expect(201), 2).await;
            pass_minutes(app, 24 * 60).await;
            meet(players, rated_terms()).await.unwrap();
        }
    })
    .await;
}

#[tokio::test]
async fn of_several_rematch_offers_that_are_accepted_together_one_becomes_a_game() {
    with_and_without(async |app, players @ [a, b], fair| {
        let mut games = Vec::new();
        for _ in 0..4 {
            games.push(app.play_and_resign(&meet(players, rated_terms()).await.unwrap(), 1).await);
        }
        for game in &games {
            a.act(game, "rematch", json!({})).await.expect(200);
        }
        let replies = join_all(games.iter().map(|game| b.act(game, "rematch", json!({})))).await;
        let (made, refused): (Vec<_>, Vec<_>) =
            replies.into_iter().partition(|it| it.status == 201);
        assert_eq!(made.len(), if fair { 1 } else { 4 });
        refused.into_iter().for_each(|it| drop(it.refused("pair_limit_reached")));
    })
    .await;
}

#[tokio::test]
async fn a_players_rematch_offers_end_when_another_game_of_theirs_begins() {
    with_and_without(async |app, [a, b], fair| {
        let c = app.player("c").await;
        let against = |other| json!({"seats": [{"player_id": "a"}, other]});
        for way in ["matched", "matching", "joined", "joining", "bot", "key", "tournament", "none"]
        {
            let ended =
                async || app.resign(&app.create(between("a", "b", json!({}))).await, 1).await;
            let (old, others) = (ended().await, ended().await);
            let offered = a.act(&old, "rematch", json!({})).await.expect(200);
            b.act(&others, "rematch", json!({})).await.expect(200);
            let begun = match way {
                "matched" => meet([a, &c], json!({})).await.unwrap(),
                "matching" => meet([&c, a], json!({})).await.unwrap(),
                "joined" => {
                    let open = a.create(against(json!({"open": true}))).await;
                    c.act(&open, "join", json!({})).await.expect(200)
                }
                "joining" => {
                    let invitation = c.invite("c", "a").await.expect(201);
                    a.act(&invitation, "join", json!({})).await.expect(200)
                }
                "bot" => a.create(against(json!({"bot": "easy"}))).await,
                "key" => app.create(against(json!({}))).await,
                "tournament" => {
                    let cup = app.tournament("swiss", 1, json!({})).await;
                    app.enter(&cup, "a").await.expect(204);
                    app.games_of(&app.begin(&cup).await, "active").await.remove(0)
                }
                _ => a.create(against(json!({"open": true}))).await,
            };
            let has_ended = fair && way != "none";
            if has_ended {
                assert_eq!(b.changed(&offered).await["rematch_offered_by"], json!(null), "{way}");
            }
            assert_eq!(app.refresh(&others).await["rematch_offered_by"], 2, "{way}");
            b.act(&old, "rematch", json!({})).await.expect(if has_ended { 200 } else { 201 });
            if ["matched", "matching", "joined", "joining"].contains(&way) {
                app.play_and_resign(&begun, 1).await;
            }
        }
    })
    .await;
}

#[tokio::test]
async fn two_who_have_a_game_in_play_or_have_just_aborted_one_are_not_paired() {
    with_and_without(async |app, players @ [a, b], fair| {
        let invitation = a.invite("a", "b").await.expect(201);
        assert_eq!(meet(players, json!({"board": board(1, 1)})).await.is_none(), fair);
        b.act(&invitation, "abort", json!({})).await.expect(200);
        let game = meet(players, json!({"board": board(2, 2)}))
            .await
            .expect("a declined invitation parts nobody");
        b.act(&game, "abort", json!({})).await.expect(200);
        pass_minutes(app, 9).await;
        assert_eq!(meet(players, json!({"board": board(1, 2)})).await.is_none(), fair);
        pass_minutes(app, 1).await;
        meet(players, json!({})).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn three_aborted_forfeited_or_missed_games_in_an_hour_pause_a_players_searches() {
    with_and_without(async |app, [a, _], fair| {
        for (number, minutes_after) in [61, 1, 1, 1].into_iter().enumerate() {
            let opponent = app.player(&number.to_string()).await;
            let mut game =
                meet([a, &opponent], json!({"clock": {"move_seconds": 60}})).await.unwrap();
            if number == 2 {
                if game["turn"] == 2 {
                    game = app.play(&game, &[h(0, 0)]).await;
                }
                app.database.age(&game, 61).await;
            } else {
                a.act(&game, if number == 1 { "resign" } else { "abort" }, json!({}))
                    .await
                    .expect(200);
            }
            let blamed = json!({"result": {"winner": 2, "forfeit": true}});
            assert_has(
                &app.refresh(&game).await,
                if number == 1 { blamed } else { json!({"aborted_by": 1}) },
            );
            pass_minutes(app, minutes_after).await;
        }
        let reply = a.search(json!({})).await;
        if fair {
            let seconds: f64 = reply.header("retry-after").parse().unwrap();
            assert_eq!((seconds / 60.0).round(), 9.0);
            reply.refused("rate_limited");
            pass_minutes(app, 9).await;
            a.search(json!({})).await.expect(201);
        } else {
            reply.expect(201);
        }
    })
    .await;
}

#[tokio::test]
async fn a_tokens_rated_search_names_no_pool() {
    with_and_without(async |app, players @ [a, b], fair| {
        a.search(merged(rated_terms(), json!({"pool": "friends"}))).await.expect(if fair {
            403
        } else {
            201
        });
        app.search(json!({"player_id": "c", "rated": true, "pool": "gold"})).await.expect(201);
        b.search(json!({"pool": "other"})).await.expect(201);
        meet(players, json!({"pool": "friends"})).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn a_tokens_rated_search_has_one_of_four_clocks() {
    with_and_without(async |app, [a, _], fair| {
        let per_move = |seconds| json!({"move_seconds": seconds});
        let total = |added| json!({"initial_seconds": 300, "increment_seconds": added});
        for clock in [per_move(30), per_move(60), per_move(86_400), total(2)] {
            a.search(json!({"rated": true, "clock": clock})).await.expect(201);
        }
        for clock in [json!(null), per_move(1234), total(3)] {
            let reply = a.search(json!({"rated": true, "clock": clock})).await;
            if fair {
                reply.invalid("move_seconds 86400; initial_seconds 300 with increment_seconds 2");
            } else {
                reply.expect(201);
            }
            a.search(json!({"clock": clock})).await.expect(201);
            app.search(json!({"player_id": "c", "rated": true, "clock": clock})).await.expect(201);
        }
    })
    .await;
}

#[tokio::test]
async fn only_a_word_for_false_turns_fair_play_off() {
    let database = Database::create().await;
    for (flags, variable, status) in
        [(&[][..], "", 422), (&["--fair-play"], "false", 422), (&[], "False", 201)]
    {
        let server = Server::start(database.dotbox().args(flags).env("DOTBOX_FAIR_PLAY", variable));
        let issued = server.client().post("/v1/tokens", json!({"player_id": "a"})).await.body;
        let player = server.anonymous().with_bearer(text(&issued["token"]));
        player.search(json!({"rated": true})).await.expect(status);
    }
    let mistyped = database.dotbox().arg("--fair-play=flase").output().unwrap();
    assert!(String::from_utf8_lossy(&mistyped.stderr).contains("must be true or false"));
}
