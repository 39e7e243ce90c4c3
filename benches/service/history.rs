//! A database with a long past.

use crate::support::{App, DRAWN, Database, ONE_BOX, board, json};
use std::time::Instant;

pub const PLAYERS: u32 = 100_000;

/// Fills the database with finished games spread over the last year, by copying a few real ones.
/// Player `1` is in every twentieth game. A third are among 120 regulars, so that even a small
/// database has a page of settled ratings; the rest are among everyone, some far busier than others.
pub async fn fill(app: &App, games: u32) {
    for first_seat in [1, 2] {
        let start = async |cols| {
            app.create(json!({"board": board(1, cols), "first_seat": first_seat})).await
        };
        app.play(&start(1).await, &ONE_BOX).await;
        app.play(&start(2).await, &DRAWN).await;
        app.resign(&app.play(&start(2).await, &DRAWN[2..6]).await, first_seat).await;
    }
    let packed = "select count(*) from live_moves";
    crate::support::eventually("they are packed", async || app.database.number(packed).await == 0)
        .await;
    let sql = include_str!("history.sql")
        .replace(":games", &games.to_string())
        .replace(":players", &PLAYERS.to_string());
    let started = Instant::now();
    app.database.run(&sql).await;
    // The service indexes and packs them, as it would have when they ended.
    wait_until_indexed(&app.database).await;
    eprintln!("stored {games} games in {:.0?}", started.elapsed());
}

/// Waits until the service has indexed and packed every ended game.
pub async fn wait_until_indexed(database: &Database) {
    let (behind, mut connection) =
        ("select max(last_end_seq - end_seq) from ledger, followers", database.connect().await);
    while sqlx::query_scalar::<_, i64>(behind).fetch_one(&mut connection).await.unwrap() > 0 {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
}
