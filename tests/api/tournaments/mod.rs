mod arenas;
mod entries;
mod organising;
mod rounds;
mod to_the_end;
mod winners;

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
            let loser = if game["seats"][0]["player_id"] == id { 2 } else { 1 };
            client.play_and_resign(game, loser).await;
        }
        None => assert_eq!(client.play(game, &DRAWN).await["result"]["outcome"], "draw"),
    }
}

async fn row_of(client: &Client, cup: &Value, player: &str) -> Value {
    client.read(&under(cup, &format!("/standings?limit=1&around={player}"))).await["data"][0].take()
}

async fn game_of(client: &Client, pairing: &Value) -> Value {
    client.refresh(&json!({"id": pairing["game_id"]})).await
}
