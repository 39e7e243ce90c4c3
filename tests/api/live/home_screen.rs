//! A player's stream and lists, the lobby, and matchmaking by skill.

use crate::support::*;
use futures_util::future::join_all;
use rand::prelude::*;
use std::collections::HashMap;

async fn hears(stream: &mut EventStream, types: &[&str], game: &Value) {
    for r#type in types {
        assert_eq!(stream.next_of_player().await.unwrap(), json!({"type": r#type, "game": game}));
    }
}

#[tokio::test]
async fn a_players_stream_has_a_snapshot_and_then_every_kind_of_change_from_any_instance() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let old = app.resign(&app.create(between("a", "b", json!({}))).await, 1).await;
    let active = app.create(between("a", "c", json!({"board": board(1, 1)}))).await;
    let token = app.player("a").await.bearer.unwrap();
    let address = format!("/v1/players/a/events?token={token}");
    let mut streams = [
        app.anonymous().open_stream(&address).await,
        second.anonymous().open_stream(&address).await,
    ];
    for stream in &mut streams {
        assert_eq!(stream.next_of_player().await.unwrap(), json!({"games": [active]}));
    }
    let mut all_hear = async |types: &[&str], game: Value| {
        for stream in &mut streams {
            hears(stream, types, &game).await;
        }
        game
    };
    app.create(between("x", "y", json!({}))).await;
    let invitation = all_hear(&["game.invited"], app.invite("b", "a").await.expect(201)).await;
    all_hear(
        &["game.started", "game.turn_changed"],
        app.act(&invitation, "join", json!({"player_id": "a"})).await.expect(200),
    )
    .await;
    all_hear(&["game.aborted"], app.act(&invitation, "abort", json!({})).await.expect(200)).await;
    all_hear(&["game.turn_changed"], app.play(&active, &[h(0, 0)]).await).await;
    all_hear(
        &["game.updated"],
        app.act(&active, "draw", json!({"seat": 1, "action": "offer"})).await.expect(200),
    )
    .await;
    all_hear(&["game.finished"], app.resign(&active, 2).await).await;
    all_hear(
        &["game.rematch_offered"],
        app.act(&old, "rematch", json!({"seat": 2})).await.expect(200),
    )
    .await;
    all_hear(&["game.voided"], app.act(&old, "void", json!({})).await.expect(200)).await;

    assert_eq!(app.metric("streams").await, 1.0);
    app.delete("/v1/players/c").await.expect(204);
    let erased = app.refresh(&active).await;
    assert_eq!(erased["seats"][1]["erased"], true);
    all_hear(&["game.updated"], erased).await;

    app.delete("/v1/players/a/tokens").await.expect(204);
    app.create(between("a", "b", json!({}))).await;
    for stream in &mut streams {
        assert_eq!(stream.next_of_player().await, None);
    }
}

#[tokio::test]
async fn a_stream_that_is_told_nothing_still_gets_each_games_latest_state() {
    let app = App::start().await;
    let old = app.resign(&app.create(between("a", "b", json!({}))).await, 1).await;
    let going_on = app.create(between("a", "b", json!({}))).await;
    let deaf = app.database.serve_deaf();
    let mut stream = app.at(&deaf).open_stream("/v1/players/a/events").await;
    stream.next_of_player().await.unwrap();

    let brief = app.resign(&app.create(between("b", "a", json!({}))).await, 1).await;
    let expected =
        [brief, app.play(&going_on, &ONE_BOX).await, app.share(&old, "public").await.expect(200)];
    let mut latest = HashMap::new();
    while !expected.iter().all(|game| latest.get(&game["id"]) == Some(game)) {
        let game = stream.next_of_player().await.unwrap()["game"].take();
        latest.insert(game["id"].clone(), game);
    }
}

/// The events of a player's stream up to this version of a game, each with its game's id.
async fn events_until(stream: &mut EventStream, last: &Value) -> Vec<(String, Value)> {
    let mut events = Vec::new();
    loop {
        let event = stream.next_of_player().await.unwrap();
        if event["type"] != "game.updated" {
            events.push((text(&event["type"]).to_owned(), event["game"]["id"].clone()));
        }
        if event["game"] == *last {
            return events;
        }
    }
}

#[tokio::test]
async fn each_event_comes_once_however_many_games_end_and_whatever_notices_are_lost() {
    let app = App::start().await;
    let deaf = app.database.serve_deaf();
    let create = async || app.create(between("a", "b", json!({}))).await;
    let old = [app.resign(&create().await, 1).await, app.resign(&create().await, 1).await];
    app.act(&old[0], "void", json!({})).await.expect(200);
    app.database.run("update late_changes set at = at - interval '1 minute'").await;
    let games = join_all((0..150).map(|_| create())).await;
    let mut streams = Vec::new();
    for client in [app.clone(), app.at(&deaf)] {
        streams.push(client.open_stream("/v1/players/a/events").await);
        streams.last_mut().unwrap().next_of_player().await.unwrap();
    }

    join_all(games.iter().map(|game| app.resign(game, 1))).await;
    for game in [&games[0], &old[1]] {
        app.act(game, "void", json!({})).await.expect(200);
    }
    app.delete("/v1/players/b").await.expect(204);
    let event = |r#type: &str, game: &Value| (r#type.to_owned(), game["id"].clone());
    let mut expected: Vec<_> = games.iter().map(|game| event("game.finished", game)).collect();
    expected.extend([event("game.voided", &games[0]), event("game.voided", &old[1])]);
    let order = |(r#type, id): &(String, Value)| format!("{type} {id}");
    expected.sort_by_key(order);
    for stream in &mut streams {
        let mut heard = Vec::new();
        // A poll that finds the first of these may find it before older changes, but not the second.
        for _ in 0..2 {
            let marker = app.invite("c", "a").await.expect(201);
            heard.extend(events_until(stream, &marker).await);
        }
        heard.retain(|(r#type, _)| r#type != "game.invited");
        heard.sort_by_key(order);
        assert_eq!(heard, expected);
    }
}

#[tokio::test]
async fn a_player_with_more_games_than_the_snapshot_holds_hears_nothing_of_the_rest() {
    let app = App::start().await;
    let deaf = app.database.serve_deaf();
    for _ in 0..11 {
        join_all((0..100).map(|_| app.create(between("a", "b", json!({}))))).await;
    }
    let mut stream = app.at(&deaf).open_stream("/v1/players/a/events").await;
    assert_eq!(stream.next_of_player().await.unwrap()["games"].as_array().unwrap().len(), 1000);
    for _poll in 0..2 {
        hears(&mut stream, &["game.invited"], &app.invite("c", "a").await.expect(201)).await;
    }
}

#[tokio::test]
async fn a_stream_that_falls_behind_loses_no_event() {
    let app = App::start().await;
    let player = app.player("a").await;
    let mut stream = player.open_stream("/v1/players/a/events").await;
    stream.next_of_player().await.unwrap();
    // The stream cannot check its token meanwhile, so the versions pile up.
    app.database.run("alter table tokens rename column allow to hidden").await;
    let games = join_all((0..50).map(|_| app.create(between("a", "b", json!({}))))).await;
    join_all(games.iter().map(|game| app.play_and_resign(game, 1))).await;
    let marker = app.invite("c", "a").await.expect(201);
    app.database.run("alter table tokens rename column hidden to allow").await;

    let heard = events_until(&mut stream, &marker).await;
    for game in &games {
        let count =
            |r#type: &str| heard.iter().filter(|it| it.0 == r#type && it.1 == game["id"]).count();
        assert_eq!([count("game.started"), count("game.finished")], [1, 1]);
    }
}

#[tokio::test]
async fn a_players_streams_count_against_their_limit_and_end_with_their_token() {
    let app = App::start_with(&["--max-player-streams", "1"]).await;
    let a = app.token(json!({"player_id": "a", "ttl_seconds": 3, "allow": ["matchmaking"]})).await;
    assert_has(&a.read("/v1/me").await, json!({"player_id": "a", "allow": ["matchmaking"]}));
    let mut stream = a.open_stream("/v1/players/a/events").await;
    a.get("/v1/players/a/events").await.refused("rate_limited");
    assert_eq!(
        [stream.next_of_player().await, stream.next_of_player().await],
        [Some(json!({"games": []})), None]
    );
    app.get("/v1/players/nobody/events").await.refused("player_not_found");
}

#[tokio::test]
async fn lists_take_several_statuses_tell_invitations_apart_and_have_an_etag() {
    let app = App::start().await;
    let a = app.player("a").await;
    let ids = async |query: &str| {
        items(&a.read(&format!("/v1/games?{query}")).await)
            .iter()
            .rev()
            .map(|it| it["id"].clone())
            .collect::<Vec<_>>()
    };
    app.player("c").await;
    let aborted = a.act(&a.invite("a", "c").await.body, "abort", json!({})).await.body;
    let [received, sent, active] = [
        app.invite("b", "a").await.body,
        a.invite("a", "b").await.body,
        app.create(between("a", "b", json!({}))).await,
    ];
    let of = |games: &[&Value]| games.iter().map(|it| it["id"].clone()).collect::<Vec<_>>();
    assert_eq!(ids("status=waiting,active").await, of(&[&received, &sent, &active]));
    assert_eq!(ids("status=Active,aborted").await, of(&[&aborted, &active]));
    assert_eq!(ids("invited=true").await, of(&[&received]));
    assert_eq!(ids("invited=false&status=waiting,aborted").await, of(&[&aborted, &sent]));
    assert_eq!(items(&app.read("/v1/games?status=active,aborted").await).len(), 2);
    a.get("/v1/games?status=waiting,").await.invalid("status");
    app.get("/v1/games?invited=true").await.invalid("player_id");

    let cached = a.with_header("If-None-Match", a.get("/v1/games").await.header("etag"));
    cached.get("/v1/games").await.expect(304);
    app.play(&active, &[h(0, 0)]).await;
    cached.get("/v1/games").await.expect(200);
}

#[tokio::test]
async fn the_lobby_has_listed_games_while_they_wait_less_those_of_blocked_players() {
    let app = App::start().await;
    let me = app.player("me").await;
    let open = async |host: &str, listed: bool| {
        app.create(
            json!({"seats": [{"player_id": host, "name": host}, {"open": true}], "listed": listed}),
        )
        .await
    };
    let names = async |client: &Client| {
        items(&client.read("/v1/games?open=true").await)
            .iter()
            .map(|it| text(&it["seats"][0]["name"]).to_owned())
            .collect::<Vec<_>>()
    };
    let games = [
        open("a", true).await,
        open("b", true).await,
        open("c", true).await,
        open("d", true).await,
        open("e", false).await,
    ];
    app.block("c", "me").await.expect(204);
    me.block("me", "d").await.expect(204);
    assert_eq!(names(&me).await, ["b", "a"]);
    assert_eq!(
        me.read("/v1/games?open=true").await["data"][0]["seats"][0]["player_id"],
        json!(null)
    );

    me.act(&games[0], "join", json!({})).await.expect(200);
    app.act(&games[1], "abort", json!({})).await.expect(200);
    assert_eq!(names(&app).await, ["d", "c"]);
    assert_eq!(app.database.number("select count(*) from lobby").await, 2);
    app.post("/v1/games", json!({"listed": true})).await.invalid("listed");
}

/// Players whose ids are their ratings.
async fn rate(app: &App, ratings: &[i64]) {
    app.database.run(&format!(
            "insert into players (id) select unnest(array{ratings:?});
             insert into standings (player, wins, losses, draws, current_streak, best_streak, rating, deviation, volatility, rated_at)
             select key, 0, 1, 0, 0, 0, id::int, 200, 0.06, now() from players"
        )).await;
}

#[tokio::test]
async fn both_ranges_must_hold_and_they_widen_until_a_repeat_meets() {
    let app = App::start().await;
    rate(&app, &[2000, 1000]).await;
    let search = async |id: &str, range: Value| {
        app.search(json!({"player_id": id, "rating_range": range})).await
    };
    let strong = search("2000", json!(100)).await.expect(201);
    let unrated = search("new", json!(null)).await.expect(201);
    search("1000", json!(50)).await.expect(201);
    assert_eq!(search("new", json!(null)).await.expect(200)["status"], "waiting");

    let wait = "interval '41 seconds'";
    app.database
        .run(&format!("update searches set since = since - {wait} where rating = 2000"))
        .await;
    assert_has(
        &search("new", json!(null)).await.expect(200),
        json!({"id": strong["id"], "status": "active"}),
    );
    assert_has(
        &app.refresh(&unrated).await,
        json!({"abort_reason": "cancelled", "aborted_by": null}),
    );
    assert_eq!(search("2000", json!(100)).await.expect(200)["id"], strong["id"]);
    search("1000", json!(-1)).await.invalid("rating_range");
}

/// The statement that chooses candidates repeats `Skill::suits`. If it were stricter, these would not meet.
#[tokio::test]
async fn searches_meet_exactly_as_far_as_either_range_reaches() {
    let app = App::start().await;
    let gaps = [(399, true), (400, true), (550, false)];
    let cases = gaps.iter().flat_map(|gap| {
        [[json!(400), Value::Null], [Value::Null, json!(400)]].map(|ranges| (*gap, ranges))
    });
    let cases: Vec<_> = (1..).map(|number: i64| number * 10_000).zip(cases).collect();
    rate(&app, &Vec::from_iter(cases.iter().flat_map(|(low, ((gap, _), _))| [*low, low + gap])))
        .await;
    for (low, ((gap, meet), [waiting, asking])) in cases {
        let search = async |id: i64, range: &Value| {
            app.search(json!({"player_id": id.to_string(), "pool": low.to_string(), "rating_range": range})).await
        };
        search(low, &waiting).await.expect(201);
        assert_eq!(
            search(low + gap, &asking).await.body["status"] == "active",
            meet,
            "{gap} {waiting} {asking}"
        );
    }
}

#[tokio::test]
async fn in_a_crowd_with_ranges_everyone_who_can_meet_does_and_nobody_else() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let instances = [app.clone(), app.at(&second)];
    let mut rng = StdRng::seed_from_u64(3);
    // Bands so far apart that no range widens across them within the test.
    let mut ratings: Vec<i64> = (0..151).map(|n| n % 7 * 5000 + n).collect();
    ratings.shuffle(&mut rng);
    rate(&app, &ratings).await;
    let search = async |(n, id): (usize, &i64)| {
        instances[n % 2].search(json!({"player_id": id.to_string(), "rating_range": 200})).await
    };
    for reply in join_all(ratings.iter().enumerate().map(search)).await {
        assert!(reply.status < 300, "{}", reply.text);
    }
    let band = |game: &Value, seat: usize| {
        text(&game["seats"][seat]["player_id"]).parse::<i64>().unwrap() / 5000
    };
    let active = app.all_pages("/v1/games?status=active&limit=200").await;
    assert!(active.iter().all(|game| band(game, 0) == band(game, 1)));
    assert_eq!((active.len(), app.all_pages("/v1/games?status=waiting").await.len()), (74, 3));
}
