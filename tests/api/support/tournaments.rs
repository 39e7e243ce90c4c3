//! Short ways to run tournaments.

use super::{Client, Reply, Value, board, eventually, items, json, merged, text};

/// The address of a tournament, or of something under it.
pub fn under(tournament: &Value, rest: &str) -> String {
    format!("/v1/tournaments/{}{rest}", text(&tournament["id"]))
}

impl Client {
    /// An open tournament on two boxes with no pause, which `p0` and so on have entered.
    pub async fn tournament(&self, format: &str, players: usize, more: Value) -> Value {
        let ends_at = (format == "arena").then(|| chrono::Utc::now() + chrono::TimeDelta::days(30));
        let terms = json!({"name": "Cup", "format": format, "board": board(1, 2), "clock": {"move_seconds": 600}, "round_pause_seconds": 0, "ends_at": ends_at});
        let tournament = self.post("/v1/tournaments", merged(terms, more)).await.expect(201);
        for number in 0..players {
            self.enter(&tournament, &format!("p{number}")).await.expect(204);
        }
        tournament
    }

    pub async fn enter(&self, tournament: &Value, player: &str) -> Reply {
        self.send("PUT", &under(tournament, &format!("/players/{player}")), "").await
    }

    pub async fn withdraw(&self, tournament: &Value, player: &str) -> Reply {
        self.delete(&under(tournament, &format!("/players/{player}"))).await
    }

    pub async fn disqualify(&self, tournament: &Value, player: &str) -> Reply {
        let address = under(tournament, &format!("/players/{player}/disqualify"));
        self.post(&address, json!({"reason": "Engine use"})).await
    }

    pub async fn begin(&self, tournament: &Value) -> Value {
        self.post(&under(tournament, "/start"), json!({})).await.expect(200)
    }

    /// In pages of three, to try the paging too.
    pub async fn standings(&self, tournament: &Value) -> Vec<Value> {
        self.all_pages(&under(tournament, "/standings?limit=3")).await
    }

    pub async fn games_of(&self, tournament: &Value, statuses: &str) -> Vec<Value> {
        self.all_pages(&format!(
            "/v1/games?tournament_id={}&status={statuses}&limit=200",
            text(&tournament["id"])
        ))
        .await
    }

    /// Waits for a round to begin, and returns its pairings.
    pub async fn round(&self, tournament: &Value, round: u16) -> Vec<Value> {
        self.wait_until(tournament, "round", json!(round)).await;
        items(&self.read(&under(tournament, &format!("/rounds/{round}"))).await).to_vec()
    }

    pub async fn wait_until(&self, tournament: &Value, field: &str, value: Value) {
        eventually(&format!("{field} is {value}"), async || {
            self.read(&under(tournament, "")).await[field] == value
        })
        .await;
    }
}
