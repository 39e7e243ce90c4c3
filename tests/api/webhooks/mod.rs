mod control;
mod restoring;

use crate::support::*;
use futures_util::future::join_all;

const ALL: [&str; 6] = [
    "game.invited",
    "game.started",
    "game.turn_changed",
    "game.finished",
    "game.aborted",
    "game.rematch_offered",
];
const MAKE_DUE: &str =
    "update deliveries set next_attempt_at = now() where next_attempt_at is not null";

async fn latest_delivery(app: &App, webhook: &str, has: Value) -> Value {
    let latest = async || app.read(&format!("{webhook}/deliveries")).await["data"][0].clone();
    let fields = has.as_object().unwrap();
    eventually("the attempt is recorded", async || {
        let delivery = latest().await;
        fields.iter().all(|(name, value)| delivery[name] == *value)
    })
    .await;
    latest().await
}

#[tokio::test]
async fn each_event_carries_the_game_as_it_was_then() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &ALL).await;
    // Nothing is sent until all has happened.
    app.database.run("alter table delivery_leases add constraint paused check (false)").await;

    let seats = json!([{"player_id": "a", "name": "سارا"}, {"player_id": "b", "open": true}]);
    let request = json!({"board": board(1, 2), "seats": seats, "first_seat": 1, "clock": {"initial_seconds": 600}, "metadata": {"t": "7"}});
    let mut game = app.create(request).await;
    let mut expected = vec![("game.invited", game.clone())];
    game = app.act(&game, "join", json!({"player_id": "b"})).await.expect(200);
    expected.extend([("game.started", game.clone()), ("game.turn_changed", game.clone())]);
    for edge in ONE_BOX {
        game = app.play(&game, &[edge]).await;
        expected.extend(
            (game["boxes"] == json!([[0, 0]])).then(|| ("game.turn_changed", game.clone())),
        );
    }
    expected.push(("game.finished", app.resign(&game, 1).await));
    expected.push((
        "game.rematch_offered",
        app.act(&game, "rematch", json!({"seat": 1})).await.expect(200),
    ));
    game = app.act(&game, "rematch", json!({"seat": 2})).await.expect(201);
    expected.extend([("game.started", game.clone()), ("game.turn_changed", game.clone())]);
    expected.push(("game.aborted", app.act(&game, "abort", json!({})).await.expect(200)));
    app.send("POST", "/v1/imports?box_rows=1&box_cols=1", "0 1 2 3").await.expect(201);
    assert_eq!(app.all_pages(&format!("{webhook}/deliveries?limit=4")).await.len(), expected.len());

    app.database.run("alter table delivery_leases drop constraint paused").await;
    let received = receiver.wait_for(expected.len()).await;
    for (event, game) in expected {
        let found = received
            .iter()
            .find(|it| it.body["type"] == event && it.body["data"] == json!({"game": game}));
        assert!(found.is_some_and(|it| it.body["timestamp"].is_string()), "no {event} with {game}");
    }
}

