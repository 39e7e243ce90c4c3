use crate::support::*;

#[tokio::test]
async fn searches_count_apart_from_aborts_from_the_moment_that_they_are_matched() {
    let app = App::start().await;
    assert!(
        app.server.banner.contains("midnight in UTC") && app.server.banner.contains("/console")
    );
    let (a, b) = (app.player("a").await, app.player("b").await);
    a.search(json!({})).await.expect(201);
    a.delete("/v1/matchmaking").await.expect(204);
    let search = a.search(json!({})).await.expect(201);
    let game = b.search(json!({})).await.expect(200);
    b.act(&a.invite("a", "b").await.expect(201), "abort", json!({})).await.expect(200);

    let waited = (millis(&game["started_at"]) - millis(&search["created_at"])) as f64 / 1000.0;
    let check = async |admin| {
        let stats = app.read("/v1/stats").await;
        let reasons =
            json!({"cancelled": 0, "declined": 1, "no_show": 0, "expired": 0, "admin": admin});
        assert_has(
            &stats,
            json!({"time_zone": "UTC", "aborted_by_reason": reasons, "searches": {"matched": 1, "unmatched": 1}}),
        );
        assert!(
            (stats["searches"]["average_wait_seconds"].as_f64().unwrap() - waited).abs() < 0.002
        );
    };
    check(0).await;
    app.act(&game, "abort", json!({})).await.expect(200);
    check(1).await;
    app.database.verify();
    app.database.run("truncate abort_totals; insert into backfills select 'abort_totals', 1, last_end_seq from ledger").await;
    check(1).await;
}
