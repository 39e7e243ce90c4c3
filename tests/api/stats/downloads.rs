//! A CSV with no `limit` has every row.

use crate::support::*;

const PLAYERS: usize = 1260;

/// Holds a whole file against its own pages, and returns how many rows it has.
async fn rows_of(client: &Client, list: &str) -> usize {
    let whole = client.get(&format!("{list}&format=csv")).await;
    assert_eq!((whole.status, whole.header("x-next-cursor")), (200, ""), "{}", whole.text);
    let mut page = client.get(&format!("{list}&format=csv&limit=200")).await;
    let second = format!("{list}&format=csv&cursor={}", page.header("x-next-cursor"));
    let mut paged = page.text.clone();
    while !page.header("x-next-cursor").is_empty() {
        let cursor = page.header("x-next-cursor");
        page = client.get(&format!("{list}&format=csv&limit=200&cursor={cursor}")).await;
        paged += page.text.split_once('\n').unwrap().1;
    }
    assert!(whole.text == paged, "{list}");
    let rows = whole.text.lines().count() - 1;
    if rows > 200 {
        let rest = client.get(&second).await.text;
        assert!(rest.lines().skip(1).eq(whole.text.lines().skip(201)), "{list}");
    }
    rows
}

#[tokio::test]
async fn leaderboards_and_ratings_are_whole() {
    let app = App::start().await;
    let ended_at = chrono::Utc::now().to_rfc3339();
    let of_champion = (1..PLAYERS).map(|number| (0, number, 1 + number % 2));
    let of_club = (0..400).map(|number| (1 + number % 5, 6 + number % 7, 1 + number % 3 / 2));
    let rows = of_champion
        .chain(of_club)
        .zip(0..)
        .map(|((one, two, winner), id)| format!("{id},p{one},p{two},{ended_at},{winner},true\n"));
    for rows in rows.collect::<Vec<_>>().chunks(1000) {
        let file =
            format!("game_id,player_id_1,player_id_2,ended_at,winner,rated\n{}", rows.concat());
        app.send("POST", "/v1/imports?link_players=true", file).await.expect(201);
    }
    let player = app.player("p0").await;
    for (list, rows) in [
        ("leaderboard?by=wins", PLAYERS),
        ("leaderboard?by=wins&rated=true", PLAYERS),
        ("leaderboard?by=rating", 13),
        ("players/p0/ratings?rated=true", PLAYERS - 1),
        ("players/p0/ratings?since=2020-01-01", PLAYERS - 1),
        ("players/p0/ratings?rated=false", 0),
    ] {
        assert_eq!(rows_of(&player, &format!("/v1/{list}")).await, rows, "{list}");
    }
    player.get("/v1/players/nobody/ratings?format=csv").await.refused("player_not_found");
    player.get("/v1/leaderboard?rated=true&format=csv").await.invalid("by=wins");
}

#[tokio::test]
async fn standings_are_whole() {
    let app = App::start().await;
    for format in ["swiss", "arena"] {
        let tournament = app.tournament(format, 260, json!({"max_players": 300})).await;
        app.begin(&tournament).await;
        for number in (0..20).filter(|_| format == "arena") {
            let search =
                json!({"tournament_id": tournament["id"], "player_id": format!("p{number}")});
            assert!(app.search(search).await.status < 300);
        }
        for game in &app.games_of(&tournament, "active").await[..10] {
            app.resign(game, 1).await;
        }
        assert_eq!(rows_of(&app, &under(&tournament, "/standings?")).await, 260);
    }
}