#[tokio::test]
async fn an_event_outlives_a_failing_receiver_and_the_death_of_every_instance() {
    let (mut app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let mut other = app.database.serve(Receiver::ALLOW);
    let webhook = receiver.register(&app, &["game.finished"]).await;
    receiver.answer_with(500);
    app.resign(
        &app.create(json!({"seats": [{"player_id": "gone-id", "name": "gone-name"}, {}]})).await,
        1,
    )
    .await;
    let failed =
        latest_delivery(&app, &webhook, json!({"status": "pending", "last_status": 500})).await;
    app.delete("/v1/players/gone-id").await.expect(204);
    assert!(!app.database.dump().contains("gone-"));
    app.server.kill();
    other.kill();

    receiver.answer_with(200);
    let attempts = receiver.received().len();
    let _restarted = app.database.serve(Receiver::ALLOW);
    let received = receiver.wait_for(attempts + 1).await;
    assert!(received.iter().all(|it| it.id == failed["message_id"]));
    assert!(received[0].text.contains("gone-name") && !received[attempts].text.contains("gone-"));
}

#[tokio::test]
async fn retries_back_off_for_about_three_days_follow_no_redirect_and_can_be_started_again() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &["game.started"]).await;
    receiver.answer_with(307);
    app.guests(1, 1).await;
    let mut waited = 0;
    for attempt in 1..=11 {
        let recorded = format!(
            "select count(*) from deliveries where attempts = {attempt} and last_error is not null"
        );
        eventually("the attempt is recorded", async || app.database.number(&recorded).await == 1)
            .await;
        waited += app
            .database
            .number("select extract(epoch from next_attempt_at - last_attempt_at) from deliveries")
            .await;
        app.database.run(&format!("update deliveries set last_error = null; {MAKE_DUE}")).await;
    }
    assert!((57..=87).contains(&(waited / 3600)), "{waited}");
    let failed = latest_delivery(
        &app,
        &webhook,
        json!({"status": "failed", "attempts": 12, "last_status": 307}),
    )
    .await;
    assert!(receiver.received().iter().all(|it| it.path == "/hook"));

    receiver.answer_with(204);
    app.post(&format!("{webhook}/deliveries/{}/redeliver", text(&failed["id"])), json!({}))
        .await
        .expect(202);
    latest_delivery(
        &app,
        &webhook,
        json!({"id": failed["id"], "status": "delivered", "attempts": 13, "last_error": null}),
    )
    .await;

    // Copies of 6 and 8 days ago, for this webhook and for one that has been deleted.
    let copies = "insert into deliveries (webhook_id, id, game_id, created_at, event, game)
        select owner, (lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0') || substr(id::text, 15))::uuid, game_id, at, event, game
        from deliveries, unnest(array[webhook_id, game_id]) as owner,
             unnest(array[now() - interval '6 days', now() - interval '8 days']) as at";
    let count = async || app.database.number("select count(*) from deliveries").await;
    let recent = count().await;
    app.database.run(copies).await;
    let _restarted = app.database.serve(&[]);
    eventually("the old part of the log expires", async || count().await == 3 * recent).await;
    assert_eq!(
        app.database
            .number("select count(*) from deliveries where created_at < now() - interval '7 days'")
            .await,
        0
    );
}

#[tokio::test]
async fn a_hanging_receiver_holds_up_neither_moves_nor_other_receivers() {
    let (app, hanging, healthy) =
        (App::start_with(Receiver::ALLOW).await, Receiver::start(), Receiver::start());
    hanging.answer_with(Receiver::HANG);
    let slow = hanging.register(&app, &ALL).await;
    healthy.register(&app, &["game.finished"]).await;
    join_all((0..40).map(|_| async { app.play(&app.guests(1, 1).await, &ONE_BOX).await })).await;

    assert_eq!(healthy.wait_for(40).await.len(), 40);
    assert!(
        hanging.received().len() < 40 * 6,
        "the healthy one did not wait for the other's backlog"
    );
    let log = format!("{slow}/deliveries?limit=200");
    eventually("it times out", async || {
        app.all_pages(&log).await.iter().any(|it| it["last_error"] == "no answer in 15 seconds")
    })
    .await;
}

#[tokio::test]
async fn a_redelivery_shows_an_erasure_and_outlasts_the_attempt_that_it_overtook() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &["game.started"]).await;
    receiver.answer_with(Receiver::HANG);
    app.create(between("a", "b", json!({}))).await;
    receiver.wait_for(1).await;
    receiver.answer_with(204);
    app.delete("/v1/players/a").await.expect(204);
    let delivery = latest_delivery(&app, &webhook, json!({"status": "pending"})).await;
    let redeliver = format!("{webhook}/deliveries/{}/redeliver", text(&delivery["id"]));
    app.post(&redeliver, json!({})).await.expect(202);
    // It waits for the first attempt, which gives up after 15 seconds.
    let seats = json!([{"player_id": null, "erased": true}, {"player_id": "b"}]);
    assert_has(&receiver.wait_for(2).await[1].body["data"]["game"]["seats"], seats);

    latest_delivery(&app, &webhook, json!({"status": "delivered", "attempts": 2})).await;
}

#[tokio::test]
async fn a_rolled_back_change_sends_nothing_and_deleting_a_webhook_fails_no_move() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let game = app.guests(1, 1).await;
    receiver.register(&app, &["game.finished"]).await;
    app.database.run("alter table game_totals add constraint broken check (false)").await;
    app.act(&game, "resign", json!({"seat": 1})).await.refused("internal_error");
    assert_eq!(app.database.number("select count(*) from deliveries").await, 0);
    app.database.run("alter table game_totals drop constraint broken").await;

    let churn = async {
        for _ in 0..20 {
            app.delete(&receiver.register(&app, &ALL).await).await.expect(204);
        }
    };
    let edges: Vec<_> = dotbox::rules::Size::new(4, 4).unwrap().edges().collect();
    tokio::join!(
        churn,
        join_all((0..4).map(|_| async { app.play(&app.guests(4, 4).await, &edges).await }))
    );
}

