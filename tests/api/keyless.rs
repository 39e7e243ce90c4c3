use crate::support::*;

#[tokio::test]
async fn a_keyless_service_serves_only_this_machine() {
    let database = Database::create().await;
    let server = Server::start(database.dotbox().args(["--cors-origin", "https://games.example"]));
    let status = async |name, value| {
        server.anonymous().with_header(name, value).get("/v1/stats").await.status
    };
    for (name, value) in [
        ("Host", "localhost:8080"),
        ("Host", "[::1]:8080"),
        ("Origin", "http://localhost:3000"),
        ("Origin", "https://games.example"),
    ] {
        assert_eq!(status(name, value).await, 200, "{name}: {value}");
    }
    for (name, value) in [
        ("Host", "rebound.example"),
        ("Host", "localhost.example"),
        ("Origin", "https://other.example"),
        ("Origin", "http://127.0.0.1.example"),
        ("Origin", "null"),
        ("X-Forwarded-For", "127.0.0.1"),
        ("X-Forwarded-Proto", "https"),
        ("Forwarded", "for=127.0.0.1"),
        ("X-Real-IP", "127.0.0.1"),
    ] {
        assert_eq!(status(name, value).await, 403, "{name}: {value}");
    }
}

#[tokio::test]
async fn tokens_keep_their_limits_with_no_key() {
    let database = Database::create().await;
    let server = Server::start(&mut database.dotbox());
    let anyone = server.anonymous();
    let game = anyone.guests(1, 1).await;
    let token =
        anyone.post("/v1/tokens", json!({"player_id": "a"})).await.expect(201)["token"].take();
    anyone.with_bearer(text(&token)).get(&path(&game, "")).await.refused("game_not_found");
    anyone.get(&path(&game, &format!("?token={}", text(&token)))).await.refused("game_not_found");
    anyone.with_bearer("wrong").get("/v1/stats").await.refused("unauthorized");
}

#[test]
fn a_keyless_service_refuses_to_be_reachable_by_others() {
    assert!(
        failure_of(dotbox().args(["serve", "--bind", "0.0.0.0:0"])).contains("DOTBOX_API_KEYS")
    );
    assert!(
        failure_of(dotbox().args(["--bind", "0.0.0.0:0"]).env("DOTBOX_API_KEYS", " , "))
            .contains("API key")
    );
    assert!(failure_of(dotbox().args(["--api-key", ""])).contains("API key"));
    assert!(failure_of(dotbox().args(["--cors-origin", "*"])).contains("--api-key"));
}
