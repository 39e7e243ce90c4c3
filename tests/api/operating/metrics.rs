use crate::support::*;

#[tokio::test]
async fn metrics_count_what_happened_by_template_and_outlast_the_database() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    receiver.answer_with(500);
    receiver.register(&app, &["game.finished"]).await;
    let game = app.play(&app.guests(1, 1).await, &ONE_BOX).await;
    let _stream = app.follow(&app.guests(1, 1).await).await;
    app.send("BREW", "/made-up", "").await.expect(404);

    let metrics = app.get("/metrics").await.text;
    for line in [
        r#"http_request_duration_seconds_count{method="POST",route="/v1/games/{id}/moves",status="201"} 4"#,
        r#"http_request_duration_seconds_count{method="other",route="none",status="404"} 1"#,
        "moves_total 4",
        r#"batch_size_count{lane="moves"} 3"#,
        r#"batch_size_count{lane="endings"} 1"#,
        r#"queue_depth{queue="moves"} 0"#,
        r#"pool_connections{state="unopened"} "#,
        "streams 1",
        "webhook_backlog 1",
    ] {
        assert!(metrics.contains(&format!("\ndotbox_{line}")), "no {line} in {metrics}");
    }
    assert!(metrics.contains("# TYPE dotbox_moves_total counter") && !metrics.contains("# EOF"));
    assert!(!metrics.contains(text(&game["id"])));

    app.database.set_reachable(false);
    let reply = app.with_header("Accept", "application/openmetrics-text").get("/metrics").await;
    assert!(
        reply.header("content-type").contains("openmetrics")
            && reply.text.contains("moves_total 4")
            && reply.text.ends_with("# EOF\n")
    );
}
