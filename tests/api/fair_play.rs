//! Each rule of `--fair-play` holds across two instances, and is off without the flag.

use crate::support::*;
use futures_util::future::join_all;

/// Runs `check` with the flag and without, on the tokens of `a` and `b` at different instances.
async fn with_and_without(check: impl AsyncFn(&App, [&Client; 2], bool)) {
    for flags in [&["--fair-play"][..], &[]] {
        let app = App::start_with(flags).await;
        let second = app.database.serve(flags);
        let (a, b) = (app.player("a").await, app.player("b").await.at(&second));
        check(&app, [&a, &b], !flags.is_empty()).await;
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
        let mut games = Vec::new();
        for _ in 0..4 {
            games.push(app.resign(&meet(players, json!({"rated": true})).await.unwrap(), 1).await);
        }
        for game in &games {
            a.act(game, "rematch", json!({})).await.expect(200);
        }
        let replies = join_all(games.iter().map(|game| b.act(game, "rematch", json!({})))).await;
        let (made, refused): (Vec<_>, Vec<_>) =
            replies.into_iter().partition(|it| it.status == 201);
        assert_eq!(made.len(), if fair { 1 } else { 4 });
        refused.into_iter().for_each(|it| drop(it.refused("pair_limit_reached")));
        let fifth = app.resign(&made[0].body, 1).await;
        a.act(&fifth, "rematch", json!({})).await.expect(if fair { 409 } else { 200 });

        assert_eq!(meet(players, json!({"rated": true})).await.is_none(), fair);
        app.resign(&meet(players, json!({})).await.unwrap(), 1).await;
        app.resign(&app.act(&fifth, "rematch", json!({})).await.expect(201), 1).await;
        pass_minutes(app, 24 * 60).await;
        meet(players, json!({"rated": true})).await.unwrap();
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
async fn three_aborted_or_missed_games_in_an_hour_pause_a_players_searches() {
    with_and_without(async |app, [a, _], fair| {
        for (number, minutes_after) in [61, 1, 1, 0].into_iter().enumerate() {
            let opponent = app.player(&number.to_string()).await;
            let mut game =
                meet([a, &opponent], json!({"clock": {"move_seconds": 60}})).await.unwrap();
            if number == 2 {
                if game["turn"] == 2 {
                    game = app.play(&game, &[h(0, 0)]).await;
                }
                app.database.age(&game, 61).await;
            } else {
                a.act(&game, "abort", json!({})).await.expect(200);
            }
            assert_eq!(app.refresh(&game).await["aborted_by"], 1);
            pass_minutes(app, minutes_after).await;
        }
        let reply = a.search(json!({})).await;
        if fair {
            assert!((500..=600).contains(&reply.header("retry-after").parse::<u32>().unwrap()));
            reply.refused("rate_limited");
            pass_minutes(app, 10).await;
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
        a.search(json!({"rated": true, "pool": "friends"})).await.expect(if fair {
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
