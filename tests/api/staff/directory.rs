use super::{put, staff};
use crate::support::*;

#[tokio::test]
async fn a_name_is_found_however_it_is_typed_and_an_id_comes_first() {
    let app = App::start().await;
    for (id, name) in [
        ("1", "José"),
        ("2", "علي‌رضا"),
        ("3", "کیان"),
        ("4", "ИВАН"),
        ("jo", "Zed"),
        ("6", "Joan"),
        ("7", "100%"),
        ("8", "=1+1"),
    ] {
        put(&app, &format!("/v1/players/{id}"), json!({"name": name})).await.expect(200);
    }
    let mina = staff(&app).await;
    let found = async |query: &str| {
        let rows = mina.all_pages(&format!("/v1/players?limit=1{query}")).await;
        rows.iter().map(|row| text(&row["player_id"])).collect::<Vec<_>>().join(" ")
    };
    for (typed, ids) in [
        ("JOSE", "1"),
        ("jo", "jo 6 1"),
        ("علیرضا", "2"),
        ("علی رضا", "2"),
        ("كيا", "3"),
        ("иван", "4"),
        ("100%", "7"),
        ("%", ""),
        ("_", ""),
        (" ", ""),
    ] {
        assert_eq!(found(&format!("&q={}", escape(typed))).await, ids, "{typed}");
    }
    app.delete("/v1/players/3").await.expect(204);
    assert_eq!(found("").await, "8 7 6 jo 4 2 1");

    let first = app.resign(&app.create(between("8", "1", json!({}))).await, 1).await;
    let last = app.resign(&app.create(between("8", "1", json!({}))).await, 1).await;
    app.act(&app.create(between("8", "1", json!({}))).await, "abort", json!({})).await.expect(200);
    let row = json!({"games": 2, "first_played_at": first["ended_at"], "last_played_at": last["ended_at"]});
    assert_has(&mina.read("/v1/players?q=8").await["data"][0], row);
    let file = mina.get("/v1/players?format=csv").await.text;
    assert!(file.lines().count() == 8 && file.contains("8,'=1+1,"), "{file}");
}

#[tokio::test]
async fn a_search_reads_the_index_and_not_every_player() {
    let mut app = App::start().await;
    app.database.run("insert into players (id, name) select n, 'Name ' || n from generate_series(1, 20000) as n").await;
    assert_eq!(items(&app.read("/v1/players?q=name%201999").await).len(), 11);
    // A session reports what it has read when it ends.
    app.server.stop();
    let read = |index: &str| {
        format!(
            "select coalesce(sum(idx_tup_read), 0)::bigint from pg_stat_user_indexes where {index}"
        )
    };
    eventually("the reads are reported", async || {
        app.database.number(&read("indexrelname = 'players_by_name'")).await > 0
    })
    .await;
    assert!(app.database.number(&read("relname = 'players'")).await < 100);
}
