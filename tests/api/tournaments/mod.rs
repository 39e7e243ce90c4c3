mod arenas;
mod entries;
mod rounds;
mod to_the_end;

use crate::support::*;

/// Each row's id, rank and points.
fn summary(standings: &[Value]) -> Vec<(&str, u64, f64)> {
    standings
        .iter()
        .map(|row| {
            (
                row["player_id"].as_str().unwrap_or("erased"),
                row["rank"].as_u64().unwrap(),
                row["points"].as_f64().unwrap(),
            )
        })
        .collect()
}

/// Ends a game so that `winner` wins it, or with `None` in a draw.
async fn decide(client: &Client, game: &Value, winner: Option<&str>) {
    match winner {
        Some(id) => {
            drop(client.resign(game, if game["seats"][0]["player_id"] == id { 2 } else { 1 }).await)
        }
        None => assert_eq!(client.play(game, &DRAWN).await["result"]["outcome"], "draw"),
    }
}

async fn game_of(client: &Client, pairing: &Value) -> Value {
    client.refresh(&json!({"id": pairing["game_id"]})).await
}