#[tokio::test]
async fn loopback_is_refused_at_registration_and_again_at_each_connection() {
    let (mut app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let urls = [receiver.url.clone(), receiver.url.replace("127.0.0.1", "localhost")];
    let request = |url: &str| json!({"url": url, "events": ["game.started"]});
    for url in &urls {
        app.post("/v1/webhooks", request(url)).await.expect(201);
    }
    app.server.stop();

    let strict = app.database.serve(&[]);
    for url in &urls {
        strict.client().post("/v1/webhooks", request(url)).await.invalid("--webhook-allow");
    }
    strict.client().guests(1, 1).await;
    let refused = "select count(*) from deliveries where last_error like '%--webhook-allow%'";
    eventually("both are refused", async || app.database.number(refused).await == 2).await;
    assert!(receiver.received().is_empty());
}

#[tokio::test]
async fn registration_is_checked_limited_and_safe_to_repeat() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    for (request, words) in [
        (json!({"url": "file:///tmp/x", "events": ALL}), "url"),
        (json!({"url": receiver.url, "events": []}), "events"),
        (json!({"url": receiver.url, "events": ["game.over"]}), "events[0]: must be one of"),
    ] {
        app.post("/v1/webhooks", request).await.invalid(words);
    }
    let request = json!({"url": receiver.url, "events": ["GAME.FINISHED", "game.finished"]});
    let keyed = app.with_header("Idempotency-Key", "k");
    let webhook = keyed.post("/v1/webhooks", request.clone()).await.expect(201);
    assert!(
        text(&webhook["secret"]).starts_with("whsec_")
            && webhook["events"] == json!(["game.finished"])
    );
    assert_eq!(keyed.post("/v1/webhooks", request.clone()).await.expect(201), webhook);
    assert_eq!(
        app.read("/v1/webhooks").await["data"],
        json!([merged(webhook, json!({"secret": null}))])
    );

    join_all((0..25).map(|_| app.post("/v1/webhooks", request.clone()))).await;
    assert_eq!(app.all_pages("/v1/webhooks?limit=7").await.len(), 20);
}

#[tokio::test]
async fn a_backlog_of_several_rounds_is_sent_once_each_by_three_instances() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let _others = [(); 2].map(|()| app.database.serve(Receiver::ALLOW));
    receiver.register(&app, &["game.started"]).await;
    app.guests(1, 1).await;
    let copy = "insert into deliveries (webhook_id, id, game_id, created_at, next_attempt_at, event, game)
        select webhook_id, gen_random_uuid(), game_id, now(), now(), event, game from deliveries, generate_series(1, 2999)";
    app.database.run(copy).await;
    let delivered =
        "select count(*) from deliveries where delivered_at is not null and attempts = 1";
    eventually("all are delivered", async || app.database.number(delivered).await == 3000).await;
    let ids =
        std::collections::HashSet::<_>::from_iter(receiver.received().into_iter().map(|it| it.id));
    assert_eq!((ids.len(), receiver.received().len()), (3000, 3000));
    assert_eq!(app.database.number("select count(*) from delivery_leases").await, 0);
}

#[tokio::test]
async fn what_a_dead_instance_was_sending_is_sent_by_another_and_not_before() {
    let (mut app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    receiver.register(&app, &["game.started"]).await;
    receiver.answer_with(Receiver::HANG);
    app.guests(1, 1).await;
    receiver.wait_for(1).await;
    receiver.answer_with(204);
    let other = app.database.serve(Receiver::ALLOW);
    app.server.kill();

    app.database.run("update delivery_leases set expires_at = 'infinity'").await;
    other.client().guests(1, 1).await;
    let delivered = "select count(delivered_at) from deliveries";
    eventually("the next is delivered", async || app.database.number(delivered).await == 1).await;
    assert_eq!(receiver.received().len(), 2);

    app.database.run("update delivery_leases set expires_at = now()").await;
    let received = receiver.wait_for(3).await;
    assert_eq!(received[2].id, received[0].id);
}
