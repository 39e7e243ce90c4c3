//! Each format played out over two instances that are killed on the way.

use super::decide;
use crate::support::*;
use rand::prelude::*;
use std::collections::HashSet;

const PLAYERS: usize = 7;

#[tokio::test]
async fn every_format_ends_with_the_standings_that_a_tally_of_its_games_gives() {
    let (database, mut rng) = (Database::create().await, StdRng::seed_from_u64(1));
    let mut instances = [database.serve(&[]), database.serve(&[])];
    for format in ["swiss", "round_robin", "knockout", "arena"] {
        let most = (format == "arena").then_some(1);
        let cup = instances[0]
            .client()
            .tournament(format, PLAYERS, json!({"max_games_per_pair": most}))
            .await;
        instances[1].client().begin(&cup).await;
        let mut ended = 0;
        while instances[0].client().read(&under(&cup, "")).await["status"] == "running" {
            let which = rng.random_range(0..2);
            let client = instances[which].client();
            if format == "arena" && ended < 12 {
                let search = json!({"player_id": format!("p{}", rng.random_range(0..PLAYERS)), "tournament_id": cup["id"]});
                assert!(client.search(search).await.status < 300);
            }
            let games = client.games_of(&cup, "active").await;
            let Some(game) = games.choose(&mut rng) else { continue };
            let winner =
                game["seats"].get(rng.random_range(0..3)).map(|seat| text(&seat["player_id"]));
            decide(&client, game, winner).await;
            ended += 1;
            if format == "arena" && ended == 12 {
                database.run("update tournaments set ends_at = now(), wake_at = now() where format = 'arena'").await;
            }
            // After a round's last result, when the instance is about to pair the next or is doing so.
            if games.len() == 1 && rng.random_bool(0.7) {
                tokio::time::sleep(std::time::Duration::from_millis(rng.random_range(0..25))).await;
                instances[which].kill();
                instances[which] = database.serve(&[]);
            }
        }
        check(&instances[1].client(), &cup, ended).await;
    }
    database.verify();
}

async fn check(client: &Client, cup: &Value, ended: usize) {
    let (cup, games) =
        (client.read(&under(cup, "")).await, client.games_of(cup, "active,finished").await);
    let format = text(&cup["format"]);
    assert_eq!((text(&cup["status"]), games.len()), ("finished", ended), "{format}");
    let mut pairings = Vec::new();
    for round in 1..=cup["round"].as_u64().unwrap() {
        pairings.extend_from_slice(items(
            &client.read(&under(&cup, &format!("/rounds/{round}"))).await,
        ));
    }
    let pair = |game: &Value| {
        std::collections::BTreeSet::from(
            [0, 1].map(|seat| game["seats"][seat]["player_id"].to_string()),
        )
    };
    let (pairs, draws) = (
        games.iter().map(pair).collect::<HashSet<_>>().len(),
        games.iter().filter(|it| it["result"]["outcome"] == "draw").count(),
    );
    match format {
        "swiss" => assert_eq!([pairs, ended], [9, 9]),
        "round_robin" => assert_eq!([pairs, ended], [21, 21]),
        "knockout" => assert!(pairs == PLAYERS - 1 && ended <= pairs + draws),
        _ => assert_eq!(pairs, ended),
    }
    assert!(
        format == "arena"
            || pairings.iter().filter(|it| it["game_id"].is_string()).count() == ended
    );

    let standings = client.standings(&cup).await;
    assert_eq!(standings.len(), PLAYERS);
    let order = |row: &Value| {
        let tie_break = if format == "arena" {
            -row["games"].as_f64().unwrap()
        } else {
            row["buchholz"].as_f64().unwrap_or(0.0)
        };
        (row["points"].as_f64(), tie_break, row["sonneborn_berger"].as_f64())
    };
    for row in &standings {
        let own = games.iter().filter_map(|game| {
            Some((
                1 + (0..2).find(|seat| game["seats"][seat]["player_id"] == row["player_id"])?,
                &game["result"]["winner"],
            ))
        });
        let [wins, draws, all] = own.fold([0; 3], |[wins, draws, all], (seat, winner)| {
            [wins + u8::from(*winner == seat), draws + u8::from(winner.is_null()), all + 1]
        });
        let byes = pairings
            .iter()
            .filter(|it| format == "swiss" && it["players"] == json!([row["player_id"]]))
            .count();
        let points = f64::from(wins) + f64::from(draws) / 2.0 + byes as f64;
        assert_has(
            row,
            json!({"points": points, "games": all, "wins": wins, "draws": draws, "losses": all - wins - draws}),
        );
        if format != "knockout" {
            assert_eq!(
                row["rank"],
                1 + standings.iter().filter(|other| order(other) > order(row)).count(),
                "{format}"
            );
        }
    }
    if format == "knockout" {
        assert_eq!(
            standings.iter().map(|it| it["rank"].as_u64().unwrap()).collect::<Vec<_>>(),
            [1, 2, 3, 3, 5, 5, 5]
        );
    }
}
