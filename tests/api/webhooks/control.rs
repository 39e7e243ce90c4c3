//! What a receiver's answers do, and what its owner can.

use super::{MAKE_DUE, latest_delivery};
use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};

async fn update(app: &App, webhook: &str, fields: Value) -> Value {
    app.send("PATCH", webhook, fields.to_string()).await.expect(200)
}

#[tokio::test]
async fn retry_after_is_obeyed_up_to_a_day() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &["game.started"]).await;
    receiver.answer_with(429);
    let in_two_hours = chrono::Utc::now() + chrono::TimeDelta::hours(2);
    for (asked, hours) in [
        ("10800".to_owned(), 3),
        (httpdate::fmt_http_date(in_two_hours.into()), 2),
        ("9".repeat(30), 24),
        ("soon".to_owned(), 0),
    ] {
        *receiver.retry_after.lock().unwrap() = asked;
        let game = app.guests(1, 1).await;
        let delivery =
            latest_delivery(&app, &webhook, json!({"game_id": game["id"], "last_status": 429}))
                .await;
        let wait =
            "select round(extract(epoch from next_attempt_at - now()) / 3600) from deliveries";
        assert_eq!(
            app.database.number(&format!("{wait} where id = '{}'", text(&delivery["id"]))).await,
            hours
        );
    }
}

#[tokio::test]
async fn a_410_disables_only_a_webhook_that_asked_for_it_until_it_is_enabled() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &["game.started", "game.finished"]).await;
    receiver.answer_with(410);
    let game = app.guests(1, 1).await;
    latest_delivery(&app, &webhook, json!({"last_status": 410})).await;
    assert_has(
        &update(&app, &webhook, json!({"auto_disable": true})).await,
        json!({"auto_disable": true, "disabled_at": null}),
    );

    app.database.run(MAKE_DUE).await;
    eventually("it is disabled", async || app.read(&webhook).await["disabled_at"].is_string())
        .await;
    app.resign(&game, 1).await;
    app.guests(1, 1).await;
    assert_eq!(app.database.number("select count(*) from deliveries").await, 1);
    assert_eq!(app.metric("webhook_backlog").await, 0.0);

    receiver.answer_with(204);
    assert_has(
        &update(&app, &webhook, json!({"enabled": true})).await,
        json!({"auto_disable": true, "disabled_at": null}),
    );
    eventually("what waited is sent", async || {
        app.database.run(MAKE_DUE).await;
        app.database.number("select count(delivered_at) from deliveries").await == 1
    })
    .await;
    let disabled = update(&app, &webhook, json!({"enabled": false})).await;
    assert!(disabled["disabled_at"].is_string());
    assert_eq!(update(&app, &webhook, json!({"enabled": false})).await, disabled);
}

#[tokio::test]
async fn five_days_of_failures_disable_unless_a_success_or_a_silence_came_between() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let request = json!({"url": receiver.url, "events": ["game.started"], "auto_disable": true});
    let webhook = app.post("/v1/webhooks", request).await.header("location").to_owned();
    for (failing_hours, quiet_hours, answers, is_disabled) in [
        (119, 1, &[500][..], false),
        (121, 1, &[204, 500], false),
        (900, 800, &[500, 500], false),
        (121, 1, &[500], true),
    ] {
        let ago = |hours| format!("now() - interval '{hours} hours'");
        let history = format!(
            "failing_since = {}, last_failed_at = {}",
            ago(failing_hours),
            ago(quiet_hours)
        );
        app.database.run(&format!("delete from deliveries; update webhooks set {history}")).await;
        for status in answers {
            receiver.answer_with(*status);
            let game = app.guests(1, 1).await;
            latest_delivery(&app, &webhook, json!({"game_id": game["id"], "last_status": status}))
                .await;
        }
        assert_eq!(app.read(&webhook).await["disabled_at"].is_string(), is_disabled, "{history}");
    }
}

#[tokio::test]
async fn after_a_rotation_both_secrets_sign_for_a_day() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let old = app
        .post("/v1/webhooks", json!({"url": receiver.url, "events": ["game.started"]}))
        .await
        .expect(201);
    let (keyed, rotate) = (
        app.with_header("Idempotency-Key", "k"),
        format!("/v1/webhooks/{}/rotate-secret", text(&old["id"])),
    );
    let new = keyed.post(&rotate, json!({})).await.expect(200);
    assert_ne!(new["secret"], old["secret"]);
    assert_eq!(keyed.post(&rotate, json!({})).await.expect(200), new);

    for (count, signers) in [(1, vec![&new, &old]), (2, vec![&new])] {
        app.guests(1, 1).await;
        let sent = receiver.wait_for(count).await.pop().unwrap();
        let sign = |webhook: &Value| {
            let secret = BASE64_STANDARD.decode(&text(&webhook["secret"])[6..]).unwrap();
            let mac = Hmac::<sha2::Sha256>::new_from_slice(&secret).unwrap();
            let mac = mac.chain_update(format!("{}.{}.{}", sent.id, sent.timestamp, sent.text));
            format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()))
        };
        assert_eq!(sent.signature, signers.into_iter().map(sign).collect::<Vec<_>>().join(" "));
        app.database.run("update webhooks set rotated_at = rotated_at - interval '24 hours'").await;
    }
}
